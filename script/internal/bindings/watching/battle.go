package watching

import (
	"fmt"
	"io"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

func (w *watching) battleSection() api.Section {
	return api.Section{
		Title: "Battles",
		Functions: []api.Function{{
			Name: "battle", Doc: "Plays one round, which shows itself as a player.",
			Example: `battle(classics.gnom, classics.knirps, {at: 4000})`,
			Params:  w.roundParams(),
			Run: api.Returns(func(c *api.Call) (*replay.Battle, error) {
				setup, err := w.setup(c)
				if err != nil {
					return nil, err
				}
				return replay.New(c.Context, setup)
			}),
		}},
		Classes: []api.AnyClass{
			battleClass(), stretchClass(), snapshotClass(), explanationClass(), matchExplanationClass(),
		},
	}
}

func battleClass() api.Class[*replay.Battle] {
	whole := func(b *replay.Battle) *stretch { return &stretch{b, 0, b.Result.Cycles} }
	return api.Class[*replay.Battle]{
		Name: "Battle", Doc: "One round. `save` writes its player as .html, an animation as .gif, its last core as .png and its `plot()` as .svg.",
		Fields: []api.Member{
			api.Field("winner", "The index of the only survivor; null for a tie.",
				func(b *replay.Battle) *int { return WinnerOf(b.Result) }),
			api.Field("cycles", "How long the round lasted.", func(b *replay.Battle) int { return b.Result.Cycles }),
			api.Field("alive", "For each warrior, whether it survived.",
				func(b *replay.Battle) []bool { return eachWarrior(b.Setup, b.Result.Survived) }),
			api.Field("names", "The warriors' names.", func(b *replay.Battle) []string { return b.Names() }),
			api.Field("at", "As the option: the second warrior's address in a duel, else an array.", func(b *replay.Battle) any {
				if at := b.Placement.At[1:]; len(at) != 1 {
					return at
				}
				return b.Placement.At[1]
			}).Typed("number | number[]"),
			api.Field("first", "The index of the warrior that moved first.",
				func(b *replay.Battle) int { return b.Placement.First }),
			api.Field("seed", "What the addresses were drawn from; null if they were given.",
				func(b *replay.Battle) *uint64 { return b.Seed }),
			api.Field("rules", "The rules that were used.", func(b *replay.Battle) mars.Config { return b.Rules }),
			api.CostlyField("stats", "For each warrior: the instructions it `executed`, the processes it `spawned`, its `peakProcesses`, and the distinct cells `written` and `touched` (run, read or written).",
				(*replay.Battle).Stats),
		},
		Methods: append([]api.Function{snapshotMethod(), sequenceMethod(), {
			Name: "explain", Doc: "Says why each dead warrior died, and what each survivor was doing at the end.",
			Example: `battle(classics.dwarf, classics.imp, {at: 4000}).explain()`,
			Run: api.Method(func(b *replay.Battle, c *api.Call) (*replay.Explanation, error) {
				return b.Explain(c.Context)
			}),
		}, {
			Name: "debug", Doc: "Opens this round in the debugger, at its start.",
			Run: api.Method(func(b *replay.Battle, _ *api.Call) (*debugger, error) { return newDebugger(*b.Setup) }),
		}}, newStretchOptions().methods()...),
		Show: func(b *replay.Battle, c *api.Call) (display.Bundle, error) { return whole(b).player(c) },
		Text: func(b *replay.Battle) string {
			return fmt.Sprintf("%s. %s. %s.", b.Title(), b.Outcome(), b.Conditions())
		},
		Brief: func(b *replay.Battle) string { return "[Battle: " + b.Outcome() + "]" },
		Save: map[string]func(*replay.Battle, *api.Call, io.Writer) error{
			".gif": func(b *replay.Battle, c *api.Call, w io.Writer) error { return whole(b).saveGIF(c, w) },
			".png": func(b *replay.Battle, c *api.Call, w io.Writer) error { return whole(b).savePNG(c, w) },
		},
	}
}

func snapshotMethod() api.Function {
	cycle := api.Arg("cycle", api.Natural(), "Without it, or past the end, the end.").Optional()
	return api.Function{
		Name: "snapshot", Doc: "Returns the core after that many cycles.",
		Example: `battle(classics.gnom, classics.knirps, {at: 4000}).snapshot(2000)`,
		Params:  api.Params{cycle},
		Run: api.Method(func(b *replay.Battle, c *api.Call) (*replay.Snapshot, error) {
			if cycle, given := cycle.Given(c); given {
				return b.Snapshot(c.Context, cycle)
			}
			return b.Snapshot(c.Context, b.Result.Cycles)
		}),
	}
}

func sequenceMethod() api.Function {
	cycles := api.Arg("cycles", api.ListOf(api.Natural()), "Without them, six from the start to the end. Those past the end show it once.").Optional()
	return api.Function{
		Name: "snapshots", Doc: "Draws the core after several numbers of cycles, side by side.",
		Example: `battle(classics.gnom, classics.knirps, {at: 4000}).snapshots([0, 1000, 2000])`,
		Params:  api.Params{cycles},
		Run: api.Method(func(b *replay.Battle, c *api.Call) (display.Bundle, error) {
			cycles, given := cycles.Given(c)
			if intervals := min(5, b.Result.Cycles); !given {
				for i := range intervals + 1 {
					cycles = append(cycles, b.Result.Cycles*i/intervals)
				}
			}
			if len(cycles) < 1 || len(cycles) > render.MaxPanels {
				return display.Bundle{}, fmt.Errorf("from 1 to %d cycles fit side by side, not %d", render.MaxPanels, len(cycles))
			}
			moments := make([]*replay.Snapshot, len(cycles))
			for i, cycle := range cycles {
				var err error
				moments[i], err = b.Snapshot(c.Context, cycle)
				if err != nil {
					return display.Bundle{}, err
				}
			}
			same := func(a, b *replay.Snapshot) bool { return a.Cycle() == b.Cycle() }
			return render.Sequence(slices.CompactFunc(moments, same)), nil
		}),
	}
}
