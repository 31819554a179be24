package replay_test

import (
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/replay"
)

func TestProfiles(t *testing.T) {
	for _, test := range []struct {
		name, source         string
		selfHit, death       int
		bombed, scanned, gap int
	}{
		{"a bomber that misses itself", arenatest.Dwarf, 0, 0, 2000, 0, 3},
		{"a bomber that does not", "ADD #1, 3\nMOV 2, @2\nJMP -2\nDAT 0, -4", 2, 4, 1, 0, 7999},
		{"a bomb on a line that has yet to run", "MOV 5, 1\nJMP 0", 1, 2, 1, 0, 7999},
		{"such a bomb, before one on a line that has run", "MOV 5, 2\nMOV 5, -1\nJMP 0", 1, 3, 2, 0, 7997},
		{"a bomb on a line that never runs", "MOV 5, 2\nJMP 0\nNOP 0", 0, 0, 1, 0, 7999},
		{"a line that is mended in time", "MOV 5, 2\nMOV 2, 1\nJMP 0\nJMP 0", 0, 0, 1, 0, 7999},
		{"code that is built over a DAT", "MOV 2, 1\nDAT 0\nJMP 0", 0, 0, 1, 0, 7999},
		{"an imp, which only meets its like", arenatest.Imp, 0, 0, 8000, 0, 0},
		{"a scanner", "ADD #10, 1\nJMZ -1, 5\nJMP 0", 0, 0, 0, 800, 9},
		{"a sitter", arenatest.Duck, 0, 0, 0, 0, 8000},
	} {
		p := arenatest.Must(replay.NewProfile(t.Context(), replaytest.Setup(t, "94", test.source)))
		end, selfHit := p.Covered(), 0
		if p.SelfHit != nil {
			selfHit = p.SelfHit.Cycle
		}
		want := replay.Coverage{Cycle: p.Result.Cycles, Bombed: test.bombed, Scanned: test.scanned, Gap: test.gap}
		if selfHit != test.selfHit || p.Fate.Cycle != test.death || end != want {
			t.Errorf("%s: hits itself in %d, dies in %d, covers %+v", test.name, selfHit, p.Fate.Cycle, end)
		}
	}
}

func TestAProfileCountsCopiesAndEveryTurn(t *testing.T) {
	p := arenatest.Must(replay.NewProfile(t.Context(), replaytest.Setup(t, "94", "FOR 2\nNOP 0\nROF\nMOV 0, 1")))
	if len(p.Lines) != 2 || p.Lines[0].Executed != 2 || p.Lines[1].Number != 4 || p.Lines[1].Executed != 79_998 {
		t.Errorf("got %+v", p.Lines)
	}
	for _, name := range []string{"paper", "mice", "zwillinge"} {
		p := arenatest.Must(replay.NewProfile(t.Context(), replaytest.Setup(t, "94", name)))
		turns := p.Elsewhere
		for _, line := range p.Lines {
			turns += line.Executed
		}
		if turns != p.Result.Cycles {
			t.Errorf("%s: %d turns in %d cycles", name, turns, p.Result.Cycles)
		}
	}
}

func BenchmarkProfile(b *testing.B) {
	setup := replaytest.Setup(b, "94", "paper")
	for b.Loop() {
		arenatest.Must(replay.NewProfile(b.Context(), setup))
	}
}
