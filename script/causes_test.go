package script

import (
	"context"
	"testing"

	"github.com/corebook/corebook/display"
)

func TestSecondLooksStopAndLeaveTheResultWhole(t *testing.T) {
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
