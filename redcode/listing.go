package redcode

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Row is one instruction of a warrior's listing.
type Row struct {
	Offset      int
	Labels      []string // in alphabetical order
	Instruction string   // as the warrior's dialect writes it
	Entry       bool
	Source      Line
	Note        string // set where a `start` label is not the entry
}

// Rows lists the warrior's instructions with what is known of each.
func (w *Warrior) Rows() []Row {
	rows := make([]Row, len(w.Code))
	for i, in := range w.Code {
		rows[i] = Row{Offset: i, Instruction: in.sourceIn(w.Dialect, w.CoreSize), Entry: i == w.Start}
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

	const indent = "        "
	if w.PIN != nil {
		fmt.Fprintf(&out, "%sPIN %d\n", indent, *w.PIN)
	}
	if w.Dialect.modern() {
		out.WriteString(indent + w.Dialect.entryLine("START") + "\n")
	}
	for _, row := range w.Rows() {
		if row.Entry {
			out.WriteString("START   ")
		} else {
			out.WriteString(indent)
		}
		out.WriteString(row.Instruction)
		if row.Note != "" {
			out.WriteString("  ; " + row.Note)
		}
		out.WriteByte('\n')
	}
	if !w.Dialect.modern() {
		out.WriteString(indent + w.Dialect.entryLine("START") + "\n")
	}
	return out.String()
}

// Listing writes a bare program, such as an evolved one, as source in a dialect.
// The dialect must be able to say each of its instructions.
func (p Program) Listing(name string, d Dialect, coreSize int) string {
	return (&Warrior{Program: p, Name: name, Dialect: d, CoreSize: coreSize}).Listing()
}
