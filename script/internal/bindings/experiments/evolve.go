package experiments

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
)

func (e *experiments) evolveFunction() api.Function {
	var (
		opponents   = api.Option("opponents", game.WarriorsType(), "Those to score against. Needed unless `from` has them.")
		generations = api.Option("generations", api.Int(1, evolve.MaxGenerations),
			"Without it, as many as take well under a minute.")
		population = api.Option("population", api.Int(2, evolve.MaxPopulation), "How many warriors are kept. Without it, 40, or as in `from`.")
		start      = api.Option("start", game.WarriorsType(), "Warriors to breed from, in place of random ones.")
		from       = api.Option("from", api.Instance[*report.Evolution]("Evolution"), "An earlier result to go on from. Its rules and opponents are the defaults.")
		rounds     = api.Option("rounds", roundsType(), "That a member plays against each opponent. Without it, every placement in a core as small as `nano`, else about 120 in all.")
	)
	return api.Function{
		Name:    "evolve",
		Doc:     "Breeds a warrior that scores well against some opponents, by mutation and crossover. Stop leaves the result so far in the variable `bestSoFar`.",
		Example: `evolve({opponents: [classics.imp, classics.dwarf], rules: "nano", generations: 3, population: 20})`,
		Params: api.Params{
			opponents, generations, population, start, from, e.checkpoint, rounds, e.session.Rules, e.session.Seed,
		},
		Run: resumable(e, func(c *api.Call) (*report.Evolution, error) {
			sources, earlier := opponents.From(c), from.From(c)
			if sources == nil && earlier != nil {
				sources = earlier.Opponents
			}
			if len(sources) == 0 {
				return nil, errors.New(`evolve needs opponents, as in evolve({opponents: [classics.dwarf], rules: "nano"})`)
			}
			entrants := slices.Concat(sources, start.From(c))
			named := e.rulesAreNamed(c, entrants...)
			if earlier != nil {
				entrants = []redcode.Source{{Rules: earlier.Rules}} // It goes on under its own rules.
				named = e.rulesAreNamed(c, earlier.Play.Best.Source)
			}
			j, err := e.begin(c, "evolve", rounds.From(c), entrants...)
			if err != nil {
				return nil, err
			}
			options := evolve.Options{Generations: generations.From(c), Population: population.From(c)}
			if earlier != nil {
				options.From = earlier.Play
			}
			return j.evolve(sources, start.From(c), options, named)
		}),
	}
}

func (j *job) evolve(
	opponents, start []redcode.Source, options evolve.Options, namedRules bool,
) (*report.Evolution, error) {
	options.Options = j.options()
	options.Runner, options.Checkpoint = j.runner, j.file // The evolver chooses which rounds the file keeps.
	j.Rounds = cmp.Or(j.Rounds, defaultRounds)            // The evolver chooses only after the opponents are assembled.
	warriors, err := j.duellists(slices.Concat(opponents, start)...)
	if err != nil {
		return nil, err
	}
	programs := arena.Programs(warriors)
	options.Start = programs[len(opponents):]
	play, err := evolve.Evolve(j.call.Context, programs[:len(opponents)], options)
	if play == nil {
		return nil, err
	}
	if namedRules {
		play.Best.Source.Rules = j.Rules
	}
	j.Rounds = play.Options.Rounds
	result := &report.Evolution{Setup: j.Setup, Opponents: opponents, Play: play}
	j.keepIfStopped(result, " To go on, run evolve({from: "+bestSoFar+"}).")
	return result, err
}

func (e *experiments) mutateFunction() api.Function {
	warrior := api.Arg("warrior", game.WarriorType(), "The parent.")
	return api.Function{
		Name:    "mutate",
		Doc:     "Returns one child of a warrior, changed as `evolve` would change it: in a field, a mode or an opcode, or by a line more or less.",
		Example: `mutate(classics.dwarf, {rules: "tiny"})`,
		Params:  api.Params{warrior, e.session.Rules, e.session.Seed},
		Run: api.Returns(func(c *api.Call) (*redcode.Warrior, error) {
			j, parents, err := e.beginDuels(c, "mutate", defaultRounds, warrior.From(c))
			if err != nil {
				return nil, err
			}
			child, err := evolve.Mutate(parents[0], j.Rules, j.Seed)
			if err == nil && e.rulesAreNamed(c, warrior.From(c)) {
				child.Source.Rules = j.Rules
			}
			return child, err
		}),
	}
}

func evolutionClass() api.Class[*report.Evolution] {
	return playedClass(api.Class[*report.Evolution]{
		Name: "Evolution", Doc: "The result of `evolve`.",
		Fields: []api.Member{
			api.Field("best", "The best warrior.", func(e *report.Evolution) *redcode.Warrior { return e.Play.Best }),
			api.Field("score", "Its score against the opponents, measured afresh.",
				func(e *report.Evolution) float64 { return e.Play.Score }),
			api.Field("interval", "The 95% `[low, high]` of the score; `null` with P-space, or if the search was stopped and the score is the search's own.",
				func(e *report.Evolution) *report.Interval { return report.FreshInterval(e.Play.Fresh) }),
			api.CostlyField("population", "The warriors that were alive at the end, best first by the search's own scores.",
				func(e *report.Evolution, ctx context.Context) ([]*redcode.Warrior, error) {
					return e.Play.Warriors(ctx)
				}),
			api.Field("history", "The best and mean score of each generation, and its number of different sequences of opcodes.", (*report.Evolution).History),
		},
	})
}
