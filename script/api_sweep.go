package script

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/corebook/corebook/kernel/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/script/internal/api"
	"github.com/corebook/corebook/script/internal/report"
)

// maxSweep is hours of matches. A grid reaches more by a slip of the finger.
const maxSweep = 1_000_000

type sweepResult struct {
	report.Sweep
	rows []goja.Value
}

// A sweepSpace is the values of each parameter.
type sweepSpace struct {
	axes []api.Pair[[]goja.Value]
	grid bool // the function takes an object, and not the one value
	size int
}

func sweepSpaceType() api.Type[sweepSpace] {
	list := api.ListOf(api.Any())
	return api.Type[sweepSpace]{Name: "any[] | Record<string, any[]>", Read: func(c *api.Call, v goja.Value) (space sweepSpace, err error) {
		switch {
		case api.IsArray(v):
			space.axes = []api.Pair[[]goja.Value]{{Key: "value"}}
			space.axes[0].Value, err = list.Read(c, v)
		case api.IsPlainObject(v):
			space.grid = true
			space.axes, err = api.ObjectOf(list).Read(c, v)
		default:
			err = api.Expected("an array, or an object of arrays", v)
		}
		space.size = min(len(space.axes), 1)
		for _, axis := range space.axes {
			space.size = min(space.size*len(axis.Value), maxSweep+1)
		}
		switch {
		case err != nil:
			return space, err
		case space.size == 0:
			return space, errors.New("there are none to sweep over")
		case space.size > maxSweep:
			return space, fmt.Errorf("a sweep has at most %s points", display.Count(maxSweep))
		}
		return space, nil
	}}
}

// point returns the i'th set of values. The last parameter changes fastest.
func (s sweepSpace) point(i int) api.Object {
	point := make(api.Object, len(s.axes))
	for j, axis := range slices.Backward(s.axes) {
		point[j] = api.Pair[any]{Key: axis.Key, Value: axis.Value[i%len(axis.Value)]}
		i /= len(axis.Value)
	}
	return point
}

func (e *experiments) sweepAPI() api.Section {
	values := api.Arg("values", sweepSpaceType(), "An array, or an object of arrays for a grid. For a grid the function gets an object with one value of each.")
	measure := api.Arg("measure", api.Func("(value: any) => any"), "Returns a match, a benchmark, a comparison, a number, or an object of numbers.")
	options := newPlotOptions()
	return api.Section{
		Title: "Sweeps",
		Functions: []api.Function{{
			Name:    "sweep",
			Doc:     "Calls a function for each value, and makes a table and a plot of the results: a line with an error band, or a heat map for a grid.",
			Example: `sweep([500, 2000, 8000], cycles => match(classics.dwarf, classics.imp, {rules: {cycles}}))`,
			Params:  api.Params{values, measure},
			Run:     api.Returns(func(c *api.Call) (*sweepResult, error) { return e.sweep(c, values.From(c), measure.From(c)) }),
		}},
		Classes: []api.AnyClass{resultClass(api.Class[*sweepResult]{
			Name: "Sweep", Doc: "The result of `sweep`.",
			Fields: []api.Member{
				api.Field("rows", "Each has its `value`, or the grid's names, then the figures of its result. Its `result` is what the function returned.",
					func(s *sweepResult) []goja.Value { return s.rows }).Typed("Record<string, any>[]"),
			},
			Methods: []api.Function{{
				Name: "plot", Doc: "Draws the sweep. `{y: \"ties\"}` picks another figure, and `{type: \"line\"}` draws a grid as lines.",
				Params: options.params(),
				Run: api.Method(func(s *sweepResult, c *api.Call) (*plotResult, error) {
					spec, err := options.spec(c, s.Table)
					if err != nil {
						return nil, err
					}
					plot, err := s.PlotOf(spec)
					return &plotResult{plot}, err
				}),
			}},
		})},
	}
}

func (e *experiments) sweep(c *api.Call, space sweepSpace, measure api.Callback) (*sweepResult, error) {
	s := &sweepResult{Sweep: report.Sweep{Parameters: len(space.axes)}}
	table := &tabulator{host: e.Host, call: c, index: map[string]int{}}

	// One bar covers the whole sweep, and the work of each point fills its part.
	const parts = 1000
	outer, done := e.outer, 0
	show := e.progressSink(c)
	e.outer = func(p display.Progress) {
		done = max(done, len(s.rows)*parts+(parts-1)*p.Done/p.Total)
		show(display.Progress{Label: "sweep", Done: done, Total: space.size * parts})
	}
	defer func() {
		e.outer = outer
		show(display.Progress{Label: "sweep", Done: 1, Total: 1})
	}()

	for i := range space.size {
		e.outer(display.Progress{Total: 1})
		point := space.point(i)
		argument := point[0].Value
		if space.grid {
			argument = point
		}
		result, err := measure(argument)
		if err != nil {
			return nil, err
		}
		row, err := s.add(c, point, result)
		if err != nil {
			return nil, err
		}
		for _, pair := range row {
			table.set(i, pair.Key, c.Value(pair.Value))
		}
		if err := cmp.Or(table.err, c.Context.Err()); err != nil {
			return nil, err
		}
	}
	s.Table = table.table()
	return s, nil
}

// add records a result, and returns the cells of its row.
func (s *sweepResult) add(c *api.Call, row api.Object, result goja.Value) (api.Object, error) {
	parameters := row
	put := func(key string, value any) {
		if i := slices.IndexFunc(parameters, func(p api.Pair[any]) bool { return p.Key == key }); i >= 0 {
			if c.Value(value).SameAs(parameters[i].Value.(goja.Value)) {
				return
			}
			key = "result." + key
		}
		row = append(row, api.Pair[any]{Key: key, Value: value})
	}
	object, isObject := result.(*goja.Object)
	figures, hasFigures := api.As[report.Figures](result)
	switch {
	case goja.IsUndefined(result):
		return nil, errors.New("sweep's function returned nothing: after => {, a result needs return, and an object needs parentheses")
	case hasFigures:
		for _, figure := range figures.Figures() {
			put(figure.Name, figure.Value)
		}
	case isObject && object.ExportType() == reflect.TypeFor[*goja.Promise]():
		return nil, errors.New("sweep's function returned a promise: it cannot be async")
	case api.IsPlainObject(result), api.ClassName(result) != "":
		for _, key := range object.Keys() {
			if value := object.Get(key); api.IsPlainObject(result) || key != "seed" && !isObjectValue(value) {
				put(key, value)
			}
		}
	default:
		put("result", result)
	}
	if played, ok := api.As[played](result); ok {
		if s.Setups = append(s.Setups, played.Played()); played.Played().Rounds != arena.All {
			put("seed", played.Played().Seed)
		}
	}
	object = c.Value(row).(*goja.Object)
	if object.Get("result") == nil { // not enumerable, or JSON would hold every outcome
		_ = object.DefineDataProperty("result", result, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	s.rows = append(s.rows, object)
	return row, nil
}

func isObjectValue(v goja.Value) bool {
	_, ok := v.(*goja.Object)
	return ok
}
