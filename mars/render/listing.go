package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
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
			return []display.Cell{addressCell(row.Address), display.Code(row.Label), code, processes, writer}
		},
	}
}

func addressCell(address int) display.Cell {
	return display.Figure(float64(address), strconv.Itoa(address))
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
		if row.IsNext(warrior) {
			part += " (next)"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// Trace is a table of instructions as they were run. That of a lone warrior does not name it.
func Trace(setup *replay.Setup, actions []mars.Step) display.Table {
	columns, names := []string{"cycle", "address", "instruction", "aAddress", "bAddress", "changes", "then"}, setup.Names()
	if len(names) > 1 {
		columns = slices.Insert(columns, 1, "warrior")
	}
	return display.Table{
		Columns: columns, Len: len(actions), Limit: 200,
		Row: func(i int) []display.Cell {
			step := &actions[i]
			cells := []display.Cell{
				display.Int(step.Cycle), addressCell(step.PC), display.Code(setup.Format(step.Instruction)),
				addressCell(step.A), addressCell(step.B), display.Code(setup.Changes(step)), display.Text(setup.Sequel(step)),
			}
			if len(names) > 1 {
				cells = slices.Insert(cells, 1, display.Text(names[step.Warrior]).Swatch(chart.Color(step.Warrior)))
			}
			return cells
		},
	}
}
