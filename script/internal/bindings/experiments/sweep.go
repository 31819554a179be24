package experiments

import (
	"cmp"
	"errors"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/tables"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

type sweepResult struct {
	report.Sweep
	rows []api.Object
}

func (e *experiments) sweepSection() api.Section {
	values := api.Arg("values", sweepSpaceType(), "An array, or an object of arrays for a grid. For a grid the function gets an object with one value of each.")
	measure := api.Arg("measure", measureType(), "Returns a match, a benchmark, a comparison, a number, or an object of numbers.")
	options := tables.NewPlotOptions()
	return api.Section{
		Title: "Sweeps",
		Functions: []api.Function{{
			Name:    "sweep",
			Doc:     "Calls a function for each value, and makes a table and a plot of the results: a line with an error band, or a heat map for a grid. Stop leaves the rows that were finished in the variable `bestSoFar`.",
			Example: `sweep([500, 2000, 8000], cycles => match(classics.dwarf, classics.imp, {rules: {cycles}}))`,
			Params:  api.Params{values, measure},
			Run: api.Returns(func(c *api.Call) (*sweepResult, error) {
				result, err := sweep(c, values.From(c), measure.From(c))
				e.keepFinishedRows(c, result)
				return result, err
			}),
		}},
		Classes: []api.AnyClass{resultClass(api.Class[*sweepResult]{
			Name: "Sweep", Doc: "The result of `sweep`.",
			Fields: []api.Member{
				api.Field("rows", "Each has its `value`, or the grid's names, then the figures of its result. Its `result` is what the function returned.",
					func(s *sweepResult) []api.Object { return s.rows }).Typed("Record<string, any>[]"),
			},
			Methods: []api.Function{{
				Name: "plot", Doc: "Draws the sweep. `{y: \"ties\"}` picks another figure, and `{type: \"line\"}` draws a grid as lines.",
				Params: options.Params(),
				Run: api.Method(func(s *sweepResult, c *api.Call) (*tables.Plot, error) {
					spec, err := options.Spec(c, s.Table)
					if err != nil {
						return nil, err
					}
					plot, err := s.PlotOf(spec)
					return &tables.Plot{Chart: plot}, err
				}),
			}},
		})},
	}
}

func sweep(c *api.Call, space sweepSpace, measure measurer) (*sweepResult, error) {
	s := &sweepResult{Sweep: report.Sweep{Parameters: len(space.axes)}}
	if !space.grid {
		s.Label = measure.parameter
	}
	table, names := tables.NewTabulator(c), space.warriorNames()

	err := c.Steps("sweep", space.size, func(i int) error {
		point := space.point(i)
		argument := point[0].Value
		if space.grid {
			argument = point
		}
		result, err := measure.call(argument, i)
		if err != nil {
			return err
		}
		row, err := s.add(c, point, result)
		if err != nil {
			return err
		}
		for j, pair := range row {
			object, _ := pair.Value.(*goja.Object)
			if cell, ok := pair.Value.(display.Cell); ok {
				table.Put(i, pair.Key, cell)
			} else if j < len(names) && names[j][object] != "" {
				table.Put(i, pair.Key, display.Text(names[j][object]))
			} else {
				table.Set(i, pair.Key, c.Value(pair.Value))
			}
		}
		return cmp.Or(table.Err, c.Context.Err())
	})
	s.Table = table.Table()
	return s, err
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
	case native.IsPromise(result):
		return nil, errors.New("sweep's function returned a promise: it cannot be async")
	case tables.HasFields(result):
		for _, field := range tables.CellFields(result) {
			put(field.Key, field.Value)
		}
	default:
		put("result", result)
	}
	if played, ok := api.As[played](result); ok {
		s.Setups = append(s.Setups, played.Played())
		if hasFigures && played.Played().Rounds != arena.All {
			put("seed", played.Played().Seed)
		}
	}
	fields := slices.Clone(row)
	for i := range fields {
		fields[i].Value = plain(fields[i].Value)
	}
	if !slices.ContainsFunc(fields, func(p api.Pair[any]) bool { return p.Key == "result" }) {
		// It is unlisted, or JSON would hold every outcome.
		fields = append(fields, api.Pair[any]{Key: "result", Value: api.Unlisted{Value: result}})
	}
	s.rows = append(s.rows, fields)
	return row, nil
}

// plain takes a figure out of the cell that says how to show it.
func plain(value any) any {
	if cell, ok := value.(display.Cell); ok {
		return cell.Plain()
	}
	return value
}
