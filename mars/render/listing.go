package render

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

// Listing is a table of cells, as Snapshot.List returns them.
func Listing(setup *replay.Setup, rows []replay.Row) display.Table {
	return display.Table{
		Columns: []string{"address", "label", "instruction", "processes", "writer"},
		Len:     len(rows), Limit: MaxZoom,
		Row: func(i int) []display.Cell {
			row := rows[i]
			code, writer := display.Code(row.Text), display.Text(setup.Writer(row.Mark))
			if len(row.Next) > 0 {
				code = code.Strong()
			}
			if row.Owner != replay.Nobody {
				writer = writer.Swatch(chart.Color(int(row.Owner)))
			}
			processes := display.Text(waiting(setup, row))
			return []display.Cell{display.Index(row.Address), display.Code(row.Label), code, processes, writer}
		},
	}
}

func waiting(setup *replay.Setup, row replay.Row) string {
	var parts []string
	for warrior, count := range row.Waiting {
		if count == 0 {
			continue
		}
		part := setup.Name(warrior)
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
