package experiments

import (
	"cmp"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/tables"
)

// hillRounds is the length of a match on a hill. It bounds that of a P-space
// match in a search that was given none, as every candidate plays whole ones.
const hillRounds = 250

// A tuning is what a call of optimize asks for.
type tuning struct {
	warrior redcode.Source // as given, or else one that the function built
	space   searchSpace
	stages  []stage
	evolve.OptimizeOptions
}

type optimumResult struct {
	report.Optimum
	space searchSpace
}

func (e *experiments) optimizeFunction() api.Function {
	warrior := api.Arg("warrior", tunableType(),
		"One with EQU constants, or a function from an object of values to a warrior or its source text.")
	space := api.Arg("constants", api.ObjectOf(dimensionType()),
		"For each, `[from, to]`, `{from, to, step}` or `{oneOf: […]}`, with the ends included. For a function, `oneOf` may list anything.")
	where := api.Option("where", api.Func("(values: any) => unknown"),
		"Says whether to try a set of values. Those that it refuses, or that do not assemble, use none of `candidates`.")
	stages := api.Option("stages", api.ListOf(stageType()),
		"A candidate must score `min` in each before it plays the next, and after the last, the opponents.")
	candidates := api.Option("candidates", api.Int(1, evolve.MaxCandidates), "The most sets of values to try.").
		Default(evolve.DefaultCandidates)
	effort := api.Option("effort", effortType(), "Scales the rounds spent on the search.").Default(1)
	rounds := api.Option("rounds", roundsType(),
		"Of the real match against each opponent: that of `score`, and of every P-space match. Without it, about 2,000 in all, "+
			"and with P-space at most 250 each. With `\"all\"` the search goes on until no doubt is left.")
	return api.Function{
		Name: "optimize",
		Doc: "Searches for the values with which a warrior scores best. Rounds go to the candidates that may yet win, " +
			"and the winner is measured on fresh placements. Stop leaves the result so far in the variable `bestSoFar`.",
		Example: "const bomber = `step EQU 4\nADD #step, 3\nMOV 2, @2\nJMP -2\nDAT #0, #0`\noptimize(bomber, {step: [1, 40]}, classics.dwarf, {rules: \"tiny\"})",
		Params: api.Params{
			warrior, space, e.opponents,
			where, stages, candidates, effort, e.checkpoint, rounds, e.session.Rules, e.session.Seed,
		},
		Run: resumable(e, func(c *api.Call) (*optimumResult, error) {
			t := &tuning{space: space.From(c), stages: stages.From(c)}
			t.Rounds, t.Candidates, t.Effort = rounds.From(c), candidates.From(c), effort.From(c)
			if where, given := where.Given(c); given {
				t.Where = t.space.filter(where)
			}
			if err := t.setWarrior(c, warrior.From(c)); err != nil {
				return nil, err
			}
			return e.optimize(c, t)
		}),
	}
}

func (t *tuning) setWarrior(c *api.Call, warrior tunable) error {
	if warrior.build == nil {
		t.warrior = warrior.source
		return t.space.requireNumbers()
	}
	t.Build = t.space.builder(c, warrior.build)
	var err error
	t.warrior, err = evolve.FirstBuilt(c.Context, t.space.parameters(), t.OptimizeOptions)
	return err
}

func (e *experiments) optimize(c *api.Call, t *tuning) (*optimumResult, error) {
	against := e.opponents.From(c)
	players := append(slices.Clone(against), t.warrior)
	sources := slices.Clone(players)
	for _, stage := range t.stages {
		sources = append(sources, stage.opponents...)
	}
	j, err := e.begin(c, "optimize", cmp.Or(t.Rounds, evolve.MeasuringRounds(len(against))), sources...)
	if err != nil {
		return nil, err
	}
	if t.Rounds == 0 && j.usesPSpace(players) {
		j.Rounds = min(j.Rounds, hillRounds)
	}
	opponents, err := j.duellists(against...)
	if err != nil {
		return nil, err
	}
	t.Options = j.options()
	t.Stages, err = j.assembleStages(t.stages)
	if err != nil {
		return nil, err
	}
	optimum := report.Optimum{Setup: j.Setup, Parameters: t.space.shown(c), Opponents: opponents, Stages: t.Stages}
	parameters := t.space.parameters()
	optimum.Play, err = evolve.Optimize(c.Context, t.warrior, parameters, arena.Programs(opponents), t.OptimizeOptions)
	if optimum.Play == nil {
		return nil, err
	}
	best := optimum.Play.Best.Source
	if e.rulesAreNamed(c, sources...) {
		best.Rules, best.Dialect = j.Rules, optimum.Play.Best.Dialect
	}
	winners, assemblyErr := j.duellists(best) // This shows the warnings of a warrior that was given as text.
	if assemblyErr != nil {
		return nil, assemblyErr
	}
	optimum.Play.Best = winners[0]
	result := &optimumResult{optimum, t.space}
	j.keepIfStopped(result, "")
	return result, err
}

// usesPSpace reports whether any of the warriors that assemble does.
func (j *job) usesPSpace(sources []redcode.Source) bool {
	return slices.ContainsFunc(sources, func(source redcode.Source) bool {
		warriors, err := j.duellists(source)
		return err == nil && mars.UsesPSpace(arena.Programs(warriors))
	})
}

func (j *job) assembleStages(stages []stage) (assembled []evolve.Stage, err error) {
	for _, stage := range stages {
		o := arena.Options{Config: j.Rules, Rounds: stage.rounds}
		opponents, err := j.session.Assemble(j.Rules, stage.opponents, 2, o.NominalRounds())
		if err != nil {
			return nil, err
		}
		programs := arena.Programs(opponents)
		assembled = append(assembled, evolve.Stage{Opponents: programs, Rounds: stage.rounds, Min: stage.min})
	}
	return assembled, nil
}

func optimumClass() api.Class[*optimumResult] {
	type optimum = *optimumResult
	return playedClass(api.Class[optimum]{
		Name: "Optimum", Doc: "The result of `optimize`.",
		Fields: []api.Member{
			api.Field("best", "The warrior with the best values. It keeps the rules that were named for the search.",
				func(o optimum) *redcode.Warrior { return o.Play.Best }),
			api.Field("values", "Those values, by name.",
				func(o optimum) api.Object { return o.space.object(o.Play.Trials[0].Values) }).Typed("Record<string, any>"),
			api.Field("score", "Its score on placements that had no part in choosing it.",
				func(o optimum) float64 { return o.Play.Score }),
			api.Field("interval", "The 95% `[low, high]` of the score; `null` with P-space, or if the search was stopped and the score is the search's own.",
				func(o optimum) *report.Interval { return report.FreshInterval(o.Play.Fresh) }),
			api.Field("comparison", "`compare` of `best` with the warrior as given, on placements that had no part in the choice; `null` if there is none that can play, or the search was stopped.",
				optimum.Comparison),
			api.Field("exhaustive", "Whether every legal set of values was tried.",
				func(o optimum) bool { return o.Play.Exhaustive }),
			api.Field("played", "The rounds that the search took, without those that measured its winner.",
				func(o optimum) int { return o.Play.Rounds }),
			api.Field("rows", "Each candidate's values, with its score and rounds in the search, and how many `stages` it `passed`. Those that lasted longest come first.",
				func(o optimum) api.List[api.Object] { return tables.Rows(o.Data()) }).Typed("Record<string, any>[]"),
		},
	})
}
