package script

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

type sweepResult struct {
	report.Sweep
	rows []goja.Value
}

func (e *experiments) sweepAPI() api.Section {
	values := api.Arg("values", sweepSpaceType(), "An array, or an object of arrays for a grid. For a grid the function gets an object with one value of each.")
	measure := api.Arg("measure", measureType(), "Returns a match, a benchmark, a comparison, a number, or an object of numbers.")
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

func (e *experiments) sweep(c *api.Call, space sweepSpace, measure measurer) (*sweepResult, error) {
	s := &sweepResult{Sweep: report.Sweep{Parameters: len(space.axes)}}
	if !space.grid {
		s.Label = measure.parameter
	}
	table, names := e.newTabulator(c), space.warriorNames()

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
		result, err := measure.call(argument, i)
		if err != nil {
			return nil, err
		}
		row, err := s.add(c, point, result)
		if err != nil {
			return nil, err
		}
		for j, pair := range row {
			object, _ := pair.Value.(*goja.Object)
			if cell, ok := pair.Value.(display.Cell); ok {
				table.put(i, pair.Key, cell)
			} else if j < len(names) && names[j][object] != "" {
				table.put(i, pair.Key, display.Text(names[j][object]))
			} else {
				table.set(i, pair.Key, c.Value(pair.Value))
			}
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
			if parameters[i].Value.(goja.Value).SameAs(c.Value(plain(value))) {
				return
			}
			key = "result." + key
		}
		row = append(row, api.Pair[any]{Key: key, Value: value})
	}
	figures, hasFigures := api.As[report.Figures](result)
	switch {
	case goja.IsUndefined(result):
		return nil, errors.New("sweep's function returned nothing: after => {, a result needs return, and an object needs parentheses")
	case hasFigures:
		for _, figure := range figures.Figures() {
			put(figure.Name, figure.Cell)
		}
	case isObject(result) && result.ExportType() == reflect.TypeFor[*goja.Promise]():
		return nil, errors.New("sweep's function returned a promise: it cannot be async")
	case hasFields(result):
		for _, field := range cellFields(result) {
			put(field.Key, field.Value)
		}
	default:
		put("result", result)
	}
	if played, ok := api.As[played](result); ok {
		if s.Setups = append(s.Setups, played.Played()); hasFigures && played.Played().Rounds != arena.All {
			put("seed", played.Played().Seed)
		}
	}
	fields := slices.Clone(row)
	for i := range fields {
		fields[i].Value = plain(fields[i].Value)
	}
	object := c.Value(fields).(*goja.Object)
	if object.Get("result") == nil { // not enumerable, or JSON would hold every outcome
		_ = object.DefineDataProperty("result", result, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	s.rows = append(s.rows, object)
	return row, nil
}

// plain takes a figure out of the cell that says how to show it.
func plain(value any) any {
	if cell, ok := value.(display.Cell); ok {
		return cell.Plain()
	}
	return value
}
