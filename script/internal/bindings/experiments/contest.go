package experiments

import (
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
)

// defaultHillSize is that of the classic hills.
const defaultHillSize = 20

func (e *experiments) contestSection() api.Section {
	warriors := api.Rest("warriors", game.WarriorsType(), "An array of them, or one after another.")
	format := api.Option("format", api.OneOf("round-robin", "groups"),
		"`\"groups\"` is the format of 1986: two groups, the best four of each meet, and the best three of those play the final.").Default("round-robin")
	size := api.Option("size", api.Int(1, contest.MaxEntrants), "How many places there are. Without it, 20, or as many as there are warriors if that is more. If there are fewer places, the best of their round robin stay.")
	return api.Section{
		Title: "Tournaments and hills",
		Functions: []api.Function{{
			Name:    "tournament",
			Doc:     "Ranks warriors by having each play every other. A pair plays just what `match` would with the same options. Stop leaves the pairs that were finished in the variable `bestSoFar`.",
			Example: `tournament([classics.imp, classics.dwarf, classics.stone], {rounds: 20})`,
			Params:  e.playing(warriors, format, e.checkpoint),
			Run: resumable(e, func(c *api.Call) (*report.Tournament, error) {
				return e.tournament(c, slices.Concat(warriors.From(c)...), format.From(c))
			}),
		}, {
			Name:    "hill",
			Doc:     "Sets up King of the Hill: a round robin of limited size, which a challenger enters by pushing the weakest off.",
			Example: "const koth = hill([classics.imp, classics.dwarf], {size: 2, rounds: 20})\nkoth.challenge(classics.stone)",
			Params:  e.playing(warriors, size, e.checkpoint),
			Run: resumable(e, func(c *api.Call) (*report.Hill, error) {
				return e.hill(c, slices.Concat(warriors.From(c)...), size.From(c))
			}),
		}},
		Classes: []api.AnyClass{tournamentClass(), e.hillClass(), challengeClass()},
	}
}

func (e *experiments) tournament(c *api.Call, sources []redcode.Source, format string) (*report.Tournament, error) {
	j, err := e.begin(c, "tournament", e.rounds.From(c), sources...)
	if err != nil {
		return nil, err
	}
	entrants, err := j.admit(sources, 2)
	if err != nil {
		return nil, err
	}
	hold := contest.RoundRobin
	if format == "groups" {
		hold = contest.Groups
	}
	play, err := hold(c.Context, arena.Programs(entrants.playing()), j.options())
	result := &report.Tournament{
		Setup: j.Setup, Warriors: entrants.given, Entrants: entrants.indexes, Errors: entrants.refused, Play: play,
	}
	if err != nil {
		j.keepFinishedPairs(result)
	}
	return result, err
}

func tournamentClass() api.Class[*report.Tournament] {
	return playedClass(api.Class[*report.Tournament]{
		Name: "Tournament", Doc: "The result of `tournament`.",
		Fields: []api.Member{
			api.Field("standings", "Best first. A score is points per 100 rounds, and `index` is the warrior's in the array given. In groups, each has the record of the last stage it reached.", (*report.Tournament).Standings),
			api.Field("names", "The warriors' names, told apart, in the order given.",
				func(t *report.Tournament) []string { return redcode.Names(t.Warriors...) }),
			api.Field("matrix", "`matrix[i][j]` is the score of warrior i against warrior j, in the order given; `null` if they did not meet.",
				func(t *report.Tournament) api.List[[]*float64] {
					return api.List[[]*float64]{Len: len(t.Warriors), At: t.Scores}
				}),
			api.Field("pairs", "A row for each pair that met: the record of `name` against `opponent`, who came later in the order given.",
				func(t *report.Tournament) api.List[report.Pair] {
					n, at := t.Pairs()
					return api.List[report.Pair]{Len: n, At: at}
				}).Unlisted(),
			api.Field("stages", "The standings of each group and later stage.", (*report.Tournament).Stages),
			api.Field("errors", errorsDoc, func(t *report.Tournament) []report.Refusal { return t.Errors }),
		},
	})
}

func (e *experiments) hill(c *api.Call, sources []redcode.Source, size int) (*report.Hill, error) {
	j, err := e.begin(c, "hill", e.rounds.From(c), sources...)
	if err != nil {
		return nil, err
	}
	entrants, err := j.admit(sources, 0)
	if err != nil {
		return nil, err
	}
	if size == 0 {
		size = max(defaultHillSize, len(entrants.indexes))
	}
	play, err := contest.NewHill(c.Context, entrants.playing(), size, j.options())
	if err == nil && j.file != nil {
		err = play.Restore(c.Context, j.file, progressOf(c, j.label))
	}
	return &report.Hill{Setup: j.Setup, Play: play, Errors: entrants.refused}, err
}

func (e *experiments) hillClass() api.Class[*report.Hill] {
	challenger := api.Arg("warrior", game.WarriorType(), "The challenger.")
	return playedClass(api.Class[*report.Hill]{
		Name: "Hill", Doc: "The result of `hill`. It changes as challengers get on.", Live: true,
		Fields: []api.Member{
			api.Field("standings", "Best first. `age` counts the challengers that have got on since the warrior did.", (*report.Hill).Standings),
			api.Field("size", "How many places there are.", func(h *report.Hill) int { return h.Play.Size }),
			api.Field("errors", errorsDoc, func(h *report.Hill) []report.Refusal { return h.Errors }),
		},
		Methods: []api.Function{{
			Name: "challenge", Doc: "Plays a warrior against each member, and lets it on if it is not the weakest. No other pair plays again.",
			Params: api.Params{challenger},
			Run: api.Method(func(h *report.Hill, c *api.Call) (*report.Challenge, error) {
				return using(e, c, h.Play.Checkpoint(), func(c *api.Call) (*report.Challenge, error) {
					return e.challenge(c, h, challenger.From(c))
				})
			}),
		}},
	})
}

func (e *experiments) challenge(c *api.Call, h *report.Hill, source redcode.Source) (*report.Challenge, error) {
	j := &job{experiments: e, Setup: h.Setup, call: c, label: "challenge"}
	entrants, err := j.admit([]redcode.Source{source}, 0)
	if err != nil {
		return nil, err
	}
	challenge := &report.Challenge{Setup: h.Setup}
	if len(entrants.refused) > 0 {
		challenge.Play = contest.Challenge{Label: entrants.refused[0].Name, Rank: h.Play.Size + 1}
		challenge.Error = &entrants.refused[0].Message
		c.Host.Warn(challenge.Title()) // In a loop, nothing else would show it.
	} else {
		challenge.Play, err = h.Play.Challenge(c.Context, entrants.given[0], progressOf(c, j.label))
	}
	challenge.Standings = h.StandingsNow()
	return challenge, err
}

func challengeClass() api.Class[*report.Challenge] {
	return playedClass(api.Class[*report.Challenge]{
		Name: "Challenge", Doc: "The result of a hill's `challenge`.",
		Fields: []api.Member{
			api.Field("name", "The challenger's.", func(c *report.Challenge) string { return c.Play.Label }),
			api.Field("entered", "Whether it got on the hill.", func(c *report.Challenge) bool { return c.Play.Entered }),
			api.Field("rank", "Its place, from 1; one past the size if it did not get on.",
				func(c *report.Challenge) int { return c.Play.Rank }),
			api.Field("score", "Its points per 100 rounds against all who were on the hill.",
				func(c *report.Challenge) float64 { return c.Play.Record.Score() }),
			api.Field("pushedOff", "The warrior that it replaced, or `null`.", func(c *report.Challenge) *redcode.Warrior {
				if c.Play.PushedOff == nil {
					return nil
				}
				return c.Play.PushedOff.Warrior
			}).Typed("Warrior | null"),
			api.Field("error", "Why a warrior from a file could not play under the hill's rules, or `null`.",
				func(c *report.Challenge) *string { return c.Error }),
			api.Field("standings", "The hill just after the challenge.",
				func(c *report.Challenge) []report.Member { return c.Standings() }),
		},
	})
}
