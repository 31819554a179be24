package watching

import (
	"fmt"
	"io"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/tables"
)

// A stretch is a battle between two cycles that it reaches.
type stretch struct {
	battle   *replay.Battle
	from, to int
}

func stretchClass() api.Class[*stretch] {
	return api.Class[*stretch]{
		Name: "Player", Doc: "A stretch of a battle. `save` writes it as .html, .gif or .png.",
		Fields: []api.Member{
			api.Field("from", "The cycles complete at its start.", func(s *stretch) int { return s.from }),
			api.Field("to", "The cycles complete at its end.", func(s *stretch) int { return s.to }),
		},
		Show: (*stretch).player,
		Text: func(s *stretch) string { return fmt.Sprintf("%s, cycles %d to %d", s.battle.Title(), s.from, s.to) },
		Save: map[string]func(*stretch, *api.Call, io.Writer) error{".gif": (*stretch).saveGIF, ".png": (*stretch).savePNG},
	}
}

func (s *stretch) player(c *api.Call) (display.Bundle, error) {
	return render.Player(c.Context, s.battle, s.from, s.to)
}

func (s *stretch) saveGIF(c *api.Call, w io.Writer) error {
	start, err := s.battle.Snapshot(c.Context, s.from)
	if err != nil {
		return err
	}
	return render.Animate(c.Context, w, start, s.to)
}

func (s *stretch) savePNG(c *api.Call, w io.Writer) error {
	end, err := s.battle.Snapshot(c.Context, s.to)
	if err != nil {
		return err
	}
	_, err = w.Write(render.Snapshot(end).PNG)
	return err
}

// stretchOptions choose the cycles of a picture or a player.
type stretchOptions struct{ from, to *api.Param[int] }

func newStretchOptions() stretchOptions {
	return stretchOptions{
		api.Option("from", api.Natural(), "The cycle to start after.").Default(0),
		api.Option("to", api.Int(1, api.MaxInt), "The last cycle. Without it, or past the end, the end."),
	}
}

func (o stretchOptions) read(b *replay.Battle, c *api.Call) (*stretch, error) {
	s := &stretch{b, o.from.From(c), b.Result.Cycles}
	if s.from >= s.to {
		return nil, fmt.Errorf("from is %d, but the battle ends after %s", s.from, text.Plural(s.to, "cycle"))
	}
	if to, given := o.to.Given(c); given {
		s.to = min(s.to, to)
	}
	if s.from >= s.to {
		return nil, fmt.Errorf("from, %d, must be less than to, %d", s.from, s.to)
	}
	return s, nil
}

// start returns the moment at which the chosen stretch starts, and its last cycle.
func (o stretchOptions) start(b *replay.Battle, c *api.Call) (start *replay.Snapshot, to int, err error) {
	s, err := o.read(b, c)
	if err != nil {
		return nil, 0, err
	}
	start, err = b.Snapshot(c.Context, s.from)
	return start, s.to, err
}

func (o stretchOptions) methods() []api.Function {
	return []api.Function{o.plotMethod(), o.spaceTimeMethod(), {
		Name: "player", Doc: "Returns the player for some of the cycles. Of a battle too long to keep whole, this shows what its own player leaves out.",
		Example: `battle(classics.gnom, classics.knirps, {at: 4000}).player({from: 100, to: 200})`,
		Params:  api.Params{o.from, o.to}, Run: api.Method(o.read),
	}}
}

func (o stretchOptions) plotMethod() api.Function {
	kind := api.Option("kind", api.OneOf("processes", "territory"), "One of the two charts alone.")
	return api.Function{
		Name: "plot", Doc: "Charts each warrior's processes and territory over time. Territory is the cells that it was the last to write.",
		Example: `battle(classics.mice, classics.dwarf, {at: 4000}).plot()`,
		Params:  api.Params{kind, o.from, o.to},
		Run: api.Method(func(b *replay.Battle, c *api.Call) (*tables.Plot, error) {
			start, to, err := o.start(b, c)
			if err != nil {
				return nil, err
			}
			measures := []render.Measure{render.Processes, render.Territory}
			switch kind.From(c) {
			case "processes":
				measures = []render.Measure{render.Processes}
			case "territory":
				measures = []render.Measure{render.Territory}
			}
			history, err := render.History(c.Context, start, to, measures...)
			return &tables.Plot{Chart: history}, err
		}),
	}
}

func (o stretchOptions) spaceTimeMethod() api.Function {
	addresses := api.Option("addresses", api.ListOf(api.AnyInt()), "The first and the last address to show, such as `[-50, 200]`.")
	return api.Function{
		Name: "spacetime", Doc: "Draws the battle with address across and time down. An imp is a diagonal, and a bomber a comb.",
		Example: `battle(classics.dwarf, classics.imp, {at: 4000}).spacetime({to: 4000})`,
		Params:  api.Params{o.from, o.to, addresses},
		Run: api.Method(func(b *replay.Battle, c *api.Call) (display.Bundle, error) {
			cells := replay.Cells{Count: b.Rules.CoreSize}
			if ends, given := addresses.Given(c); len(ends) == 2 {
				cells = b.Cells(ends[0], ends[1])
			} else if given {
				return display.Bundle{}, fmt.Errorf("addresses must be two numbers, the first and the last, not %d", len(ends))
			}
			start, to, err := o.start(b, c)
			if err != nil {
				return display.Bundle{}, err
			}
			return render.SpaceTime(c.Context, start, to, cells)
		}),
	}
}
