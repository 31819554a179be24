package redcode

import "strings"

// Saved is the warrior's Text as a file that loads as the same warrior: with the
// name and the historic dialect that it was given, if its own header lacks them.
func (w *Warrior) Saved() string {
	text := strings.Trim(withPlainBreaks(w.Text()), "\r\n") + "\n"
	outline := readOutline(text)
	header, body := outline.Header, outline.body
	setsDialect := w.Dialect.Historic() && header.Dialect == ""
	setsName := w.Name != header.Name && (header.Name != "" || w.Name != unnamed)

	var out strings.Builder
	writeHeader := func(own string) {
		if setsDialect {
			own = ";redcode-" + string(w.Dialect) + "\n"
		}
		out.WriteString(own)
		if setsName {
			writeComment(&out, "name", w.Name)
		}
	}
	if body.from == 0 {
		writeHeader("")
	}
	names := outline.names
	for line := range logicalLines(text, span{0, body.to}) {
		isName := len(names) > 0 && names[0].at == line.from
		if isName {
			names = names[1:]
		}
		if line.to == body.from {
			writeHeader(text[line.from:line.to])
		} else if !isName || !setsName {
			out.WriteString(text[line.from:line.to])
		}
	}
	return out.String() + text[body.to:]
}
