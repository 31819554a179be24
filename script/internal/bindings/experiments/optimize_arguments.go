package experiments

import (
	"errors"
	"fmt"
	"math"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/bindings/tables"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A tunable is a warrior with EQU constants, or else a function that builds one.
type tunable struct {
	source redcode.Source
	build  api.Callback
}

func tunableType() api.Type[tunable] {
	warrior, function := game.WarriorType(), api.Func("((values: any) => Warrior | string)")
	name := warrior.Name + " | " + function.Name
	return api.Type[tunable]{Name: name, Read: func(c *api.Call, v goja.Value) (t tunable, err error) {
		if native.IsFunction(v) {
			t.build, err = function.Read(c, v)
		} else {
			t.source, err = warrior.Read(c, v)
		}
		return t, err
	}}
}

// A dimension is the values to try for one name.
type dimension struct {
	evolve.Parameter
	choices []goja.Value // if they are not all whole numbers; the search then tries their indexes
}

func dimensionType() api.Type[dimension] {
	ends, keyed := api.ListOf(api.AnyInt()), keyedDimensionType()
	const name = "[number, number] | {from: number, to: number, step?: number} | {oneOf: any[]}"
	return api.Type[dimension]{Name: name, Read: func(c *api.Call, v goja.Value) (d dimension, err error) {
		if api.IsPlainObject(v) {
			return keyed.Read(c, v)
		}
		span, err := ends.Read(c, v)
		if err != nil {
			return d, api.Expected("[from, to] with two whole numbers, {from, to, step} or {oneOf: […]}", v)
		}
		if len(span) != 2 {
			return d, fmt.Errorf("a range is [from, to], not %s; to try a list of values, write {oneOf: […]}",
				text.Plural(len(span), "number"))
		}
		d.From, d.To = span[0], span[1]
		return d, nil
	}}
}

func keyedDimensionType() api.Type[dimension] {
	from, to := api.Option("from", api.AnyInt(), ""), api.Option("to", api.AnyInt(), "")
	step, oneOf := api.Option("step", api.Int(1, api.MaxInt), ""), api.Option("oneOf", api.ListOf(api.Any()), "")
	return api.Record(api.Params{from, to, step, oneOf}, func(c *api.Call) (dimension, error) {
		first, hasFrom := from.Given(c)
		last, hasTo := to.Given(c)
		stride, hasStep := step.Given(c)
		list, hasList := oneOf.Given(c)
		switch {
		case hasList && (hasFrom || hasTo || hasStep):
			return dimension{}, errors.New("oneOf does not go with from, to or step")
		case hasList:
			return listed(c, list), nil
		case !hasFrom || !hasTo:
			return dimension{}, errors.New("a range needs both from and to")
		}
		return dimension{Parameter: evolve.Parameter{From: first, To: last, Step: stride}}, nil
	})
}

func listed(c *api.Call, choices []goja.Value) (d dimension) {
	d.OneOf = make([]int, len(choices))
	for i, choice := range choices {
		var err error
		d.OneOf[i], err = api.Int(math.MinInt32, math.MaxInt32).Read(c, choice)
		if err != nil {
			d.choices = choices
		}
	}
	for i := range d.choices {
		d.OneOf[i] = i
	}
	return d
}

// A searchSpace is the dimensions by their names.
type searchSpace []api.Pair[dimension]

func (s searchSpace) parameters() (parameters []evolve.Parameter) {
	for _, pair := range s {
		pair.Value.Name = pair.Key
		parameters = append(parameters, pair.Value.Parameter)
	}
	return parameters
}

// shown returns the parameters as a report needs them.
func (s searchSpace) shown(c *api.Call) (parameters []report.Parameter) {
	for _, pair := range s {
		p := report.Parameter{Name: pair.Key}
		for _, choice := range pair.Value.choices {
			p.Labels = append(p.Labels, tables.CellOf(c, pair.Key, choice))
		}
		parameters = append(parameters, p)
	}
	return parameters
}

// object returns a set of values as a script sees it.
func (s searchSpace) object(values []int) api.Object {
	object := make(api.Object, len(s))
	for i, pair := range s {
		object[i] = api.Pair[any]{Key: pair.Key, Value: values[i]}
		if choices := pair.Value.choices; choices != nil {
			object[i].Value = choices[values[i]]
		}
	}
	return object
}

// requireNumbers refuses what cannot be put in an EQU.
func (s searchSpace) requireNumbers() error {
	for _, pair := range s {
		if pair.Value.choices != nil {
			return fmt.Errorf("the values of the EQU %s must be whole numbers; to try others, "+
				"give a function that builds the warrior, as in optimize(values => `…`, …)", pair.Key)
		}
	}
	return nil
}

// builder adapts a script's function to evolve.OptimizeOptions.Build.
func (s searchSpace) builder(c *api.Call, build api.Callback) func([]int) (redcode.Source, error) {
	warrior := game.WarriorType()
	return func(values []int) (redcode.Source, error) {
		built, err := build(s.object(values))
		if isRedcodeError(err) { // It called assemble or with.
			return redcode.Source{}, evolve.Refusal{Reason: err}
		}
		if err != nil {
			return redcode.Source{}, err
		}
		source, err := warrior.Read(c, built)
		if err != nil {
			return source, fmt.Errorf("optimize's function returned %s, and not a warrior or its source text", api.Describe(built))
		}
		return source, nil
	}
}

func isRedcodeError(err error) bool {
	thrown, ok := errors.AsType[*goja.Exception](err)
	return ok && api.IsObject(thrown.Value()) && thrown.Value().(*goja.Object).Get("diagnostics") != nil
}

// filter adapts a script's function to evolve.OptimizeOptions.Where.
func (s searchSpace) filter(where api.Callback) func([]int) (bool, error) {
	return func(values []int) (bool, error) {
		allowed, err := where(s.object(values))
		return err == nil && allowed.ToBoolean(), err
	}
}

// A stage is an evolve.Stage whose opponents are yet to be assembled.
type stage struct {
	opponents []redcode.Source
	rounds    int
	min       float64
}

func stageType() api.Type[stage] {
	opponents := api.Option("opponents", game.WarriorsType(), "One warrior, or an array of them.")
	rounds := api.Option("rounds", roundsType(), "Against each.").Default(defaultRounds)
	least := api.Option("min", api.Number(), "The score that a candidate needs to play on.")
	return api.Record(api.Params{opponents, rounds, least}, func(c *api.Call) (stage, error) {
		score, given := least.Given(c)
		switch {
		case len(opponents.From(c)) == 0:
			return stage{}, errors.New("a stage needs opponents")
		case !given || score > arena.MaxScore:
			return stage{}, fmt.Errorf("a stage needs min, the score that passes it, up to %d", arena.MaxScore)
		}
		return stage{opponents.From(c), rounds.From(c), score}, nil
	})
}

func effortType() api.Type[float64] {
	return api.Type[float64]{Name: "number", Read: func(c *api.Call, v goja.Value) (float64, error) {
		effort, err := api.Number().Read(c, v)
		if err != nil || effort < evolve.MinEffort || effort > evolve.MaxEffort {
			return 0, api.Expected(fmt.Sprintf("a number from %v to %v", evolve.MinEffort, evolve.MaxEffort), v)
		}
		return effort, nil
	}}
}
