package replay_test

import (
	"maps"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/replay"
)

func TestCausesAddUpTheExplanationsOfTheRounds(t *testing.T) {
	type key struct {
		warrior, line int
		reason        replay.Reason
	}
	o := arenatest.Options(t, "nano", 300, 5) // Placements repeat in so small a core.
	for _, texts := range [][]string{
		{arenatest.Dwarf, arenatest.Clear},
		{arenatest.Learner, arenatest.Dwarf},
		{arenatest.Imp, arenatest.Stone, arenatest.Sweeper},
	} {
		warriors := arenatest.Warriors(t, o, texts...)
		match := arenatest.Must(arena.Play(t.Context(), arena.Programs(warriors), o))
		want := map[key]replay.Cause{}
		for round := range o.Rounds {
			placement, pspace, _ := match.Replay(t.Context(), round)
			setup := replay.Setup{Rules: o.Config, Warriors: warriors, Placement: placement, PSpace: pspace}
			for _, fate := range explain(t, replaytest.Battle(t, setup)).Fates {
				if fate.Alive {
					continue
				}
				cause, seen := want[key{fate.Warrior, fate.Line, fate.Reason}]
				if !seen {
					cause.Example, cause.Fate = round, fate
				}
				cause.Rounds++
				if fate.Killer == replay.Nobody {
					cause.SelfInflicted++
				}
				want[key{fate.Warrior, fate.Line, fate.Reason}] = cause
			}
		}
		got := map[key]replay.Cause{}
		for _, cause := range arenatest.Must(replay.ExplainMatch(t.Context(), match, warriors, nil)).Causes {
			got[key{cause.Warrior, cause.Line, cause.Reason}] = cause
		}
		same := func(a, b replay.Cause) bool {
			return a.Rounds == b.Rounds && a.SelfInflicted == b.SelfInflicted &&
				a.Example == b.Example && a.Fate.Text == b.Fate.Text
		}
		if len(want) < 3 || !maps.EqualFunc(got, want, same) {
			t.Errorf("%q: got %v, want %v", texts, got, want)
		}
	}
}

func BenchmarkExplainMatch(b *testing.B) {
	o := arenatest.Options(b, "94", 200, 1)
	warriors := arenatest.Warriors(b, o, "paper", "scanner")
	match := arenatest.Must(arena.Play(b.Context(), arena.Programs(warriors), o))
	for b.Loop() {
		arenatest.Must(replay.ExplainMatch(b.Context(), match, warriors, nil))
	}
}
