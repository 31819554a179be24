package display

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corebook/corebook/internal/text"
)

// How much of a table is shown. Saving always writes all of it.
const (
	DefaultRows = 100 // more is a wall of text that nobody reads
	maxColumns  = 40
	maxCellText = 400 // characters
)

// A Table is rows of cells under named columns. Rows are made only when they
// are shown or saved, so a long table costs nothing to hold.
type Table struct {
	Columns []string
	Len     int
	Row     func(i int) []Cell // cells missing at the end are empty
	Limit   int                // the most rows to show; 0 is DefaultRows
}

// NewTable returns a table of rows that are already made.
func NewTable(columns []string, rows [][]Cell) Table {
	return Table{Columns: columns, Len: len(rows), Row: func(i int) []Cell { return rows[i] }}
}

// Cells returns a row with exactly one cell for each column.
func (t Table) Cells(i int) []Cell {
	cells := t.Row(i)
	if missing := len(t.Columns) - len(cells); missing > 0 {
		return slices.Concat(cells, make([]Cell, missing))
	}
	return cells[:len(t.Columns)]
}

// Bundle shows the table in every form. A note says what a long or wide
// one leaves out.
func (t Table) Bundle() Bundle {
	limit, width := cmp.Or(t.Limit, DefaultRows), min(len(t.Columns), maxColumns)
	rows := [][]Cell{make([]Cell, width)}
	for j := range width {
		rows[0][j] = Text(t.Columns[j]).Strong()
	}
	for i := range min(t.Len, limit) {
		rows = append(rows, t.Cells(i)[:width])
	}
	g := newGrid(rows)

	parts := []Bundle{{Text: g.text(), HTML: g.html(), LaTeX: g.latex()}}
	cut := func(shown, all int, noun string) Bundle {
		const note = "The first %s of %s. Saving as CSV or JSON writes them all."
		return Note(fmt.Sprintf(note, text.Count(shown), text.Plural(all, noun)))
	}
	switch {
	case t.Len == 0:
		parts = append(parts, Note("No rows."))
	case t.Len > limit:
		parts = append(parts, cut(limit, t.Len, "row"))
	}
	if width < len(t.Columns) {
		parts = append(parts, cut(width, len(t.Columns), "column"))
	}
	return Stack(parts...)
}
