package script

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
)

// A stopper is an Output that stops the cell a moment after it prints.
type stopper struct {
	transcript
	stop func()
}

func (s *stopper) Print(display.Stream, string) { time.AfterFunc(5*time.Millisecond, s.stop) }

func TestStopEndsTheCellAndKeepsTheVariables(t *testing.T) {
	for _, code := range []string{
		`for (;;) {}`,
		`for (;;) try { for (;;) {} } catch { } finally { }`,
		`for (;;) await 0`,
		`exercise("", () => { for (;;) {} })`,
		`(function again() { Promise.resolve().then(again) })()`,
		`setInterval(() => {}, 1)`,
		`await new Promise(done => setTimeout(done, 1e9))`,
		`[2, 1].sort(() => { for (;;) {} })`,
		`({get [Symbol.toStringTag]() { for (;;) {} }})`,
		`for (;;) try { match(classics.imp, classics.paper, {rounds: 1e7}) } catch { }`,
		`/(a+)+b/.test("a".repeat(50) + "cb")`,
	} {
		t.Run(code, func(t *testing.T) {
			h := keepingHost(t, Options{Dir: t.TempDir()})
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			_, err := h.Execute(ctx, "console.log();"+code, &stopper{stop: stop})
			if failure, ok := errors.AsType[*display.Error](err); !ok || failure.Name != "Interrupted" {
				t.Errorf("got %v", err)
			}
			survives(t, h)
		})
	}
}

func TestALateStopDoesNotHitTheNextCell(t *testing.T) {
	h := newHost(t)
	for range 500 {
		ctx, stop := context.WithCancel(t.Context())
		go stop()
		_, _ = h.Execute(ctx, "1", &transcript{})
		run(t, h, "for (let i = 0; i < 100; i++);")
	}
}

func TestAStoppedTournamentKeepsItsFinishedPairs(t *testing.T) {
	const byLength = `rounds: "all", rules: {preset: "86", coreSize: 80}` // Longer warriors have fewer placements.
	for _, options := range []string{``, `rounds: "all"`, `format: "groups"`, byLength} {
		h := newCountedHost(t, Options{Dir: t.TempDir()}, "seed: 1, "+options)
		run(t, h.Host, `const field = range(1, 8).map(n => "JMP 0\n".repeat(n % 3) + "MOV 0, " + n)`)
		_, all := h.json(t, `whole = tournament(field, o)`)
		printed := h.stop(t, `tournament(field, o)`, all/3+1)
		got := run(t, h.Host, `
			const finished = bestSoFar.pairs.map(pair => JSON.stringify(pair))
			const right = whole.pairs.filter(pair => finished.includes(JSON.stringify(pair)))
			display(bestSoFar); [right.length > 2, right.length === finished.length, right.length < whole.pairs.length]`)
		if got != "[ true, true, true ]" || !strings.Contains(printed, "stopped after") {
			t.Errorf("{%s}: %s, after\n%s", options, got, printed)
		}
	}
}

func TestAStoppedSweepKeepsItsFinishedRows(t *testing.T) {
	h := newCountedHost(t, Options{Dir: t.TempDir()}, "seed: 1")
	h.stop(t, `sweep({step: [1, 2, 3], x: [1, 2]}, ({step}) => match(bomber(step), clear, o))`, 3*60+1)
	if got := run(t, h.Host, `display(bestSoFar); bestSoFar.rows.map(row => row.step)`); got != "[ 1, 1, 2 ]" {
		t.Errorf("got %s", got)
	}
	const evolution = `generations => evolve({...o, opponents: clear, population: 4, generations}).score`
	_, first := h.json(t, `sweep([1], `+evolution+`)`)
	h.stop(t, `sweep([1, 1000], `+evolution+`)`, 2*first)
	if got := run(t, h.Host, `[sweepSoFar.rows.length, bestSoFar.best.length > 0]`); got != "[ 1, true ]" {
		t.Errorf("got %s", got)
	}
}

func TestAStoppedScriptGetsAdviceThatWorksInAScript(t *testing.T) {
	for options, want := range map[string]string{
		``:             `Give it the option {checkpoint: "evolve.checkpoint"}`,
		withCheckpoint: "To go on from runs/night.checkpoint, run the script again.",
	} {
		h, out := newCountedHost(t, Options{Dir: t.TempDir()}, options), &transcript{}
		ctx, stop := context.WithCancel(t.Context())
		h.Stop, h.StopAt = stop, 5000
		_, err := h.RunScript(ctx, "night.js", `evolve({...o, opponents: clear, generations: 1000})`, out)
		stop()
		if printed := out.String(); err == nil || !strings.Contains(printed, want) || strings.Contains(printed, "bestSoFar") {
			t.Errorf("it printed\n%s%v", printed, err)
		}
	}
}

func TestAStoppedSearchKeepsItsBest(t *testing.T) {
	for _, code := range []string{
		`evolve({opponents: classics.dwarf, rules: "nano", generations: 50, population: 10})`,
		`optimize("step EQU 4\nADD #step, 3\nMOV 2, @2\nJMP -2", {step: [1, 799]}, classics.dwarf, {rules: "tiny"})`,
	} {
		h := newHost(t)
		ctx, stop := context.WithCancel(t.Context())
		out := &progressLog{hear: func(p display.Progress) {
			if p.Done > p.Total/2 {
				stop()
			}
		}}
		_, err := h.Execute(ctx, "try { "+code+" } catch {}", out)
		stop()
		if err == nil {
			t.Errorf("%s\nwas not stopped", code)
		}
		if got := run(t, h, `bestSoFar.best.length > 0 && bestSoFar.score > 0 && bestSoFar.interval === null`); got != "true" {
			t.Errorf("%s\nleft %s", code, run(t, h, "bestSoFar"))
		}
	}
}

// A stoppingRunner stops the cell once some rounds have been played.
type stoppingRunner struct{ stop func() }

func (r stoppingRunner) Run(ctx context.Context, work *arena.Work, report func(arena.Report)) error {
	return arena.Local{Cores: 1}.Run(ctx, work, func(played arena.Report) {
		report(played)
		if played.Batch == 50 {
			r.stop()
		}
	})
}

func TestAnEvolutionStoppedInItsFirstGenerationKeepsItsBest(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	h := New(Options{Runner: stoppingRunner{stop}})
	if _, err := h.Execute(ctx, `evolve({opponents: classics.dwarf, rules: "nano"})`, &transcript{}); err == nil {
		t.Fatal("it was not stopped")
	}
	if got := run(t, h, `display(bestSoFar); [bestSoFar.score > 0, bestSoFar.history.length]`); got != "[ true, 0 ]" {
		t.Errorf("got %s", got)
	}
}

func TestAStoppedExplanationOrProfileLeavesTheMatchWhole(t *testing.T) {
	for _, code := range []string{"m.explain()", "profile(classics.paper)"} {
		h := newHost(t)
		run(t, h, "const m = match(classics.dwarf, classics.stone, {rounds: 50, seed: 1})")
		ctx, stop := context.WithCancel(t.Context())
		if _, err := h.Execute(ctx, code, &progressLog{hear: func(display.Progress) { stop() }}); err == nil {
			t.Errorf("%s went on after Stop", code)
		}
		stop()
		run(t, h, "const deaths = m.explain().causes.reduce((sum, cause) => sum + cause.rounds, 0)")
		run(t, h, "if (deaths + m.ties !== 50) throw new Error(`only ${deaths} deaths`)")
	}
}
