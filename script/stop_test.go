package script

import (
	"context"
	"strings"
	"testing"
)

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
