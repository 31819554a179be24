package script

import (
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// watching binds the functions that look into one round.
type watching struct {
	*Host
	warriors *api.Param[[][]redcode.Source]
	at       *api.Param[[]int]
	first    *api.Param[int]
	pspace   *api.Param[[][]int]
}

func (h *Host) watchingAPI() []api.Section {
	w := &watching{
		Host:     h,
		warriors: api.Rest("warriors", h.warriorsType(), "One to watch it alone, two for a duel, or more for a melee; an array stands for its warriors."),
		at:       api.Option("at", api.OneOrMore(api.Int(0, api.MaxInt)), "The second warrior's address, or an array of those from the second on; the first is at 0. Without it, they are drawn from the seed."),
		first:    api.Option("first", api.Int(0, api.MaxInt), "The index of the warrior that moves first.").Default(0),
		pspace:   api.Option("pspace", api.ListOf(api.ListOf(anyInt())), "For each warrior, the first cells of its P-space at the start."),
	}
	return []api.Section{w.battleAPI(), w.debugAPI()}
}

func anyInt() api.Type[int] { return api.Int(-api.MaxInt, api.MaxInt) }

func (w *watching) roundParams() api.Params {
	return api.Params{w.warriors, w.rulesOption, w.at, w.first, w.seedOption, w.pspace}
}

// setup reads the round that a call asks for.
func (w *watching) setup(c *api.Call) (setup replay.Setup, err error) {
	sources, first := slices.Concat(w.warriors.From(c)...), w.first.From(c)
	switch n := len(sources); {
	case n < 1 || n > mars.MaxWarriors:
		return setup, fmt.Errorf("a round needs from 1 to %d warriors, not %d", mars.MaxWarriors, n)
	case first >= n:
		return setup, fmt.Errorf("first must be a warrior's index, from 0 to %d, not %d", n-1, first)
	}
	setup.Progress = w.replayProgress
	setup.Rules = w.rulesFor(c, sources...)
	if setup.Warriors, err = w.assembleAll(setup.Rules, sources, len(sources), 1); err != nil {
		return setup, err
	}
	if err := w.place(c, &setup); err != nil {
		return setup, err
	}
	setup.Placement.First = first
	return setup, w.fillPSpace(c, &setup)
}

func (w *watching) place(c *api.Call, setup *replay.Setup) error {
	at, given := w.at.Given(c)
	if !given && len(setup.Warriors) > 1 {
		setup.Seed = new(w.seed(c))
		placer, err := arena.NewPlacer(setup.Rules, arena.Programs(setup.Warriors), arena.Random(*setup.Seed))
		if err == nil {
			setup.Placement = placer.Place(0)
		}
		return err
	}
	if others := len(setup.Warriors) - 1; len(at) != others {
		return fmt.Errorf("at needs an address for each warrior but the first, which is at 0: %d, not %d", others, len(at))
	}
	for _, address := range at {
		if address >= setup.Rules.CoreSize {
			return fmt.Errorf("at: address %d is outside a core of %d", address, setup.Rules.CoreSize)
		}
	}
	setup.Placement.At = append([]int{0}, at...)
	return setup.CheckDistance()
}

func (w *watching) fillPSpace(c *api.Call, setup *replay.Setup) error {
	banks, given := w.pspace.Given(c)
	if !given {
		return nil
	}
	if len(banks) > len(setup.Warriors) {
		return fmt.Errorf("pspace has %d arrays, but needs at most one for each warrior: %d", len(banks), len(setup.Warriors))
	}
	setup.PSpace = mars.NewPSpace(setup.Rules, arena.Programs(setup.Warriors))
	for warrior, cells := range banks {
		if len(cells) > setup.Rules.PSpace {
			return fmt.Errorf("pspace: %d cells do not fit a P-space of %d", len(cells), setup.Rules.PSpace)
		}
		for index, value := range cells {
			setup.PSpace.Set(warrior, index, value)
		}
	}
	return nil
}

// snapshotAt replays a battle up to a cycle, or to its end.
func snapshotAt(c *api.Call, b *replay.Battle, cycle int) (*replay.Snapshot, error) {
	return replaying(c, min(cycle, b.Result.Cycles), func(ctx context.Context) (*replay.Snapshot, error) { return b.Snapshot(ctx, cycle) })
}

// someone turns replay.Nobody into null.
func someone(warrior int) *int {
	if warrior == replay.Nobody {
		return nil
	}
	return &warrior
}

// eachWarrior collects a value for every warrior of a round.
func eachWarrior[V any](setup *replay.Setup, get func(warrior int) V) []V {
	values := make([]V, len(setup.Warriors))
	for warrior := range values {
		values[warrior] = get(warrior)
	}
	return values
}

// replaying runs work, and then takes its progress bar away.
func replaying[T any](c *api.Call, _ int, work func(context.Context) (T, error)) (T, error) {
	defer c.Out.Progress(display.Progress{Label: "Replaying cycles", Done: 1, Total: 1})
	return work(c.Context)
}

func (h *Host) replayProgress(p arena.Progress) {
	h.out.Progress(display.Progress{Label: "Replaying cycles", Done: p.Done, Total: p.Total})
}
