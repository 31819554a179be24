package arena_test

import (
	"bytes"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
)

func TestSeveralMatchesAreSingleOnesInARow(t *testing.T) {
	const matches, rounds = 5, 7
	o := arenatest.Options(t, "nano", rounds, 5)
	programs := arenatest.Programs(t, o, arenatest.Learner, arenatest.Leaper)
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
	for i := range all.Rounds {
		round := i * 4 % all.Rounds // within a match, into the next, and back
		placement, pspace, err := all.Replay(t.Context(), round)
		if err != nil {
			t.Fatal(err)
		}
		machine := arenatest.Must(mars.NewMachine(all.Config, programs, placement, pspace))
		machine.RunTo(all.Config.Cycles)
		if got, want := machine.Result(), all.Outcomes.At(round); got != want {
			t.Errorf("round %d: replayed %+v, played %+v", round, got, want)
		}
	}
	for i, tally := range all.Convergence(200) {
		if tally.Rounds != (i+1)*rounds {
			t.Errorf("point %d is after %d rounds, which is inside a match", i, tally.Rounds)
		}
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
		arenatest.WantError(t, arenatest.Options(t, "nano", c.rounds, 1).ValidateMatches(c.matches), want)
	}
}
