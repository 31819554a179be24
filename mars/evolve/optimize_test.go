package evolve_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/redcode"
)

const tunable = "step equ 4 \n gap equ 0 \n;assert step != 13\n add #step, 3 \n mov 2, @2 \n jmp -2, <gap \n dat #0, #0"

func TestOptimizeFindsAGoodStepAndScoresItAfresh(t *testing.T) {
	o := evolve.OptimizeOptions{Options: arenatest.Options(t, "nano", 500, 1)}
	opponents := arenatest.Programs(t, o.Options, arenatest.Clear, arenatest.Sweeper, arenatest.Duck)
	source := redcode.Source{Text: tunable}
	steps := []evolve.Parameter{{Name: "step", From: 1, To: 79}}
	got := arenatest.Must(evolve.Optimize(t.Context(), source, steps, opponents, o))
	fresh := arenatest.Must(contest.RunBenchmark(t.Context(), got.Best.Program, opponents, o.Options))
	if got.Score != fresh.Score() || got.Verdict == nil {
		t.Errorf("a score of %v, but a benchmark of %v", got.Score, fresh.Score())
	}
	if len(got.Trials) != 78 || got.Skipped != 1 || got.Trials[0].Rounds < 4*got.Trials[77].Rounds {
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

	ctx := arenatest.StopAfter(t, &o.Options, last.Total/10)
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
		fixture.WantError(t, err, want)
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

func TestOptimizeCountsOnlyLegalValues(t *testing.T) {
	o := evolve.OptimizeOptions{Options: arenatest.Options(t, "nano", 10, 1)}
	o.Where = func(values []int) (bool, error) { return values[0]%3 == 0, nil }
	source := redcode.Source{Text: "step equ 6 \n;assert step % 2 == 0\n jmp step"}
	parameters := []evolve.Parameter{{Name: "step", From: 5, To: 3000, Step: 5}} // with 100 multiples of 30
	duck := arenatest.Programs(t, o.Options, arenatest.Duck)
	for _, o.Candidates = range []int{1, 99, 100, 101} {
		got := arenatest.Must(evolve.Optimize(t.Context(), source, parameters, duck, o))
		tried := map[int]bool{}
		for _, trial := range got.Trials {
			if step := trial.Values[0]; step%30 == 0 && step <= 3000 {
				tried[step] = true
			}
		}
		if want := min(o.Candidates, 100); len(tried) != want || len(got.Trials) != want || got.Exhaustive != (want == 100) {
			t.Errorf("%d candidates: %d trials, %d legal, exhaustive %v",
				o.Candidates, len(got.Trials), len(tried), got.Exhaustive)
		}
	}
}

// A spy is a Runner that looks at each batch before it is played.
type spy func(arena.Batch, []redcode.Program)

func (look spy) Run(ctx context.Context, work *arena.Work, report func(arena.Report)) error {
	for _, batch := range work.Batches {
		look(batch, work.AppendPrograms(nil, batch))
	}
	return arena.Local{}.Run(ctx, work, report)
}

func TestOptimizePlaysWholeMatchesWithPSpace(t *testing.T) {
	// With k at 3 it gives up the first 30 rounds and wins the rest. Otherwise it ties.
	const patient = "k equ 0 \n jmp k == 3 \n ldp.ab #1, #0 \n add #1, -1 \n stp.b -2, #1 \n slt #30, -3 \n" +
		"dat #ROUNDS, #k \n mov 2, <-9 \n jmp -1"
	o := evolve.OptimizeOptions{Options: arenatest.Options(t, "tiny", 120, 1)}
	duck := arenatest.Programs(t, o.Options, arenatest.Duck)
	o.Stages = []evolve.Stage{{Opponents: duck, Rounds: 50, Min: 100}}
	o.Runner = spy(func(batch arena.Batch, pair []redcode.Program) {
		if rounds := int(pair[0].Code[5].A); batch.From != 0 || batch.To != rounds || rounds != 50 && rounds != 120 {
			t.Errorf("rounds %d to %d were played with ROUNDS at %d", batch.From, batch.To, rounds)
		}
	})
	parameters := []evolve.Parameter{span("k", 0, 5)}
	got := arenatest.Must(evolve.Optimize(t.Context(), redcode.Source{Text: patient}, parameters, duck, o))
	if got.Values["k"] != 3 || got.Score != 225 || got.Fresh.Interval != nil || got.Verdict.Interval.Low <= 0 {
		t.Errorf("chose %v, which scores %v and gains %v", got.Values, got.Score, got.Verdict.Interval)
	}
}

func TestOnlyThoseThatPassAStagePlayOn(t *testing.T) {
	o := evolve.OptimizeOptions{Options: arenatest.Options(t, "nano", 20, 1)}
	p := arenatest.Programs(t, o.Options, arenatest.Duck, arenatest.Clear)
	o.Stages = []evolve.Stage{{Opponents: p[:1], Rounds: 4, Min: 100}}
	o.Runner = spy(func(_ arena.Batch, pair []redcode.Program) {
		if len(pair[1].Code) > 1 && pair[0].Code[0].A != 0 {
			t.Errorf("%v met the opponent", pair[0].Code)
		}
	})
	o.Build = func(values []int) (redcode.Source, error) { // It lives only if it jumps to itself.
		return redcode.Source{Text: fmt.Sprintf("jmp %d, <%d", values[0], values[1])}, nil
	}
	parameters := []evolve.Parameter{span("to", 0, 3), {Name: "gate", OneOf: []int{-9, -5}}}
	got := arenatest.Must(evolve.Optimize(t.Context(), redcode.Source{}, parameters, p[1:], o))
	if len(got.Trials) != 8 || got.Trials[1].Passed != 1 || got.Trials[2].Passed != 0 || got.Verdict != nil {
		t.Errorf("got %+v", got)
	}

	o.Stages[0].Rounds = 300
	ctx := arenatest.StopAfter(t, &o.Options, 1000)
	stopped, err := evolve.Optimize(ctx, redcode.Source{}, parameters, p[1:], o)
	if !errors.Is(err, context.Canceled) || stopped.Best == nil || stopped.Exhaustive {
		t.Errorf("a search that is stopped in a stage gives %+v, %v", stopped, err)
	}
}
