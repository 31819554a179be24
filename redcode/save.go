package redcode

import (
	"strings"
)

// Saved is the warrior's Text as a file that loads as the same warrior: with the
// name, the historic dialect and the rules that it was given, if its own header lacks them.
func (w *Warrior) Saved() string {
	own := strings.Trim(withPlainBreaks(w.Text()), "\r\n") + "\n"
	o := readOutline(own)
	rules := o.Rules
	if w.Source.Rules != nil {
		rules = w.Source.Rules.String()
	}
	hill := w.savedHill(o.Header, rules)
	setsName := w.Name != o.Name && (o.Name != "" || w.Name != unnamed)

	header := own[o.opener.from:o.opener.to]
	if hill != o.Hill {
		header = hillLine(hill)
	}
	header += rulesLine(rules, hill)
	if setsName {
		header += commentLine("name", w.Name)
	}

	// The header takes the place of the ;redcode line, and of the lines that it outdates.
	var out strings.Builder
	if o.body.from == 0 {
		out.WriteString(header)
	}
	names := o.names
	for line := range logicalLines(own, span{0, o.body.to}) {
		isName := len(names) > 0 && names[0].at == line.from
		if isName {
			names = names[1:]
		}
		switch {
		case line.to == o.body.from:
			out.WriteString(header)
		case isName && setsName, strings.HasPrefix(trimBlanks(line.text), rulesComment):
		default:
			out.WriteString(own[line.from:line.to])
		}
	}
	return out.String() + own[o.body.to:]
}

// savedHill is what follows ";redcode-" in a saved file.
func (w *Warrior) savedHill(header Header, rules string) string {
	// Only a whole preset has a name of one word, and a historic one would change the dialect.
	isHill := rules != "94" && !strings.Contains(rules, " ") && !Dialect(rules).Historic()
	switch {
	case w.Dialect.Historic():
		return string(w.Dialect)
	case header.Hill == "" && isHill:
		return rules
	}
	return header.Hill
}
