package render

import (
	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars"
)

// Presets is a table of the named sets of rules.
func Presets() display.Table {
	rules := mars.Rules()[:5] // The rest follow from these, or are the same in all.
	columns := []string{"preset"}
	for _, rule := range rules {
		columns = append(columns, rule.Name)
	}
	var rows [][]display.Cell
	for _, preset := range mars.Presets() {
		row := []display.Cell{display.Text(preset.Preset)}
		for _, rule := range rules {
			row = append(row, display.Int(*rule.In(&preset)))
		}
		rows = append(rows, row)
	}
	return display.NewTable(columns, rows)
}
