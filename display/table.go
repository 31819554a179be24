package display

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/text"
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
	limit := t.Limit
	if limit == 0 {
		limit = DefaultRows
	}
	width := min(len(t.Columns), maxColumns)
	rows := [][]Cell{make([]Cell, width)}
	for j := range width {
		rows[0][j] = Text(t.Columns[j]).Strong()
	}
	for i := range min(t.Len, limit) {
		rows = append(rows, t.Cells(i)[:width])
	}
	grid := show(rows)

	parts := []Bundle{{Text: gridText(grid), HTML: render("table", grid), LaTeX: gridLaTeX(grid)}}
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

// A shownCell is a Cell as the templates need it.
type shownCell struct {
	Text                string
	Before              string // the spaces that line it up, where there are no styles
	Swatch              string
	Right, Code, Strong bool
}

// Short reports whether the text is better kept on one line, as a name is.
func (c shownCell) Short() bool { return Width(c.Text) <= 24 }

// Phrases splits code at the spaces where a line may break: after a semicolon and before an arrow.
func (c shownCell) Phrases() []string {
	if c.Text == "" {
		return nil
	}
	return strings.Split(strings.NewReplacer("; ", ";\n", " → ", "\n→ ").Replace(c.Text), "\n")
}

// show rounds the numbers of each column alike, and sets such a column to the right.
func show(rows [][]Cell) [][]shownCell {
	grid := make([][]shownCell, len(rows))
	for j := range rows[0] {
		var numbers []float64
		for _, row := range rows {
			if v, ok := row[j].Value(); ok {
				numbers = append(numbers, v)
			}
		}
		decimals := Decimals(numbers...)
		for i, row := range rows {
			c := row[j]
			shown := shownCell{Right: numbers != nil, Code: c.kind == code, Strong: c.strong}
			shown.Text = text.Shorten(c.format(decimals), maxCellText)
			if c.swatch.A != 0 {
				shown.Swatch = Hex(c.swatch)
			}
			grid[i] = append(grid[i], shown)
		}
	}
	widths := columnWidths(grid)
	for _, row := range grid {
		owed := 0
		for j, cell := range row {
			before, after := 0, widths[j]-Width(cell.Text)
			if cell.Right {
				before, after = after, 0
			}
			row[j].Before = strings.Repeat(" ", owed+before)
			owed = after + len(columnGap)
		}
	}
	return grid
}

const columnGap = "  "

func columnWidths(grid [][]shownCell) []int {
	widths := make([]int, len(grid[0]))
	for _, row := range grid {
		for j, cell := range row {
			widths[j] = max(widths[j], Width(cell.Text))
		}
	}
	return widths
}

func gridText(grid [][]shownCell) string {
	var lines, rules []string
	for _, row := range grid {
		var line strings.Builder
		for _, cell := range row {
			line.WriteString(cell.Before + cell.Text)
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	for _, width := range columnWidths(grid) {
		rules = append(rules, strings.Repeat("─", width))
	}
	rule := strings.TrimRight(strings.Join(rules, columnGap), " ")
	return strings.Join(slices.Insert(lines, 1, rule), "\n")
}

// Width is how many columns of a terminal s fills. It ignores the locale, so
// that stored text is the same on every machine.
func Width(s string) int { return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(s) }

// Hex writes a colour for CSS.
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
