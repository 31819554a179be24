package tables

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/display/plot"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A Plot is the result of plot.
type Plot struct{ Chart chart.Chart }

func plotClass() api.Class[*Plot] {
	return api.Class[*Plot]{
		Name: "Plot", Doc: "A chart. `save` writes it as .png, .svg or .html.",
		Show: func(p *Plot, _ *api.Call) (display.Bundle, error) {
			bundle := chart.Bundle(p.Chart)
			bundle.Figures = chart.Figures(p.Chart)
			return bundle, nil
		},
		Text:  func(p *Plot) string { return p.Chart.String() },
		Brief: func(*Plot) string { return "[Plot]" },
		Save: map[string]func(*Plot, *api.Call, io.Writer) error{
			".svg": api.Writing(func(p *Plot) []byte { return chart.SVG(p.Chart) }),
		},
	}
}

// PlotOptions are those of plot, and of a sweep's.
type PlotOptions struct {
	kind, title, xLabel, yLabel *api.Param[string]
	x, by, low, high, value     *api.Param[string]
	y                           *api.Param[[]string]
	bins                        *api.Param[int]
	stacked, logX, logY         *api.Param[bool]
}

// NewPlotOptions declares them.
func NewPlotOptions() PlotOptions {
	text := func(name, doc string) *api.Param[string] { return api.Option(name, api.String(), doc) }
	return PlotOptions{
		kind:    api.Option("type", api.OneOf(plot.Types()...), "Without it, bars if `x` is text, else a line."),
		title:   text("title", "Shown above the chart."),
		xLabel:  text("xLabel", "Names the `x` values."),
		yLabel:  text("yLabel", "Names the `y` values."),
		x:       text("x", "The column of positions, or of the bars' names. Without it, the first of text, or else the first."),
		y:       api.Option("y", api.OneOrMore(api.String()), "The columns to draw. Without it, every other one that has numbers."),
		by:      text("by", "A column whose values split the rows into series."),
		low:     text("low", "The column with the lower ends of error bands or bars."),
		high:    text("high", "The column with their upper ends."),
		value:   text("value", "For a heat map with a row for each cell, the column that gives the colour."),
		bins:    api.Option("bins", api.Int(1, chart.MaxBins), "Of a histogram. Without it, they have a round width."),
		stacked: api.Option("stacked", api.Bool(), "Puts the series of a bar chart end to end."),
		logX:    api.Option("logX", api.Bool(), "A logarithmic axis."),
		logY:    api.Option("logY", api.Bool(), "A logarithmic axis."),
	}
}

// Params lists the options.
func (o PlotOptions) Params() api.Params {
	return api.Params{
		o.kind, o.x, o.y, o.by, o.low, o.high, o.value, o.title, o.xLabel, o.yLabel,
		o.bins, o.stacked, o.logX, o.logY,
	}
}

// Spec reads the options of a call that draws t.
func (o PlotOptions) Spec(c *api.Call, t display.Table) (plot.Spec, error) {
	spec := plot.Unset()
	spec.Type, spec.Labels = o.kind.From(c), chart.Labels{Title: o.title.From(c), X: o.xLabel.From(c), Y: o.yLabel.From(c)}
	spec.Bins, spec.Stacked, spec.LogX, spec.LogY = o.bins.From(c), o.stacked.From(c), o.logX.From(c), o.logY.From(c)
	columns := []*int{&spec.X, &spec.By, &spec.Low, &spec.High, &spec.Value}
	for i, option := range []*api.Param[string]{o.x, o.by, o.low, o.high, o.value} {
		if name, given := option.Given(c); given {
			found, err := findColumns(t, name)
			if err != nil {
				return spec, err
			}
			*columns[i] = found[0]
		}
	}
	var err error
	spec.Y, err = findColumns(t, o.y.From(c)...)
	return spec, err
}

func plotFunction(columns *api.Param[[]string]) api.Function {
	options := NewPlotOptions()
	data := api.Arg("data", api.Type[goja.Value]{Name: "object", Read: api.Any().Read}, "As for `table`. An array of arrays is also a heat map's matrix.")
	ys := api.Arg("ys", api.Type[goja.Value]{Name: "number[]", Read: api.Any().Read},
		"With this, `data` is the array of x values.").Optional()
	return api.Function{
		Name:    "plot",
		Doc:     "Draws your data as lines, bars, a scatter plot, a histogram or a heat map.",
		Example: `plot(range(0, 20).map(x => ({x, square: x * x})), {title: "Squares"})`,
		Params:  append(api.Params{data, ys, columns}, options.Params()...),
		Run: api.Returns(func(c *api.Call) (*Plot, error) {
			if _, hasTable := api.As[tabular](data.From(c)); !hasTable && HasPlot(data.From(c)) {
				return nil, fmt.Errorf("plot: %s draws itself, as in x.plot()", api.Describe(data.From(c)))
			}
			table, err := plotData(c, data.From(c), ys.From(c))
			if err == nil {
				table, err = withColumns(table, columns.From(c))
			}
			if err != nil {
				return nil, err
			}
			spec, err := options.Spec(c, table)
			if err != nil {
				return nil, err
			}
			if result, ok := api.As[report.Result](data.From(c)); ok && spec.Unset() && columns.From(c) == nil {
				return &Plot{result.Plot()}, nil
			}
			drawn, err := plot.Draw(table, forOutcomes(table, spec))
			return &Plot{drawn}, err
		}),
	}
}

// forOutcomes fills in what suits the outcomes of a match, if a column splits them into series.
func forOutcomes(t display.Table, spec plot.Spec) plot.Spec {
	if spec.By < 0 {
		return spec
	}
	if name := t.Columns[spec.By]; name == "winner" || name == "first" {
		spec.Colors = warriorColours
	}
	if spec.Y == nil && spec.X <= 0 && slices.Equal(t.Columns, []string{"at", "first", "winner", "cycles"}) {
		spec.Type, spec.Y = cmp.Or(spec.Type, "scatter"), []int{slices.Index(t.Columns, "cycles")}
	}
	return spec
}

// warriorColours returns the colours of a match if each value is the number of a warrior, or empty for a tie.
func warriorColours(values []display.Cell) (colours []color.RGBA) {
	for _, cell := range values {
		switch warrior, isNumber := cell.Value(); {
		case cell.Empty():
			colours = append(colours, chart.Neutral())
		case isNumber && warrior >= 0 && warrior < mars.MaxWarriors && warrior == math.Trunc(warrior):
			colours = append(colours, chart.Color(int(warrior)))
		default:
			return nil
		}
	}
	return colours
}

func plotData(c *api.Call, data, ys goja.Value) (display.Table, error) {
	if ys != nil {
		if !isSequence(data) || !isSequence(ys) || native.Length(data) != native.Length(ys) {
			return display.Table{}, errors.New("plot(xs, ys) needs two arrays of one length; options go last, in one object")
		}
		data = c.Value(api.Object{{Key: "x", Value: data}, {Key: "y", Value: ys}})
	}
	table, err := tableOf(c, data)
	if err != nil {
		return table, fmt.Errorf("plot: data %w", err)
	}
	return table, nil
}

// HasPlot reports whether v is a result that draws itself.
func HasPlot(v goja.Value) bool { return api.ClassName(v) != "" && v.(*goja.Object).Get("plot") != nil }
