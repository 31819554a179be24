package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

// Listing is a table of cells, as Snapshot.List returns them.
func Listing(setup *replay.Setup, rows []replay.Row) display.Table {
	names := setup.Names()
	return display.Table{
		Columns: []string{"address", "label", "instruction", "processes", "writer"},
		Len:     len(rows), Limit: MaxZoom,
		Row: func(i int) []display.Cell {
			row := rows[i]
			code, writer := display.Code(row.Text), display.Text(writtenBy(names, row.Mark))
			if len(row.Next) > 0 {
				code = code.Strong()
			}
			if row.Owner != replay.Nobody {
				writer = writer.Swatch(chart.Color(int(row.Owner)))
			}
			processes := display.Text(waiting(names, row))
			return []display.Cell{display.Index(row.Address), display.Code(row.Label), code, processes, writer}
		},
	}
}

// writtenBy says who left a mark and when, or "" for an untouched cell.
func writtenBy(names []string, mark replay.Mark) string {
	switch {
	case mark.Owner == replay.Nobody:
		return ""
	case mark.Cycle == 0:
		return names[mark.Owner] + ", as loaded"
	default:
		return fmt.Sprintf("%s, cycle %s, from %d", names[mark.Owner], text.Count(int(mark.Cycle)), mark.From)
	}
}

// waiting says whose processes are at a cell.
func waiting(names []string, row replay.Row) string {
	var parts []string
	for warrior, count := range row.Waiting {
		if count == 0 {
			continue
		}
		part := names[warrior]
		if count > 1 {
			part += " ×" + text.Count(count)
		}
		if slices.Contains(row.Next, warrior) {
			part += " (next)"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}
