package watching

import (
	"io"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/bindings/tables"
)

func (w *watching) profileSection() api.Section {
	warrior := api.Arg("warrior", game.WarriorType(), "It runs alone, until it dies or the cycles end.")
	return api.Section{
		Title: "Profiles",
		Functions: []api.Function{{
			Name: "profile", Doc: "Shows a warrior alone: where its time goes, what it covers and how fast, and when it hits itself.",
			Example: `profile(classics.dwarf)`,
			Params:  api.Params{warrior, w.session.Rules, w.pspace},
			Run: api.Returns(func(c *api.Call) (*replay.Profile, error) {
				setup, err := w.load(c, warrior.From(c))
				if err != nil {
					return nil, err
				}
				setup.Placement.At = []int{0}
				return replay.NewProfile(c.Context, setup)
			}),
		}},
		Classes: []api.AnyClass{profileClass()},
	}
}

// A profiledLine is a line of source as scripts see it.
type profiledLine struct {
	Line     int
	Source   string
	Executed int
}

func profiledLines(p *replay.Profile) []profiledLine {
	lines := make([]profiledLine, len(p.Lines))
	for i, line := range p.Lines {
		lines[i] = profiledLine{line.Number, line.Text, line.Executed}
	}
	return lines
}

func profileClass() api.Class[*replay.Profile] {
	return api.Class[*replay.Profile]{
		Name: "Profile", Doc: "What a warrior does alone. `save` writes its lines as .csv, and its picture as .png or .svg.",
		Fields: []api.Member{
			api.Field("name", "The warrior's.", func(p *replay.Profile) string { return p.Name(0) }),
			api.Field("lines", "Each source line that has an instruction, with how often it was `executed`, copies included.", profiledLines),
			api.Field("selfHit", "The first cycle in which it puts a different instruction over one of its own that has run, or whose turn comes later; or null.",
				func(p *replay.Profile) *int {
					if p.SelfHit == nil {
						return nil
					}
					return &p.SelfHit.Cycle
				}),
			api.Field("death", "The cycle in which it dies, or null.",
				func(p *replay.Profile) *int { return nullIfZero(p.Fate.Cycle) }),
			api.Field("cycles", "How long it ran.", func(p *replay.Profile) int { return p.Result.Cycles }),
			api.Field("fate", "Why it died or what it was doing at the end, as in an explanation.",
				func(p *replay.Profile) fate { return newFate(p.Fate) }),
			api.Field("bombed", "The distinct cells that it wrote, apart from changing numbers in its own code.",
				func(p *replay.Profile) int { return p.Covered().Bombed }),
			api.Field("scanned", "The distinct cells outside its own code that it tested with a comparison, JMZ or JMN.",
				func(p *replay.Profile) int { return p.Covered().Scanned }),
			api.Field("gap", "The longest row of cells that it neither bombed nor scanned.",
				func(p *replay.Profile) int { return p.Covered().Gap }),
			api.Field("coverage", "Those three as they develop: after each cycle at first, and less often later.",
				func(p *replay.Profile) []replay.Coverage { return p.Coverage }),
			api.Field("stats", "As for a battle.", func(p *replay.Profile) mars.Stats { return p.Stats }),
			api.Field("rules", "The rules that were used.", func(p *replay.Profile) mars.Config { return p.Rules }),
		},
		Methods: []api.Function{{
			Name: "plot", Doc: "Draws the coverage on its own.",
			Run: api.Method(func(p *replay.Profile, _ *api.Call) (*tables.Plot, error) {
				return &tables.Plot{Chart: render.ProfileChart(p)}, nil
			}),
		}},
		Show:  func(p *replay.Profile, _ *api.Call) (display.Bundle, error) { return render.Profile(p), nil },
		Text:  render.ProfileText,
		Brief: func(p *replay.Profile) string { return "[Profile: " + p.Outcome() + "]" },
		Save: map[string]func(*replay.Profile, *api.Call, io.Writer) error{
			".csv": api.Writing(func(p *replay.Profile) []byte { return render.ProfileTable(p).CSV() }),
			".png": api.Writing(func(p *replay.Profile) []byte { return chart.PNG(render.ProfileChart(p)) }),
			".svg": api.Writing(func(p *replay.Profile) []byte { return chart.SVG(render.ProfileChart(p)) }),
		},
	}
}
