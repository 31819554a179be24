package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
)

func TestALongTraceShowsItsEnd(t *testing.T) {
	d := must(replay.Debug(replaytest.Setup(t, "94", "DJN 0, #400")))
	text := render.NewTrace(d.Setup, must(d.Trace(t.Context(), 1000))).Bundle().Text
	if !strings.HasSuffix(text, "dies") || !strings.Contains(text, "201 rows left out") {
		t.Error(text)
	}
}

func TestTheDebuggerListsTheCellsOfTheLastStep(t *testing.T) {
	d := must(replay.Debug(replaytest.Setup(t, "94", "MOV.AB #3, @50\nJMP 0")))
	if err := d.Step(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	if text := must(render.Debugger(t.Context(), d, "")).Text; !strings.Contains(text, " 50         DAT.F $0, $3") {
		t.Error(text)
	}
}

func TestNoProcessHidesAnotherInSpaceTime(t *testing.T) {
	setup := replaytest.Setup(t, "94", "JMP 0", "JMP 4000") // The second joins the first.
	start := replaytest.Snapshot(t, replaytest.Battle(t, setup), 10)
	text := must(render.SpaceTime(t.Context(), start, 34, replay.Cells{Count: 8000})).Text
	if strings.Count(text, " A...") != 12 || strings.Count(text, " B...") != 12 {
		t.Error(text)
	}
}

func TestTheBusiestPlayerStaysUnderAMegabyte(t *testing.T) {
	setup := replaytest.Setup(t, "94x", slices.Repeat([]string{"paper", "mice", "stone"}, 12)...)
	setup.Rules.Cycles = 50_000
	view := must(render.Player(t.Context(), replaytest.Battle(t, setup), 0, 50_000))
	if len(view.HTML) > 1_000_000 || !strings.Contains(view.HTML, "One player has room") {
		t.Errorf("%d bytes, or not full", len(view.HTML))
	}
}
