// Package plot chooses and fills in the chart for a table of a user's own data.
package plot

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"reflect"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
)

// Types are the values of Spec.Type.
func Types() []string { return []string{"line", "bar", "scatter", "histogram", "heatmap"} }

// maxSeries is far more than can be told apart.
const maxSeries = 200

// A Spec says how to draw a table. Its columns are named by index, with -1
// for one that is left to be guessed.
type Spec struct {
	Type                string // "" is bar if X holds text, else line
	Labels              chart.Labels
	X, Low, High, By    int
	Value               int   // the colour of a heat map whose rows are its cells
	Y                   []int // none is every other column of numbers
	Bins                int
	Stacked, LogX, LogY bool
	Percent             bool // the values are fractions of 1
	// Colors, if not nil, may choose the colours of the series, from the value of By that each has.
	Colors func(groups []display.Cell) []color.RGBA
}

// Unset leaves everything to be guessed.
func Unset() Spec { return Spec{X: -1, Low: -1, High: -1, By: -1, Value: -1} }

// Unset reports whether nothing at all was asked for.
func (s Spec) Unset() bool { return reflect.DeepEqual(s, Unset()) }

// Draw draws a user's table.
func Draw(t display.Table, spec Spec) (chart.Chart, error) {
	if t.Len == 0 || len(t.Columns) == 0 {
		return nil, errors.New("there is no data to plot")
	}
	if err := spec.checkOptions(); err != nil {
		return nil, err
	}
	f := newFrame(t)
	if spec.Type == "heatmap" {
		return f.heatMap(spec)
	}
	spec = f.guess(spec)
	if spec.Type == "bar" && (spec.LogX || spec.LogY) {
		return nil, fmt.Errorf("column %q holds no numbers, so this is a bar chart, which has no logarithmic axis",
			f.Columns[spec.X])
	}
	if err := cmp.Or(f.requireNumbers(spec.Y...), f.requireNumbers(spec.Low, spec.High), spec.checkColumns()); err != nil {
		return nil, err
	}
	if len(spec.Y) == 1 && spec.Type != "histogram" {
		spec.Labels.Y = cmp.Or(spec.Labels.Y, f.axisLabel(spec.Y[0]))
	}
	if spec.X >= 0 {
		spec.Labels.X = cmp.Or(spec.Labels.X, f.axisLabel(spec.X))
	}
	series, err := f.series(spec)
	switch {
	case err != nil:
		return nil, err
	case spec.Type == "histogram":
		spec.Labels.X = cmp.Or(spec.Labels.X, f.Columns[spec.Y[0]])
		return chart.Histogram(spec.Labels, series[0].Y, spec.Bins), nil
	case spec.Type == "bar":
		return f.bars(spec, series), nil
	}
	err = cmp.Or(f.requireNumbers(spec.X), f.requirePositive(spec.LogX, spec.X), f.requirePositive(spec.LogY, spec.Y...))
	if err != nil {
		return nil, err
	}
	x, y := chart.Axis{Log: spec.LogX}, chart.Axis{Log: spec.LogY, Percent: spec.Percent}
	return chart.XY{Labels: spec.Labels, Series: series, XAxis: x, YAxis: y}, nil
}

// axisLabel is a column's name, unless that is one which data without names is given.
func (f frame) axisLabel(column int) string {
	if name := f.Columns[column]; name != "key" && name != "value" {
		return name
	}
	return ""
}

// checkOptions refuses options that would be ignored.
func (s Spec) checkOptions() error {
	for _, option := range []struct {
		name  string
		given bool
		types []string
	}{
		{"bins", s.Bins > 0, []string{"histogram"}},
		{"stacked", s.Stacked, []string{"bar"}},
		{"value", s.Value >= 0, []string{"heatmap"}},
		{"a logarithmic axis", s.LogX || s.LogY, []string{"line", "scatter", ""}},
		{"by", s.By >= 0, []string{"line", "scatter", "bar", ""}},
		{"an interval", s.Low >= 0 || s.High >= 0, []string{"line", "scatter", "bar", ""}},
	} {
		if option.given && !slices.Contains(option.types, s.Type) {
			return fmt.Errorf("%s needs a type such as %q", option.name, option.types[0])
		}
	}
	if s.Stacked && s.Low >= 0 {
		return errors.New("stacked bars have no room for low and high")
	}
	if s.Type == "histogram" && s.X >= 0 && s.Y != nil {
		return errors.New("a histogram counts one column: give x or y, not both")
	}
	if (s.Low < 0) != (s.High < 0) {
		return errors.New("low and high go together")
	}
	return nil
}

func (s Spec) checkColumns() error {
	switch {
	case len(s.Y) == 0:
		return errors.New("there is no column of numbers to plot")
	case s.Type == "bar" && s.By >= 0 && s.X < 0:
		return errors.New("bars with by need an x")
	case len(s.Y) > 1 && (s.By >= 0 || s.Low >= 0 || s.Type == "histogram"):
		return errors.New("y must name one column for a histogram, and with by, low or high")
	}
	return nil
}

// guess fills in the type and the columns that were not given.
func (f frame) guess(s Spec) Spec {
	if s.Type == "histogram" && s.X >= 0 && s.Y == nil {
		s.Y = []int{s.X}
	}
	var free []int
	for j := range f.Columns {
		if !slices.Contains(s.Y, j) && !slices.Contains([]int{s.X, s.Low, s.High, s.By}, j) {
			free = append(free, j)
		}
	}
	words := slices.IndexFunc(free, func(j int) bool { return !f.filled[j] && f.text[j] >= 0 })
	switch {
	case s.Type == "histogram":
		s.X = -1
	case s.X >= 0:
	case words >= 0 && (s.Type == "" || s.Type == "bar"):
		s.X = free[words]
	case len(free) > 0 && len(free)+len(s.Y) > 1 && free[0] == 0:
		s.X = 0
	}
	if s.Type == "" && s.X >= 0 && !f.filled[s.X] {
		s.Type = "bar"
	}
	if s.Y == nil {
		s.Y = slices.DeleteFunc(free, func(j int) bool { return j == s.X || !f.filled[j] })
		if len(s.Y) > 1 { // A seed says how a row was made, and measures nothing.
			s.Y = slices.DeleteFunc(s.Y, func(j int) bool { return f.Columns[j] == "seed" })
		}
		if s.Type == "histogram" {
			s.Y = s.Y[:min(len(s.Y), 1)]
		}
	}
	return s
}
