package display

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/mattn/go-runewidth"
)

// A grid is the part of a table that is shown, laid out. Its first row names the columns.
type grid struct {
	rows   [][]shownCell
	widths []int // of the columns, in characters
}

// A shownCell is a Cell whose text is as it is shown.
type shownCell struct {
	Cell
	width  int  // of the text, in characters
	before int  // the spaces that line it up, where there are no styles
	right  bool // its column has numbers
}

const columnGap = "  "

// newGrid rounds the numbers of each column alike, and sets such a column to the right.
func newGrid(rows [][]Cell) grid {
	g := grid{make([][]shownCell, len(rows)), make([]int, len(rows[0]))}
	for j := range g.widths {
		var numbers []float64
		for _, row := range rows {
			if v, ok := row[j].Value(); ok {
				numbers = append(numbers, v)
			}
		}
		decimals := Decimals(numbers...)
		for i, row := range rows {
			c := shownCell{Cell: row[j], right: numbers != nil}
			c.text = text.Shorten(c.format(decimals), maxCellText)
			c.width = Width(c.text)
			g.rows[i] = append(g.rows[i], c)
			g.widths[j] = max(g.widths[j], c.width)
		}
	}
	for _, row := range g.rows {
		g.lineUp(row)
	}
	return g
}

// lineUp counts the spaces in front of each cell: its own, and those that follow the cell before.
func (g grid) lineUp(row []shownCell) {
	following := 0
	for j, c := range row {
		before, after := 0, g.widths[j]-c.width
		if c.right {
			before, after = after, 0
		}
		row[j].before = following + before
		following = after + len(columnGap)
	}
}

func (g grid) text() string {
	var lines, rules []string
	for _, row := range g.rows {
		var line strings.Builder
		for _, c := range row {
			line.WriteString(strings.Repeat(" ", c.before) + c.text)
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	for _, width := range g.widths {
		rules = append(rules, strings.Repeat("─", width))
	}
	rule := strings.TrimRight(strings.Join(rules, columnGap), " ")
	return strings.Join(slices.Insert(lines, 1, rule), "\n")
}

// Width is how many columns of a terminal s fills. It ignores the locale, so
// that stored text is the same on every machine.
func Width(s string) int { return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(s) }
