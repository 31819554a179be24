package redcode

import "strings"

// Saved is the warrior's Text as a file that loads as the same warrior: with the
// name, the historic dialect and the preset that it was given, if its own header lacks them.
func (w *Warrior) Saved() string {
	text := strings.Trim(withPlainBreaks(w.Text()), "\r\n") + "\n"
	outline := readOutline(text)
	header, body := outline.Header, outline.body
	hill := w.missingHill(header)
	setsName := w.Name != header.Name && (header.Name != "" || w.Name != unnamed)

	var out strings.Builder
	writeHeader := func(own string) {
		if hill != "" {
			own = ";redcode-" + hill + "\n"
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

// missingHill is what must follow ";redcode-" in a saved file, or "" if the header will do.
func (w *Warrior) missingHill(header Header) string {
	if w.Dialect.Historic() && header.Dialect == "" {
		return string(w.Dialect)
	}
	if header.Hill != "" || w.Source.Rules == nil {
		return ""
	}
	// Only a whole preset has a name of one word, and a historic one would change the dialect.
	if preset := w.Source.Rules.String(); !strings.Contains(preset, " ") && preset != "94" && !Dialect(preset).Historic() {
		return preset
	}
	return ""
}
