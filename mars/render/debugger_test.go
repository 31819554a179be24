package render_test

import (
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/render"
)

func TestALongTraceShowsItsEnd(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "DJN 0, #400"))
	text := render.NewTrace(d.Setup, arenatest.Must(d.Trace(t.Context(), 1000))).Bundle().Text
	if !strings.HasSuffix(text, "dies") || !strings.Contains(text, "201 rows left out") {
		t.Error(text)
	}
}

func TestTheDebuggerListsTheCellsOfTheLastStep(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "MOV.AB #3, @50\nJMP 0"))
	replaytest.Step(t, d, 1)
	text := arenatest.Must(render.Debugger(t.Context(), d, "")).Text
	if !strings.Contains(text, " 50         DAT.F $0, $3") {
		t.Error(text)
	}
}

func BenchmarkTraceRows(b *testing.B) {
	d := replaytest.Debug(replaytest.Setup(b, "94", "paper", "mice"))
	table := render.NewTrace(d.Setup, arenatest.Must(d.Trace(b.Context(), 10_000))).Data()
	for b.Loop() {
		for i := range table.Len {
			table.Row(i)
		}
	}
}
