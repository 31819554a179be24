package arena_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

func play(t testing.TB, o arena.Options, texts ...string) *arena.Match {
	t.Helper()
	return arenatest.Must(arena.Play(t.Context(), arenatest.Programs(t, o, texts...), o))
}

// checkReplays plays rounds again on a Machine, each so many after the last, going round the match.
func checkReplays(t *testing.T, m *arena.Match, stride int) {
	t.Helper()
	for i := range m.Rounds {
		round := i * stride % m.Rounds
		placement, pspace, err := m.Replay(t.Context(), round)
		fixture.NoError(t, err)
		machine := arenatest.Must(mars.NewMachine(m.Config, m.Programs, placement, pspace))
		machine.RunTo(m.Config.Cycles)
		if got, want := machine.Result(), m.Outcomes.At(round); got != want {
			t.Fatalf("round %d: replayed %+v, played %+v", round, got, want)
		}
	}
}

func TestKnownResults(t *testing.T) {
	for _, c := range []struct {
		preset, a, b string
		want         arena.Record
	}{
		{"86", "gnom", "gnom", arena.Record{Wins: 3594, Ties: 4798, Losses: 3594}},
		{"86", "knirps", "gnom", arena.Record{Wins: 3265, Ties: 6529, Losses: 2198}},
		{"94", arenatest.Dwarf, arenatest.Dwarf, arena.Record{Wins: 5850, Ties: 3902, Losses: 5850}},
	} {
		m := play(t, arenatest.Options(t, c.preset, arena.All, 0), c.a, c.b)
		if got := m.Record(0); got != c.want || m.Ties() != c.want.Ties {
			t.Errorf("%s against %s: got %+v, want %+v", c.a, c.b, got, c.want)
		}
		if i := m.Interval(0); i.Low != i.High || m.Certainty != arena.Exact {
			t.Errorf("all placements give the interval %v", i)
		}
	}
}

func TestEveryRoundIsItsReplayOnAnyNumberOfCores(t *testing.T) {
	for name, c := range map[string]struct {
		rounds   int
		warriors []string
	}{
		"duel":        {301, []string{arenatest.Dwarf, arenatest.Clear}},
		"mirror":      {arena.All, []string{arenatest.Clear, arenatest.Clear}},
		"P-space":     {101, []string{arenatest.Learner, arenatest.Stone}},
		"all P-space": {arena.All, []string{arenatest.Learner, arenatest.Learner}},
		"melee": {100, []string{
			arenatest.Dwarf, arenatest.Imp, arenatest.Clear, arenatest.Sweeper, arenatest.Stone,
			arenatest.Duck, arenatest.Dwarf, arenatest.Clear, arenatest.Imp,
		}},
		"alone": {3, []string{arenatest.Sweeper}},
	} {
		t.Run(name, func(t *testing.T) {
			o := arenatest.Options(t, "nano", c.rounds, 5)
			o.Runner = arena.Local{Cores: 1}
			m := play(t, o, c.warriors...)
			o.Runner = arena.Local{Cores: 7}
			if other := play(t, o, c.warriors...); !bytes.Equal(other.Outcomes.Bytes, m.Outcomes.Bytes) {
				t.Error("seven cores differ from one")
			}
			counted := arenatest.Must(arena.Count(t.Context(), m.Programs, o))
			converged := m.Convergence(7)[min(7, m.Rounds)-1]
			if !slices.Equal(counted.Survivals, m.Survivals) || !slices.Equal(converged.Survivals, m.Survivals) {
				t.Errorf("tallies differ: %v, %v and %v", counted, converged, m.Tally)
			}
			checkReplays(t, m, 7) // forwards, with jumps back
			if _, _, err := m.Replay(t.Context(), m.Rounds); err == nil {
				t.Error("replayed a round past the end")
			}
		})
	}
}

func TestTally(t *testing.T) {
	duel := arena.NewTally(2)
	duel.Add(mars.Result{})
	if duel.Ties() != 1 || duel.Points(1) != 1 {
		t.Errorf("both dead is no tie: %+v", duel)
	}
	melee := arena.NewTally(4)
	for _, survivors := range []uint64{0b0001, 0b0011, 0b1110} {
		melee.Add(mars.Result{Survivors: survivors})
	}
	if melee.Points(0) != 15+7 || melee.Points(1) != 7+5 || melee.Ties() != 2 ||
		melee.Record(0) != (arena.Record{Wins: 1, Ties: 1, Losses: 1}) {
		t.Errorf("got %+v", melee)
	}
}

func TestProgressAndStop(t *testing.T) {
	o := arenatest.Options(t, "nano", arena.MaxRounds, 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := 0
	o.Progress = func(p arena.Progress) {
		if p.Done <= done || p.Total != arena.MaxRounds || p.Tally.Rounds != p.Done {
			t.Errorf("after %d rounds: %+v", done, p)
		}
		done = p.Done
		if done > 1000 {
			cancel()
		}
	}
	_, err := arena.Count(ctx, arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear), o)
	if !errors.Is(err, context.Canceled) || done > arena.MaxRounds/10 {
		t.Errorf("got %v after %d rounds", err, done)
	}
}

func TestMemoryGrowsOnlyByOutcomes(t *testing.T) {
	const rounds = 1_000_000
	o := arenatest.Options(t, "nano", rounds, 1)
	programs := arenatest.Programs(t, o, arenatest.Suicide, arenatest.Duck)
	o.Runner, o.Rounds = arena.Local{Cores: 1}, 1000
	count := func() { arenatest.Must(arena.Count(t.Context(), programs, o)) }
	few := fixture.Allocated(count) // what an engine needs, pooled or not
	o.Rounds = rounds
	if many := fixture.Allocated(count); many > few+512<<10 {
		t.Errorf("counting took %d bytes for 1000 rounds and %d for a million", few, many)
	}
	kept := fixture.Allocated(func() { arenatest.Must(arena.Play(t.Context(), programs, o)) })
	if kept > few+6*rounds {
		t.Errorf("keeping took %d bytes", kept)
	}
}

func TestBadWork(t *testing.T) {
	o := arenatest.Options(t, "nano", 0, 1)
	for _, o.Rounds = range []int{0, -2, arena.MaxRounds + 1} {
		_, err := arena.Play(t.Context(), ofLengths(1, 1), o)
		fixture.WantError(t, err, "rounds must be")
	}
	o.Rounds = 1
	unassembled := redcode.Program{Code: []redcode.Instruction{{A: 80}}}
	programs := append(arenatest.Programs(t, o, arenatest.Imp, arenatest.Learner), unassembled)
	for want, batch := range map[string]arena.Batch{
		"names warrior 3":   {Warriors: []int{0, 3}, To: 1},
		"a series of 142":   {Warriors: []int{0, 0}, To: 143, Series: arena.Series{Method: arena.Exhaustive}},
		"start at round 1":  {Warriors: []int{0, 1}, From: 1, To: 2},
		"was not assembled": {Warriors: []int{0, 2}, To: 9},
	} {
		work := &arena.Work{Config: o.Config, Programs: programs, Batches: []arena.Batch{batch}}
		fixture.WantError(t, o.Run(t.Context(), work, func(arena.Report) {}), want)
	}
}

func ExamplePlay() {
	config, _ := mars.Preset("86")
	o := arena.Options{Config: config, Rounds: arena.All}
	source := redcode.Source{Text: "DAT -1 \n start ADD #5, -1 \n MOV #0, @-2 \n JMP -2"}
	gnom, _ := config.Assemble(source, 2, o.NominalRounds())
	m, _ := arena.Play(context.Background(), []redcode.Program{gnom.Program, gnom.Program}, o)
	fmt.Println(m.Wins(0), m.Wins(1), m.Ties())
	// Output: 3594 3594 4798
}

// BenchmarkMatch shows what a match costs beyond its rounds, which end at once here.
func BenchmarkMatch(b *testing.B) {
	for _, rounds := range []int{1, 100, 100_000} {
		b.Run(fmt.Sprint(rounds), func(b *testing.B) {
			o := arenatest.Options(b, "nano", rounds, 1)
			programs := arenatest.Programs(b, o, arenatest.Suicide, arenatest.Duck)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := arena.Play(b.Context(), programs, o); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rounds), "ns/round")
		})
	}
}
