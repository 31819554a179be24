package script

import (
	"context"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
)

func TestProgressRisesAndEnds(t *testing.T) {
	for label, code := range map[string]string{
		"match":      `match(classics.dwarf, classics.imp, {rules: "tiny", rounds: 5000})`,
		"tournament": `tournament([classics.dwarf, classics.imp, "JMP 0"], {rules: "nano"})`,
		"sweep":      `sweep([1, 2], x => sweep([1, 2], y => benchmark(classics.dwarf, ["JMP 0", "MOV 0, 1"], {rules: "nano"})))`,
	} {
		var heard []display.Progress
		out := &progressLog{hear: func(p display.Progress) { heard = append(heard, p) }}
		if _, err := newHost(t).Execute(t.Context(), code, out); err != nil || len(heard) < 2 {
			t.Fatalf("%s: heard %v: %v", label, heard, err)
		}
		for i, p := range heard {
			last := i == len(heard)-1
			if p.Label != label || last != (p.Done >= p.Total) || i > 0 && !last && p.Done < heard[i-1].Done {
				t.Fatalf("%s: report %d of %d is %+v", label, i, len(heard), p)
			}
		}
		if label == "match" && !strings.HasPrefix(heard[0].Note, "wins ") {
			t.Errorf("no running tally in %+v", heard[0])
		}
	}
}

func TestReplaysShowProgressAndStop(t *testing.T) {
	for _, code := range []string{
		"b", "b.snapshot()", "b.snapshots()", "b.explain()", "b.plot()", "b.spacetime()", "save('b.gif', b)",
		"b.debug().run()", "b.debug().runUntil('death')",
	} {
		t.Run(code, func(t *testing.T) {
			h := newHost(t)
			run(t, h, "const b = battle(classics.imp, classics.imp, {rules: {cycles: 400000}})")
			var reports []display.Progress
			out := &progressLog{hear: func(p display.Progress) { reports = append(reports, p) }}
			if _, err := h.Execute(t.Context(), code, out); err != nil {
				t.Fatal(err)
			}
			if n := len(reports); n < 10 || reports[0].Done >= reports[0].Total ||
				reports[n-1].Done != 400000 || reports[n-1].Total != 400000 {
				t.Errorf("the progress was %v", reports)
			}

			run(t, h, "const b = battle(classics.imp, classics.imp, {rules: {cycles: 400000}})")
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			count := 0
			_, err := h.Execute(ctx, code, &progressLog{hear: func(display.Progress) { count++; stop() }})
			if err == nil || count > 2 {
				t.Errorf("after Stop it reported %d more times, and ended with %v", count-1, err)
			}
		})
	}
}
