package plot_test

import (
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/plot"
)

func TestGuessedBarsRefuseALogarithmicAxis(t *testing.T) {
	rows := [][]display.Cell{{display.Text("Imp"), display.Int(1)}, {display.Text("Dwarf"), display.Int(1000)}}
	spec := plot.Unset()
	spec.LogY = true
	_, err := plot.Draw(display.NewTable([]string{"name", "wins"}, rows), spec)
	if err == nil || !strings.Contains(err.Error(), `column "name" holds no numbers, so this is a bar chart`) {
		t.Errorf("the error is %v", err)
	}
}
