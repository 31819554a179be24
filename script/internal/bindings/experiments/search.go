package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/bindings/tables"
	"github.com/dop251/goja"
)

// bestSoFar is the variable in which a search that is stopped leaves its result.
const bestSoFar = "bestSoFar"

func (e *experiments) searchSection() api.Section {
	return api.Section{
		Title:     "Optimising and evolving",
		Functions: []api.Function{e.optimizeFunction(), e.evolveFunction()},
		Classes:   []api.AnyClass{optimumClass(), evolutionClass()},
	}
}

// keepIfStopped shows the result of a search that was stopped, and puts it where the user can get it.
func (j *job) keepIfStopped(result report.Result, advice string) {
	if j.call.Context.Err() == nil {
		return
	}
	j.call.Host.Define(bestSoFar, j.call.Value(result))
	j.call.Out.Print(display.Stderr, fmt.Sprintf("%s was stopped. Its result is in the variable %s, and the warrior is %[2]s.best.%s\n", j.label, bestSoFar, advice))
	// A script ends here, so the warrior must be on the screen. Stop does not wait for a picture.
	j.call.Out.Display("", display.Bundle{Text: report.Text(result)})
}

func spanType() api.Type[[2]int] {
	ends := api.ListOf(api.AnyInt())
	return api.Type[[2]int]{Name: "[number, number]", Read: func(c *api.Call, v goja.Value) ([2]int, error) {
		span, err := ends.Read(c, v)
		if err != nil {
			return [2]int{}, api.Expected("[from, to], two whole numbers", v)
		}
		if len(span) != 2 {
			return [2]int{}, fmt.Errorf("a range is [from, to], not %s; to try a list of values, use sweep", text.Plural(len(span), "number"))
		}
		return [2]int(span), nil
	}}
}

func (e *experiments) optimizeFunction() api.Function {
	warrior := api.Arg("warrior", game.WarriorType(), "One with EQU constants.")
	spans := api.Arg("ranges", api.ObjectOf(spanType()), "For each constant, `[from, to]` with both ends included.")
	rounds := api.Option("rounds", roundsType(), "Against each opponent, when the winner is measured. Without it, about 2,000 in all.")
	candidates := api.Option("candidates", api.Int(1, evolve.MaxCandidates), "The most sets of values to try.").
		Default(evolve.DefaultCandidates)
	return api.Function{
		Name: "optimize",
		Doc: "Searches for the EQU values with which a warrior scores best. Poor candidates are dropped early, and the winner is measured on fresh placements. " +
			"Stop leaves the result so far in the variable `bestSoFar`.",
		Example: "const bomber = `step EQU 4\nADD #step, 3\nMOV 2, @2\nJMP -2\nDAT #0, #0`\noptimize(bomber, {step: [1, 40]}, classics.dwarf, {rules: \"tiny\"})",
		Params:  api.Params{warrior, spans, e.opponents, candidates, rounds, e.session.Rules, e.session.Seed},
		Run: api.Returns(func(c *api.Call) (*report.Optimum, error) {
			opponents := e.opponents.From(c)
			rounds := cmp.Or(rounds.From(c), evolve.MeasuringRounds(len(opponents)))
			j, err := e.begin(c, "optimize", rounds, append(opponents, warrior.From(c))...)
			if err != nil {
				return nil, err
			}
			return j.optimize(warrior.From(c), spans.From(c), candidates.From(c))
		}),
	}
}

func (j *job) optimize(source redcode.Source, spans []api.Pair[[2]int], candidates int) (*report.Optimum, error) {
	opponents, err := j.duellists(j.opponents.From(j.call)...)
	if err != nil {
		return nil, err
	}
	result := &report.Optimum{Setup: j.Setup}
	var parameters []evolve.Parameter
	for _, span := range spans {
		result.Parameters = append(result.Parameters, span.Key)
		parameters = append(parameters, evolve.Parameter{Name: span.Key, From: span.Value[0], To: span.Value[1]})
	}
	options := evolve.OptimizeOptions{Options: j.options(), Candidates: candidates}
	result.Play, err = evolve.Optimize(j.call.Context, source, parameters, arena.Programs(opponents), options)
	if result.Play != nil {
		j.keepIfStopped(result, "")
	}
	return result, err
}

func optimumClass() api.Class[*report.Optimum] {
	return playedClass(api.Class[*report.Optimum]{
		Name: "Optimum", Doc: "The result of `optimize`.",
		Fields: []api.Member{
			api.Field("best", "The warrior with the best values.",
				func(o *report.Optimum) *redcode.Warrior { return o.Play.Best }),
			api.Field("values", "Those values, by name.", func(o *report.Optimum) map[string]int { return o.Play.Values }),
			api.Field("score", "Its score on placements that had no part in choosing it.",
				func(o *report.Optimum) float64 { return o.Play.Score }),
			api.Field("interval", "The 95% `[low, high]` of the score; `null` if the search was stopped, and the score is the search's own.",
				func(o *report.Optimum) *report.Interval { return report.FreshInterval(o.Play.Fresh) }),
			api.Field("rows", "Each candidate's values, with its score and rounds in the search. Those that lasted longest come first.",
				func(o *report.Optimum) api.List[api.Object] { return tables.Rows(o.Data()) }).Typed("Record<string, number>[]"),
		},
	})
}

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
		Params:  api.Params{opponents, generations, population, start, from, rounds, e.session.Rules, e.session.Seed},
		Run: api.Returns(func(c *api.Call) (*report.Evolution, error) {
			sources, earlier := opponents.From(c), from.From(c)
			if sources == nil && earlier != nil {
				sources = earlier.Opponents
			}
			if len(sources) == 0 {
				return nil, errors.New(`evolve needs opponents, as in evolve({opponents: [classics.dwarf], rules: "nano"})`)
			}
			entrants := slices.Concat(sources, start.From(c))
			if earlier != nil {
				entrants = []redcode.Source{{Rules: earlier.Rules}} // It goes on under its own rules.
			}
			j, err := e.begin(c, "evolve", rounds.From(c), entrants...)
			if err != nil {
				return nil, err
			}
			options := evolve.Options{Generations: generations.From(c), Population: population.From(c)}
			if earlier != nil {
				options.From = earlier.Play
			}
			return j.evolve(sources, start.From(c), options)
		}),
	}
}

func (j *job) evolve(opponents, start []redcode.Source, options evolve.Options) (*report.Evolution, error) {
	options.Options = j.options()
	j.Rounds = cmp.Or(j.Rounds, defaultRounds) // The evolver chooses only after the opponents are assembled.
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
	j.Rounds = play.Options.Rounds
	result := &report.Evolution{Setup: j.Setup, Opponents: opponents, Play: play}
	j.keepIfStopped(result, " To go on, run evolve({from: "+bestSoFar+"}).")
	return result, err
}

func evolutionClass() api.Class[*report.Evolution] {
	return playedClass(api.Class[*report.Evolution]{
		Name: "Evolution", Doc: "The result of `evolve`.",
		Fields: []api.Member{
			api.Field("best", "The best warrior.", func(e *report.Evolution) *redcode.Warrior { return e.Play.Best }),
			api.Field("score", "Its score against the opponents, measured afresh.",
				func(e *report.Evolution) float64 { return e.Play.Score }),
			api.Field("interval", "The 95% `[low, high]` of the score; `null` if the search was stopped, and the score is the search's own.",
				func(e *report.Evolution) *report.Interval { return report.FreshInterval(e.Play.Fresh) }),
			api.Field("history", "The best and mean score of each generation, and its number of different sequences of opcodes.", (*report.Evolution).History),
		},
	})
}
