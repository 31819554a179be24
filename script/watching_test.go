package script

import (
	"context"
	"testing"

	"github.com/corebook/corebook/display"
)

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
