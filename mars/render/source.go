package render

import (
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

// A sourceRow is a line of a warrior's source, with the cells that mark it. An unmarked line has none.
type sourceRow struct {
	line  redcode.Line
	marks []display.Cell
}

// wholeSource is the most lines that are all shown. Of a longer source, only the marked lines and their neighbours are.
const wholeSource = 30

// markedSource lays out a warrior's source with columns of marks, and a last row for what belongs to no line.
func markedSource(rows []sourceRow, elsewhere []display.Cell, columns ...string) display.Bundle {
	isMarked := func(i int) bool { return i >= 0 && i < len(rows) && rows[i].marks != nil }
	isShown := func(i int) bool { return len(rows) <= wholeSource || isMarked(i-1) || isMarked(i) || isMarked(i+1) }
	var cells [][]display.Cell
	for i, row := range rows {
		number, source := lineCell(row.line.Number), display.Code(replay.Quote(row.line))
		switch {
		case isMarked(i):
			cells = append(cells, append([]display.Cell{number, source.Strong()}, row.marks...))
		case isShown(i):
			cells = append(cells, []display.Cell{number, source})
		case i == 0 || isShown(i-1):
			cells = append(cells, []display.Cell{{}, display.Code("…")})
		}
	}
	if elsewhere != nil {
		cells = append(cells, append([]display.Cell{{}, display.Text("(at none of its lines)")}, elsewhere...))
	}
	table := display.NewTable(append([]string{"Line", "Source"}, columns...), cells)
	table.Limit = len(cells)
	return table.Bundle()
}

// lineCell holds the number of a line of source, or is empty for 0.
func lineCell(number int) display.Cell {
	if number == 0 {
		return display.Cell{}
	}
	return display.Index(number)
}

// shareCells are a count, its share of a whole, and a bar that is never quite empty.
func shareCells(count, whole int) []display.Cell {
	const longest = 12
	bar := strings.Repeat("█", (count*longest+whole/2)/whole)
	if bar == "" {
		bar = "▏"
	}
	return []display.Cell{display.Int(count), display.Percent(float64(count) / float64(whole)), display.Code(bar)}
}
