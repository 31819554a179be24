package report

import (
	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/redcode"
)

// statsTable shows the means of a match that has them, and is empty for any other.
func (m *Match) statsTable() display.Bundle {
	if m.Stats == nil {
		return display.Bundle{}
	}
	var rows [][]display.Cell
	for i, name := range redcode.Names(m.Warriors...) {
		s := m.Stats[i]
		row := []display.Cell{display.Text(name).Swatch(chart.Color(i))}
		for _, mean := range []float64{s.Executed, s.Spawned, s.PeakProcesses, s.Written, s.Touched} {
			row = append(row, display.Float(mean, 1))
		}
		rows = append(rows, row)
	}
	columns := []string{"Mean of a round", "Executed", "Spawned", "Peak processes", "Cells written", "Cells touched"}
	return display.NewTable(columns, rows).Bundle()
}
