// Package watching binds what looks into one round: battles, snapshots and the debugger.
package watching

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
)

// watching holds the parameters that set up a round.
type watching struct {
	session  *game.Session
	warriors *api.Param[[][]redcode.Source]
	at       *api.Param[[]int]
	first    *api.Param[int]
	pspace   *api.Param[[][]int]
}

// Sections are the API of battles, of the debugger and of profiles.
func Sections(session *game.Session) []api.Section {
	w := &watching{
		session:  session,
		warriors: api.Rest("warriors", game.WarriorsType(), "One to watch it alone, two for a duel, or more for a melee; an array stands for its warriors."),
		at:       api.Option("at", api.OneOrMore(api.Natural()), "The second warrior's address, or an array of those from the second on; the first is at 0. Without it, they are drawn from the seed."),
		first:    api.Option("first", api.Natural(), "The index of the warrior that moves first.").Default(0),
		pspace:   api.Option("pspace", api.ListOf(api.ListOf(api.AnyInt())), "For each warrior, the first cells of its P-space at the start."),
	}
	return []api.Section{w.battleSection(), w.debugSection(), w.profileSection()}
}

func (w *watching) roundParams() api.Params {
	return api.Params{w.warriors, w.session.Rules, w.at, w.first, w.session.Seed, w.pspace}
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
	setup, err = w.load(c, sources...)
	if err != nil {
		return setup, err
	}
	err = w.place(c, &setup)
	setup.Placement.First = first
	return setup, err
}

// load reads all of a round but where its warriors go.
func (w *watching) load(c *api.Call, sources ...redcode.Source) (setup replay.Setup, err error) {
	setup.Progress = Progress(c)
	setup.Rules, err = w.session.RulesFor(c, sources...)
	if err != nil {
		return setup, err
	}
	setup.Warriors, err = w.session.Assemble(setup.Rules, sources, len(sources), 1)
	if err != nil {
		return setup, err
	}
	err = w.fillPSpace(c, &setup)
	return setup, err
}

func (w *watching) place(c *api.Call, setup *replay.Setup) error {
	at, given := w.at.Given(c)
	if !given && len(setup.Warriors) > 1 {
		setup.Seed = new(w.session.SeedFor(c))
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

// Progress shows how far a replay has come, in whichever cell it runs.
func Progress(c *api.Call) func(arena.Progress) {
	binder := c.Binder
	return func(p arena.Progress) {
		binder.Progress(display.Progress{Label: "Replaying cycles", Done: p.Done, Total: p.Total})
	}
}
