package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/render"
)

func TestADefaultPlayerIsWholeAndSmall(t *testing.T) {
	// Numbers that follow no pattern are the worst case for a tape.
	const noise = "SPL 0\nADD.X 3, 3\nMUL.F 2, >3\nADD.AB 1, }2\nDAT 1237, 3571\nDAT 2000, 100"
	for _, test := range []struct {
		warriors []string
		most     int
	}{{[]string{"gnom", "knirps"}, 140_000}, {[]string{"paper", "mice"}, 500_000}, {[]string{noise, noise}, 1_000_000}} {
		battle := replaytest.Play(t, "94", test.warriors...)
		view := arenatest.Must(render.Player(t.Context(), battle, 0, battle.Result.Cycles))
		size := len(view.HTML) + len(view.PNG)*4/3
		if size > test.most || strings.Contains(view.HTML, "One player has room") {
			t.Errorf("%q: %d bytes, or cut short", test.warriors, size)
		}
	}
}

func TestAPlayerThatIsCutShortSaysHowToGoOn(t *testing.T) {
	setup := replaytest.Setup(t, "tiny", "imp", "imp")
	setup.Rules.Cycles = 1_300_000
	battle := replaytest.Battle(t, setup)
	for _, test := range []struct {
		from int
		note string
	}{
		{0, "cycle 0 to 600,000, and then skips to the end. To go on from there, use .player({from: 600000})."},
		{600_000, "cycle 600,000 to 1,200,000. To go on from there, use .player({from: 1200000})."},
		{1_200_000, "This is the stretch from cycle 1,200,000 to 1,300,000."},
	} {
		view := arenatest.Must(render.Player(t.Context(), battle, test.from, 1_300_000))
		if !strings.Contains(view.HTML, test.note) {
			t.Errorf("from %d, the player does not say %q", test.from, test.note)
		}
	}
}

func TestTheBusiestPlayerStaysUnderAMegabyte(t *testing.T) {
	setup := replaytest.Setup(t, "94x", slices.Repeat([]string{"paper", "mice", "stone"}, 12)...)
	setup.Rules.Cycles = 50_000
	view := arenatest.Must(render.Player(t.Context(), replaytest.Battle(t, setup), 0, 50_000))
	if len(view.HTML) > 1_000_000 || !strings.Contains(view.HTML, "One player has room") {
		t.Errorf("%d bytes, or not full", len(view.HTML))
	}
}

func BenchmarkPlayer(b *testing.B) {
	for _, preset := range []string{"94", "94x"} {
		b.Run(preset, func(b *testing.B) {
			setup := replaytest.Setup(b, preset, "paper", "mice")
			for b.Loop() {
				battle := replaytest.Battle(b, setup)
				view := arenatest.Must(render.Player(b.Context(), battle, 0, battle.Result.Cycles))
				b.ReportMetric(float64(len(view.HTML)+len(view.PNG)*4/3)/1000, "kB")
			}
		})
	}
}
