package watching

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// A debugger is a replay.Debugger as scripts see it.
type debugger struct {
	*replay.Debugger
	missed bool // the last move was for a condition that never held
	moving bool // a condition's function is being asked
}

func newDebugger(setup replay.Setup) (*debugger, error) {
	d, err := replay.Debug(setup)
	return &debugger{Debugger: d}, err
}

func (w *watching) debugSection() api.Section {
	return api.Section{
		Title: "The debugger",
		Functions: []api.Function{{
			Name: "debug", Doc: "Loads a round and stops before its first instruction. The debugger then steps through it in both directions.",
			Example: `debug(classics.dwarf).trace(6)`,
			Params:  w.roundParams(),
			Run: api.Returns(func(c *api.Call) (*debugger, error) {
				setup, err := w.setup(c)
				if err != nil {
					return nil, err
				}
				return newDebugger(setup)
			}),
		}},
		Classes: []api.AnyClass{debuggerClass(), traceClass()},
		Aliases: []api.Alias{conditionAlias()},
	}
}

func debuggerClass() api.Class[*debugger] {
	return api.Class[*debugger]{
		Name: "Debugger", Doc: "A round in progress. Its moves return the debugger itself, which shows where it stands in a player.", Live: true,
		ToChange: "Use its methods, such as goto, set, setProcesses and setPSpace",
		Fields: append(momentFields((*debugger).Now),
			api.Field("met", "False if the last `runUntil` or `backUntil` ran out of round.",
				func(d *debugger) bool { return !d.missed })),
		Methods: slices.Concat(movingMethods(), editingMethods(), tracingMethods(), momentMethods((*debugger).Now)),
		Show: func(d *debugger, c *api.Call) (display.Bundle, error) {
			remark := ""
			if d.missed {
				remark = "The condition was not met."
			}
			return render.Debugger(c.Context, d.Debugger, remark)
		},
		Text:  func(d *debugger) string { return render.Position(d.Now()) },
		Brief: func(d *debugger) string { return "[Debugger: " + d.Now().Moment() + "]" },
	}
}

// move runs something that changes the debugger, which a condition may not do.
func (d *debugger) move(do func() error) error {
	if d.moving {
		return errors.New("a condition may look at the debugger, but not move or change it")
	}
	d.moving, d.missed = true, false
	defer func() { d.moving = false }()
	return do()
}

func (d *debugger) checkWarrior(warrior int) error {
	if warrior >= len(d.Warriors) {
		return fmt.Errorf("there is no warrior %d; the last has the index %d", warrior, len(d.Warriors)-1)
	}
	return nil
}

// moves makes a method that changes the debugger, and returns it.
func moves(do func(*debugger, *api.Call) error) api.Body {
	return api.Method(func(d *debugger, c *api.Call) (*debugger, error) {
		return d, d.move(func() error { return do(d, c) })
	})
}

func movingMethods() []api.Function {
	n := api.Arg("n", api.Natural(), "Instructions, of all warriors together.").Default(1)
	cycle := api.Arg("cycle", api.Natural(), "0 is the start.")
	stop := api.Arg("condition", api.OneOrMore(stopType()), "A cycle, a label, \"death\", a function of the debugger, or an object such as `{written: 3}`. Of an array, any one will do.")
	until := func(move func(*replay.Debugger, context.Context, replay.Condition) (bool, error), forward bool) api.Body {
		return moves(func(d *debugger, c *api.Call) error {
			s := search{debugger: d, call: c, forward: forward}
			condition, err := s.condition(stop.From(c))
			if err != nil {
				return err
			}
			met, err := move(d.Debugger, c.Context, condition)
			d.missed = !met
			if s.thrown != nil {
				return s.thrown
			}
			return err
		})
	}
	return []api.Function{{
		Name: "step", Doc: "Runs some instructions.", Params: api.Params{n},
		Run: moves(func(d *debugger, c *api.Call) error { return d.Step(c.Context, n.From(c)) }),
	}, {
		Name: "back", Doc: "Takes back some instructions.", Params: api.Params{n},
		Run: moves(func(d *debugger, c *api.Call) error { return d.Step(c.Context, -n.From(c)) }),
	}, {
		Name: "goto", Doc: "Goes, forward or back, to where that many cycles are complete.", Params: api.Params{cycle},
		Run: moves(func(d *debugger, c *api.Call) error { return d.GoTo(c.Context, cycle.From(c)) }),
	}, {
		Name: "run", Doc: "Runs to the end of the round.",
		Run: moves(func(d *debugger, c *api.Call) error { return d.Step(c.Context, api.MaxInt) }),
	}, {
		Name: "runUntil", Doc: "Runs until a condition holds, or the round ends. For a label or `executed` it stops before that instruction, and for the others just after the event.",
		Example: `debug(classics.dwarf).runUntil({written: 23})`,
		Params:  api.Params{stop}, Run: until((*replay.Debugger).RunUntil, true),
	}, {
		Name: "backUntil", Doc: "Goes back to the last moment at which a condition held, or else to the start.",
		Example: `debug(classics.dwarf).step(1000).backUntil({written: 23})`,
		Params:  api.Params{stop}, Run: until((*replay.Debugger).BackUntil, false),
	}}
}

func tracingMethods() []api.Function {
	n := api.Arg("n", api.Int(0, replay.MaxTrace), "Instructions, of all warriors together.").Default(10)
	return []api.Function{{
		Name: "trace", Doc: "Runs some instructions, and returns a table of them: where each operand led, what changed, and where the process went.",
		Params: api.Params{n},
		Run: api.Method(func(d *debugger, c *api.Call) (*render.Trace, error) {
			var accounts []replay.Account
			err := d.move(func() (err error) {
				accounts, err = d.Trace(c.Context, n.From(c))
				return err
			})
			return render.NewTrace(d.Setup, accounts), err
		}),
	}, {
		Name: "history", Doc: "Returns the same table as `trace` for the instructions that led here, without moving.",
		Params: api.Params{n},
		Run: api.Method(func(d *debugger, c *api.Call) (*render.Trace, error) {
			accounts, err := d.History(c.Context, n.From(c))
			return render.NewTrace(d.Setup, accounts), err
		}),
	}, {
		Name: "snapshot", Doc: "Returns the core as it is now.",
		Run: api.Method(func(d *debugger, _ *api.Call) (*replay.Snapshot, error) { return d.Snapshot(), nil }),
	}, {
		Name: "explain", Doc: "Says what has become of each warrior so far.",
		Run: api.Method(func(d *debugger, c *api.Call) (*replay.Explanation, error) {
			return d.Explain(c.Context)
		}),
	}}
}
