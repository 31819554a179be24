package arena_test

import (
	"bytes"
	"maps"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

func TestSeveralMatchesAreSingleOnesInARow(t *testing.T) {
	const matches, rounds = 5, 7
	o := arenatest.Options(t, "nano", rounds, 5)
	programs := arenatest.Programs(t, o, arenatest.Learner, arenatest.Stone)
	all := arenatest.Must(arena.PlayMatches(t.Context(), programs, matches, o))
	var want []byte
	for match := range matches {
		single := o
		single.Series = o.Series.OfMatch(match)
		want = append(want, arenatest.Must(arena.Play(t.Context(), programs, single)).Outcomes.Bytes...)
	}
	if !bytes.Equal(all.Outcomes.Bytes, want) || all.Rounds != matches*rounds || o.Series.OfMatch(0) != o.Series {
		t.Fatalf("%d rounds ended as\n%v, not\n%v", all.Rounds, all.Outcomes.Bytes, want)
	}
	checkReplays(t, all, 4) // within a match, into the next, and back
	for i, tally := range all.Convergence(200) {
		if tally.Rounds != (i+1)*rounds {
			t.Errorf("point %d is after %d rounds, which is inside a match", i, tally.Rounds)
		}
	}
}

// There are more matches here than are handed to a runner at once.
func TestDuelsPlayEachPairsMatches(t *testing.T) {
	const matches, rounds = 20_000, 2
	o := arenatest.Options(t, "nano", rounds, 5)
	programs := arenatest.Programs(t, o, arenatest.Sweeper, arenatest.Clear, arenatest.Stone)
	pairs := map[int]int{0: 1, 1: 2, 2: 0}
	want := map[int]*arena.Match{}
	for a, b := range pairs {
		want[a] = arenatest.Must(arena.PlayMatches(t.Context(), []redcode.Program{programs[a], programs[b]}, matches, o))
	}
	var last arena.Progress
	o.Progress = func(p arena.Progress) { last = p }
	duels := arena.Duels{Programs: programs, Pairs: maps.All(pairs), Count: len(pairs), Matches: matches, Keep: true}
	wrong := 0
	err := o.RunDuels(t.Context(), duels, func(d arena.Duel, r arena.Report) {
		if d.Second != pairs[d.First] || r.Outcomes.At(0) != want[d.First].Outcomes.At(d.Match*rounds+r.From) {
			wrong++
		}
	})
	if all := len(pairs) * matches * rounds; err != nil || wrong > 0 || last != (arena.Progress{Done: all, Total: all}) {
		t.Errorf("got %v, %d wrong reports, and at last %+v", err, wrong, last)
	}
}

func TestNearbySeedsShareNoMatch(t *testing.T) {
	seen := map[arena.Series]bool{}
	for seed := range uint64(100) {
		for match := range 100 {
			seen[arena.Random(seed).OfMatch(match)] = true
		}
	}
	if len(seen) != 100*100 {
		t.Errorf("only %d series", len(seen))
	}
}

func TestBadNumbersOfMatches(t *testing.T) {
	for want, c := range map[string]struct{ rounds, matches int }{
		"matches must be": {10, 0},
		"all alike":       {arena.All, 2},
		"past the limit":  {arena.MaxRounds, 2},
	} {
		fixture.WantError(t, arenatest.Options(t, "nano", c.rounds, 1).ValidateMatches(c.matches), want)
	}
}
