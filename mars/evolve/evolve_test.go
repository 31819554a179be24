package evolve_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/redcode"
)

func small(t *testing.T, rounds, generations int) (evolve.Options, []redcode.Program) {
	o := arenatest.Options(t, "nano", 1, 1)
	opponents := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear, arenatest.Sweeper)
	o.Rounds = rounds
	return evolve.Options{Options: o, Generations: generations, Population: 16}, opponents
}

func TestEvolutionImproves(t *testing.T) {
	o, opponents := small(t, 0, 25)
	e := arenatest.Must(evolve.Evolve(t.Context(), opponents, o))
	first, last := e.History[0], e.History[24]
	if last.Best < first.Best+20 || last.Species < 4 || e.Score != last.Best {
		t.Errorf("from %+v to %+v, and a score of %v", first, last, e.Score)
	}
	o.Rounds = arena.All
	again := arenatest.Programs(t, o.Options, e.Best.Source.Text)[0]
	if score := arenatest.Must(contest.RunBenchmark(t.Context(), again, opponents, o.Options)).Score(); score != e.Score {
		t.Errorf("its source scores %v, not %v", score, e.Score)
	}
}

func TestGoingOnIsLikeNotStoppingOnAnyCores(t *testing.T) {
	for _, rounds := range []int{arena.All, 12} {
		o, opponents := small(t, rounds, 12)
		o.Runner = arena.Local{Cores: 1}
		whole := arenatest.Must(evolve.Evolve(t.Context(), opponents, o))
		for _, stop := range []int{5, 8} {
			o.Runner, o.From, o.Generations = arena.Local{Cores: 3}, nil, stop
			o.From, o.Generations = arenatest.Must(evolve.Evolve(t.Context(), opponents, o)), 12-stop
			rest := arenatest.Must(evolve.Evolve(t.Context(), opponents, o))
			if !slices.Equal(rest.History, whole.History) || !reflect.DeepEqual(rest.Population, whole.Population) ||
				rest.Score != whole.Score {
				t.Errorf("%d rounds, stopping at %d:\n%v\n%v", rounds, stop, rest.History, whole.History)
			}
		}
	}
}

func TestStartingFromAWarriorNeverLosesIt(t *testing.T) {
	o, opponents := small(t, arena.All, 2)
	o.Start = opponents[1:2]
	e := arenatest.Must(evolve.Evolve(t.Context(), opponents, o))
	start := arenatest.Must(contest.RunBenchmark(t.Context(), o.Start[0], opponents, o.Options)).Score()
	if e.Score < start || len(e.Population) < 2 {
		t.Errorf("from %v to %v, with %d members", start, e.Score, len(e.Population))
	}
}

func TestEveryMemberCanBeWrittenInItsDialect(t *testing.T) {
	for _, config := range mars.Presets() {
		config.Cycles = 200
		o := evolve.Options{Options: arena.Options{Config: config, Rounds: 2}, Generations: 6, Population: 30}
		e := arenatest.Must(evolve.Evolve(t.Context(), arenatest.Programs(t, o.Options, arenatest.Duck), o))
		o.Start, o.Generations = e.Population, 1
		_, err := evolve.Evolve(t.Context(), arenatest.Programs(t, o.Options, arenatest.Duck), o)
		if err != nil || e.Best.Dialect != config.Dialect {
			t.Errorf("%s: %v", config, err)
		}
	}
}

func TestAStoppedEvolutionKeepsItsBest(t *testing.T) {
	o, opponents := small(t, 0, 1000)
	ctx := arenatest.StopAfter(t, &o.Options, 2)
	e, err := evolve.Evolve(ctx, opponents, o)
	if !errors.Is(err, context.Canceled) || len(e.History) != 3 || e.Score != e.History[2].Best ||
		e.Best == nil || e.Fresh != nil {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestBadEvolutions(t *testing.T) {
	for want, change := range map[string]func(*evolve.Options){
		"population must be":  func(o *evolve.Options) { o.Population = 1 },
		"generations must be": func(o *evolve.Options) { o.Generations = -1 },
		"rounds must be":      func(o *evolve.Options) { o.Rounds = -5 },
		"cannot start from": func(o *evolve.Options) {
			o.Start = arenatest.Programs(t, o.Options, ";redcode-86\nMOV #0, 5")
		},
		"cannot go on": func(o *evolve.Options) {
			o.From = &evolve.Evolution{Options: evolve.Options{Options: arenatest.Options(t, "tiny", 1, 1)}}
		},
	} {
		o, opponents := small(t, 2, 1)
		change(&o)
		_, err := evolve.Evolve(t.Context(), opponents, o)
		fixture.WantError(t, err, want)
	}
}
