package experiments

import (
	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// progressOf shows how far a second look at the rounds of a match has come.
func progressOf(c *api.Call, label string) func(arena.Progress) {
	return func(p arena.Progress) { c.Progress(display.Progress{Label: label, Done: p.Done, Total: p.Total}) }
}

func statsField() api.Member {
	return api.Field("stats", "For each warrior, the `stats` of a battle as means over the rounds; null without the option `stats`.",
		func(m *report.Match) *[]arena.MeanStats {
			if m.Stats == nil {
				return nil
			}
			return &m.Stats
		}).Unlisted()
}

func explainMethod() api.Function {
	return api.Function{
		Name: "explain", Doc: "Says how each warrior tends to die, and marks on its source the lines where it is hit.",
		Example: `match(classics.stone, classics.scanner, {rounds: 20}).explain()`,
		Run: api.Method(func(m *report.Match, c *api.Call) (*replay.MatchExplanation, error) {
			return replay.ExplainMatch(c.Context, m.Play, m.Warriors, progressOf(c, "explain"))
		}),
	}
}
