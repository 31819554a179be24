package redcode

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Row is one instruction of a warrior's listing.
type Row struct {
	Offset int
	Labels []string // in alphabetical order
	Entry  bool
	Source Line
	Note   string // set where a `start` label is not the entry
}

// Rows lists the warrior's instructions with what is known of each.
func (w *Warrior) Rows() []Row {
	rows := make([]Row, len(w.Code))
	for i := range rows {
		rows[i] = Row{Offset: i, Entry: i == w.Start}
		if i < len(w.Lines) {
			rows[i].Source = w.Lines[i]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.Labels)) {
		if offset := w.Labels[name]; offset < len(rows) {
			rows[offset].Labels = append(rows[offset].Labels, name)
		}
	}
	for _, name := range startLabels() {
		if offset, ok := w.Labels[name]; ok {
			if offset != w.Start && offset < len(rows) {
				rows[offset].Note = fmt.Sprintf("the label `%s` is here, but is not the entry; `%s` would make it so", name, w.Dialect.entryLine(name))
			}
			break
		}
	}
	return rows
}

// entryLine is the line that makes a label the entry.
func (d Dialect) entryLine(label string) string {
	if d.modern() {
		return "ORG " + label
	}
	return "END " + label
}

// Listing is the assembled warrior as source that assembles to the same again.
// The label START marks the entry.
func (w *Warrior) Listing() string {
	var out strings.Builder
	header := Header{Hill: string(w.Dialect), Name: w.Name, Author: w.Author, Strategy: w.Strategy}
	out.WriteString(header.Comments())
	fmt.Fprintf(&out, ";assert CORESIZE == %d\n", w.CoreSize)

	write := func(label, statement string) { fmt.Fprintf(&out, "%-8s%s\n", label, statement) }
	if w.PIN != nil {
		write("", fmt.Sprint("PIN ", *w.PIN))
	}
	if w.Dialect.modern() {
		write("", "ORG START")
	}
	for i, row := range w.Rows() {
		in, label := w.Code[i], ""
		if row.Entry {
			label = "START"
		}
		a, b := in.operands(w.CoreSize)
		statement := w.Dialect.Line(in.Opcode.String(), in.Modifier.String(), a, b)
		if row.Note != "" {
			statement += "  ; " + row.Note
		}
		write(label, statement)
	}
	if !w.Dialect.modern() {
		write("", "END START")
	}
	return out.String()
}

// Listing writes a bare program, such as an evolved one, as source in a dialect.
// The dialect must be able to say each of its instructions.
func (p Program) Listing(name string, d Dialect, coreSize int) string {
	return (&Warrior{Program: p, Name: name, Dialect: d, CoreSize: coreSize}).Listing()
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
