package plot_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/plot"
	"github.com/corebook/corebook/internal/fixture"
)

func TestGuessedBarsRefuseALogarithmicAxis(t *testing.T) {
	rows := [][]display.Cell{{display.Text("Imp"), display.Int(1)}, {display.Text("Dwarf"), display.Int(1000)}}
	spec := plot.Unset()
	spec.LogY = true
	_, err := plot.Draw(display.NewTable([]string{"name", "wins"}, rows), spec)
	fixture.WantError(t, err, `column "name" holds no numbers, so this is a bar chart`)
}

func TestWhatTheLegendNames(t *testing.T) {
	columns := []string{"wins", "name", "ties", "seed"}
	table := display.NewTable(columns, [][]display.Cell{
		{display.Int(3), display.Text("Imp"), display.Int(1), display.Int(1234)},
		{display.Int(4), display.Text("Dwarf"), display.Int(2), display.Int(99)},
	})
	for by, want := range map[string]string{
		"": "█ wins   ▒ ties", "name": "• Imp   o Dwarf", "ties": "█ ties: 1   ▒ ties: 2",
	} {
		spec := plot.Unset()
		spec.By = slices.Index(columns, by)
		drawn, err := plot.Draw(table, spec)
		fixture.NoError(t, err)
		if legend, _, _ := strings.Cut(drawn.String(), "\n"); legend != want {
			t.Errorf("by %q: the legend is %q, want %q", by, legend, want)
		}
	}
}
