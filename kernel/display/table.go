package display

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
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

// row returns exactly one cell for each column.
func (t Table) row(i int) []Cell {
	cells := make([]Cell, len(t.Columns))
	copy(cells, t.Row(i))
	return cells
}

// Bundle shows the table as text and HTML. A note says what a long or wide
// one leaves out.
func (t Table) Bundle() Bundle {
	limit := t.Limit
	if limit == 0 {
		limit = DefaultRows
	}
	width := min(len(t.Columns), maxColumns)
	grid := make([][]shownCell, 1, 1+min(t.Len, limit))
	for _, name := range t.Columns[:width] {
		grid[0] = append(grid[0], show(Text(name)))
	}
	for i := range min(t.Len, limit) {
		row := make([]shownCell, width)
		for j, cell := range t.row(i)[:width] {
			row[j] = show(cell)
		}
		grid = append(grid, row)
	}
	alignNumbers(grid)

	parts := []Bundle{{Text: gridText(grid), HTML: render("table", grid)}}
	switch {
	case t.Len == 0:
		parts = append(parts, Note("No rows."))
	case t.Len > limit:
		parts = append(parts, Note(fmt.Sprintf("The first %s of %s rows. Saving as CSV or JSON writes them all.", Count(limit), Count(t.Len))))
	}
	if width < len(t.Columns) {
		parts = append(parts, Note(fmt.Sprintf("The first %d of %s columns. Saving as CSV or JSON writes them all.", width, Count(len(t.Columns)))))
	}
	return Stack(parts...)
}

// A shownCell is a Cell as the templates need it.
type shownCell struct {
	Text                string
	Swatch              string
	Right, Code, Strong bool
	kind                kind
}

func show(c Cell) shownCell {
	shown := shownCell{Text: Shorten(Printable(c.text), maxCellText), Code: c.kind == code, Strong: c.strong, kind: c.kind}
	if c.swatch.A != 0 {
		shown.Swatch = Hex(c.swatch)
	}
	return shown
}

// alignNumbers sets to the right each column that holds a number.
func alignNumbers(grid [][]shownCell) {
	for j := range grid[0] {
		right := slices.ContainsFunc(grid, func(row []shownCell) bool { return row[j].kind == number })
		for _, row := range grid {
			row[j].Right = right
		}
	}
}

func gridText(grid [][]shownCell) string {
	widths := make([]int, len(grid[0]))
	for _, row := range grid {
		for j, cell := range row {
			widths[j] = max(widths[j], Width(cell.Text))
		}
	}
	rule := make([]shownCell, len(widths))
	for j, width := range widths {
		rule[j].Text = strings.Repeat("─", width)
	}
	lines := make([]string, 0, len(grid)+1)
	for _, row := range slices.Insert(slices.Clone(grid), 1, rule) {
		cells := make([]string, len(row))
		for j, cell := range row {
			pad := strings.Repeat(" ", widths[j]-Width(cell.Text))
			if cell.Right {
				cells[j] = pad + cell.Text
			} else {
				cells[j] = cell.Text + pad
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	return strings.Join(lines, "\n")
}

// Width is how many columns of a terminal s fills. It ignores the locale, so
// that stored text is the same on every machine.
func Width(s string) int { return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(s) }

// Printable puts s on one line, without the codes that could steer a terminal
// or reverse the text around it.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r != ' ' && unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == 0xFFFE, r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Shorten cuts s to at most n characters, the last of them an ellipsis.
func Shorten(s string, n int) string {
	if len(s) > n {
		if runes := []rune(s); len(runes) > n {
			return string(runes[:max(n-1, 0)]) + "…"
		}
	}
	return s
}

// Hex writes a colour for CSS.
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
