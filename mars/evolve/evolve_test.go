package evolve_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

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
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.Progress = func(p arena.Progress) {
		if p.Done == 3 {
			stop()
		}
	}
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
		arenatest.WantError(t, err, want)
	}
}

const tunable = "step equ 4 \n gap equ 0 \n;assert step != 13\n add #step, 3 \n mov 2, @2 \n jmp -2, <gap \n dat #0, #0"

func TestOptimizeFindsAGoodStepAndScoresItAfresh(t *testing.T) {
	o := evolve.OptimizeOptions{Options: arenatest.Options(t, "nano", 500, 1)}
	opponents := arenatest.Programs(t, o.Options, arenatest.Clear, arenatest.Sweeper, arenatest.Duck)
	source := redcode.Source{Text: tunable}
	steps := []evolve.Parameter{{Name: "step", From: 1, To: 79}}
	got := arenatest.Must(evolve.Optimize(t.Context(), source, steps, opponents, o))
	fresh := arenatest.Must(contest.RunBenchmark(t.Context(), got.Best.Program, opponents, o.Options))
	if got.Score != fresh.Score() || got.Original == nil {
		t.Errorf("a score of %v, but a benchmark of %v", got.Score, fresh.Score())
	}
	if len(got.Trials) != 78 || got.Skipped != 1 || got.Trials[0].Rounds() < 20*got.Trials[77].Rounds() {
		t.Errorf("%d skipped, and tried %+v", got.Skipped, got.Trials)
	}

	exact := map[int]float64{}
	all := arenatest.Options(t, "nano", arena.All, 0)
	for _, trial := range got.Trials {
		source.Values = map[string]int{"step": trial.Values[0]}
		w := arenatest.Must(all.Config.Assemble(source, 2, 1))
		exact[trial.Values[0]] = arenatest.Must(contest.RunBenchmark(t.Context(), w.Program, opponents, all)).Score()
	}
	for step, score := range exact {
		if chosen := got.Values["step"]; score > exact[chosen]+10 {
			t.Errorf("chose %d, which scores %v, over %d, which scores %v", chosen, exact[chosen], step, score)
		}
	}
}

func TestOptimizeKeepsTheGivenValuesIfNoneIsBetter(t *testing.T) {
	o := evolve.OptimizeOptions{Options: arenatest.Options(t, "nano", 50, 1), Candidates: 8}
	needle := redcode.Source{Text: "target EQU 0 \n jmp target != 0"} // with any other value it runs off its end
	parameters := []evolve.Parameter{{Name: "target", From: 0, To: 1e9}}
	duck := arenatest.Programs(t, o.Options, arenatest.Duck)
	got := arenatest.Must(evolve.Optimize(t.Context(), needle, parameters, duck, o))
	if got.Values["target"] != 0 || got.Score != 100 {
		t.Errorf("chose %v, which scores %v", got.Values, got.Score)
	}
}

func TestOptimizeInALargeSpace(t *testing.T) {
	o := evolve.OptimizeOptions{Options: arenatest.Options(t, "nano", 50, 1), Candidates: 120}
	opponents, source := arenatest.Programs(t, o.Options, arenatest.Clear), redcode.Source{Text: tunable}
	parameters := []evolve.Parameter{{Name: "step", From: 14, To: 1e9}, {Name: "gap", From: -1e9, To: 1e9}}
	o.Runner = arena.Local{Cores: 1}
	one := arenatest.Must(evolve.Optimize(t.Context(), source, parameters, opponents, o))
	var last arena.Progress
	o.Runner, o.Progress = arena.Local{Cores: 4}, func(p arena.Progress) { last = p }
	four := arenatest.Must(evolve.Optimize(t.Context(), source, parameters, opponents, o))
	if !reflect.DeepEqual(one.Trials, four.Trials) || one.Score != four.Score ||
		len(one.Trials) != 120 || last.Done != last.Total {
		t.Errorf("%v on one core, %v on four; %d trials; %+v", one.Values, four.Values, len(one.Trials), last)
	}

	ctx, stop := context.WithCancel(t.Context())
	o.Progress = func(p arena.Progress) {
		if p.Done > p.Total/10 {
			stop()
		}
	}
	stopped, err := evolve.Optimize(ctx, source, parameters, opponents, o)
	if !errors.Is(err, context.Canceled) || stopped.Best == nil || stopped.Fresh != nil {
		t.Errorf("got %+v, %v", stopped, err)
	}
}

func TestBadSearches(t *testing.T) {
	o := evolve.OptimizeOptions{Options: arenatest.Options(t, "nano", 50, 1)}
	for want, parameters := range map[string][]evolve.Parameter{
		"at least one constant": nil,
		"runs backwards":        {{Name: "step", From: 2, To: 1}},
		"no EQU named `stpe`":   {{Name: "stpe", From: 1, To: 9000}},
		"assert":                {{Name: "step", From: 13, To: 13}},
	} {
		imp := arenatest.Programs(t, o.Options, arenatest.Imp)
		_, err := evolve.Optimize(t.Context(), redcode.Source{Text: tunable}, parameters, imp, o)
		arenatest.WantError(t, err, want)
	}
}

func ExampleOptimize() {
	config, _ := mars.Preset("nano")
	imp, _ := config.Assemble(redcode.Source{Text: "mov 0, 1"}, 2, 100)
	// The guard lives only if it jumps to itself.
	guard := redcode.Source{Text: "back equ 3 \n jmp back, <-5"}
	optimum, _ := evolve.Optimize(context.Background(), guard, []evolve.Parameter{{Name: "back", From: 0, To: 4}},
		[]redcode.Program{imp.Program}, evolve.OptimizeOptions{Options: arena.Options{Config: config}})
	fmt.Println(optimum.Values)
	// Output: map[back:0]
}
