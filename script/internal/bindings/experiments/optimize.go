package experiments

import (
	"cmp"
	"fmt"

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
		Params:  api.Params{warrior, spans, e.opponents, candidates, e.checkpoint, rounds, e.session.Rules, e.session.Seed},
		Run: resumable(e, func(c *api.Call) (*report.Optimum, error) {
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
