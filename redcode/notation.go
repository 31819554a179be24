package redcode

import "strings"

// FormatIn writes the instruction as someone who writes in the dialect would: before '94
// that is "JMP -1" or "DAT 5", with no modifier, no `$` and no operand that says nothing.
// A field that would be left out is written once it has changed, and an instruction that
// the dialect has no way to say is written as Format does. Only the A-field of a historic
// DAT stays hidden: ADD changes it too, but the manual has ADD #1 turn DAT 8 into DAT 9.
func (in Instruction) FormatIn(d Dialect, coreSize int) string {
	if !d.Abbreviates(in) {
		return in.Format(coreSize)
	}
	a := strings.TrimPrefix(formatOperand(in.AMode, in.A, coreSize), "$")
	b := strings.TrimPrefix(formatOperand(in.BMode, in.B, coreSize), "$")
	switch name := in.Opcode.String(); {
	case in.Opcode == DAT && d.Historic() && in.AMode == Direct:
		return name + " " + b
	case in.Opcode != DAT && takesOneOperand(in.Opcode.Written()) && b == "0":
		return name + " " + a
	default:
		return name + " " + a + ", " + b
	}
}

// Abbreviates reports whether FormatIn leaves out the instruction's modifier and each `$`,
// because the dialect is older than '94 and gives what is left the same meaning.
func (d Dialect) Abbreviates(in Instruction) bool {
	if d.modern() {
		return false
	}
	written := in
	written.Opcode = in.Opcode.Written()
	written.Modifier = defaultModifier(written)
	return d.hasOpcode(written.Opcode) && d.hasMode(in.AMode) && d.hasMode(in.BMode) && d.translate(written) == in
}

// Newest returns the dialect among the warriors' that is nearest to '94.
func Newest(warriors []*Warrior) Dialect {
	var newest Dialect
	for _, w := range warriors {
		if w.Dialect.modern() {
			return w.Dialect
		}
		if newest != Dialect88 {
			newest = w.Dialect
		}
	}
	return newest
}

// Statement returns the source of the instruction at an offset, on one line: its
// labels and what follows them, without the comment. It is "" if there is no source.
func (w *Warrior) Statement(offset int) string {
	if offset >= len(w.Lines) {
		return ""
	}
	code, _, _ := strings.Cut(w.Lines[offset].Text, ";")
	words := strings.Fields(code)
	if len(words) == 0 {
		return ""
	}
	// A label may stand on a line of its own, above the instruction. One with & is numbered by FOR.
	label := w.LabelAt(offset)
	first, _, _ := strings.Cut(words[0], ":")
	if _, labelled := w.Labels[first]; label != "" && !labelled && !strings.Contains(first, "&") {
		return label + " " + strings.Join(words, " ")
	}
	return strings.Join(words, " ")
}

// LabelAt returns the alphabetically first label of an offset, or "".
func (w *Warrior) LabelAt(offset int) string {
	first := ""
	for label, at := range w.Labels {
		if at == offset && (first == "" || label < first) {
			first = label
		}
	}
	return first
}
