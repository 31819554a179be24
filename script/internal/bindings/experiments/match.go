package experiments

import (
	"errors"
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/bindings/tables"
	"github.com/corebook/corebook/script/internal/bindings/watching"
)

func (e *experiments) matchSection() api.Section {
	warriors := api.Rest("warriors", game.WarriorsType(), "Two for a duel, or more for a melee. An array of them will do.")
	stats := api.Option("stats", api.Bool(), "Also count what each warrior does, for the result's `stats`.").Default(false)
	return api.Section{
		Title: "Matches",
		Functions: []api.Function{{
			Name:    "match",
			Doc:     "Plays many rounds between the same warriors, and counts how they end. Each round has a new placement, and the first move rotates.",
			Example: `match(classics.gnom, classics.knirps, {rounds: 200})`,
			Params:  e.playing(warriors, e.matches, stats, e.checkpoint),
			Run: resumable(e, func(c *api.Call) (*report.Match, error) {
				m, err := e.match(c, slices.Concat(warriors.From(c)...))
				if err == nil && stats.From(c) {
					m.Stats, err = m.Play.Stats(c.Context, progressOf(c, "stats"))
				}
				return m, err
			}),
		}},
		Classes: []api.AnyClass{e.matchClass()},
	}
}

func (e *experiments) match(c *api.Call, sources []redcode.Source) (*report.Match, error) {
	switch {
	case len(sources) < 2 || len(sources) > mars.MaxWarriors:
		return nil, fmt.Errorf("a match needs from 2 to %d warriors, not %d", mars.MaxWarriors, len(sources))
	case len(sources) > 2 && e.rounds.From(c) == arena.All:
		return nil, errors.New(`rounds: "all" is for duels: a melee has too many placements`)
	}
	j, err := e.begin(c, "match", e.rounds.From(c), sources...)
	if err != nil {
		return nil, err
	}
	warriors, err := e.session.Assemble(j.Rules, sources, len(sources), j.nominalRounds())
	if err != nil {
		return nil, err
	}
	j.Matches = e.matches.From(c)
	play, err := arena.PlayMatches(c.Context, arena.Programs(warriors), j.Matches, j.options())
	return &report.Match{Setup: j.Setup, Warriors: warriors, Play: play}, err
}

// An outcome is one round of a match. At is a number for a duel, and an array for a melee.
type outcome struct {
	At     any
	First  int
	Winner *int
	Cycles int
}

func outcomes(m *report.Match) api.List[outcome] {
	return api.List[outcome]{Len: m.Play.Rounds, At: func(round int) outcome {
		placement, result := m.Play.Placement(round), m.Play.Outcomes.At(round)
		o := outcome{At: placement.At[1], First: placement.First, Winner: watching.WinnerOf(result), Cycles: result.Cycles}
		if len(placement.At) > 2 {
			o.At = placement.At[1:]
		}
		return o
	}}
}

// perWarrior makes a field that is an array with an element for each warrior.
func perWarrior[V any](get func(*report.Match, int) V) func(*report.Match) api.List[V] {
	return func(m *report.Match) api.List[V] {
		return api.List[V]{Len: len(m.Warriors), At: func(i int) V { return get(m, i) }}
	}
}

func (e *experiments) matchClass() api.Class[*report.Match] {
	round := api.Arg("round", api.Natural(), "An index into `outcomes`.")
	kind := api.Arg("kind", api.OneOf(report.MatchPlots()...), "Without it, `\"convergence\"`, or `\"placement\"` if every placement was played.").Optional()
	return playedClass(api.Class[*report.Match]{
		Name: "Match", Doc: "The result of `match`. Its arrays follow the order of the warriors.",
		Fields: []api.Member{
			api.Field("names", "The warriors' names, told apart.",
				func(m *report.Match) []string { return redcode.Names(m.Warriors...) }),
			api.Field("wins", "Rounds in which each warrior alone survived.",
				perWarrior(func(m *report.Match, i int) int { return m.Play.Wins(i) })),
			api.Field("ties", "Rounds that nobody won.", func(m *report.Match) int { return m.Play.Ties() }),
			api.Field("rounds", "How many were played, in all the matches.", func(m *report.Match) int { return m.Play.Rounds }),
			api.Field("scores", "Points per 100 rounds. In a duel a win is 3 and a tie 1; in a melee of W, each of S survivors gets (W×W−1)/S.",
				perWarrior((*report.Match).Score)),
			api.Field("points", "Points in all, as pMARS counts them.",
				perWarrior(func(m *report.Match, i int) int { return m.Play.Points(i) })),
			api.Field("intervals", "The 95% `[low, high]` of each win rate, from 0 to 1."+noInterval,
				perWarrior((*report.Match).Interval)),
			api.Field("outcomes", "Each round: the second warrior's address (in a melee, an array from the second on), who moved first, who won (`null` for a tie), and its length.", outcomes).
				Typed("{at: number | number[]; first: number; winner: number | null; cycles: number}[]"),
			statsField(),
		},
		Methods: []api.Function{explainMethod(), {
			Name: "replay", Doc: "Plays one round again as a battle, with P-space as it then was.",
			Example: `match(classics.gnom, classics.knirps).replay(0).cycles`,
			Params:  api.Params{round},
			Run: api.Method(func(m *report.Match, c *api.Call) (*replay.Battle, error) {
				placement, pspace, err := m.Play.Replay(c.Context, round.From(c))
				if err != nil {
					return nil, err
				}
				return replay.New(c.Context, replay.Setup{
					Rules: m.Rules, Warriors: m.Warriors, Placement: placement, PSpace: pspace, Progress: watching.Progress(c),
				})
			}),
		}, {
			Name: "plot", Doc: "Draws how the rates settle, the outcome by placement, how long the rounds lasted, or the bar of shares.",
			Example: `match(classics.gnom, classics.knirps, {rounds: 400}).plot("placement")`,
			Params:  api.Params{kind},
			Run: api.Method(func(m *report.Match, c *api.Call) (*tables.Plot, error) {
				plot, err := m.PlotOf(kind.From(c))
				return &tables.Plot{Chart: plot}, err
			}),
		}},
	})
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
