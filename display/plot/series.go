package plot

import (
	"fmt"
	"math"

	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
)

// series makes one for each column of Y, or for each group of By.
func (f frame) series(spec Spec) ([]chart.Series, error) {
	all := chart.Series{X: f.column(spec.X), Y: f.column(spec.Y[0]), Low: f.column(spec.Low), High: f.column(spec.High)}
	if spec.Type == "scatter" {
		all.Style = chart.Dots
	}
	if spec.By >= 0 {
		return f.seriesBy(spec, all)
	}
	if len(spec.Y) > maxSeries {
		return nil, fmt.Errorf("%s columns are past the limit of %d series", text.Count(len(spec.Y)), maxSeries)
	}
	var series []chart.Series
	for _, j := range spec.Y {
		all.Y = f.numbers[j]
		if len(spec.Y) > 1 {
			all.Name = f.Columns[j]
		}
		series = append(series, all)
	}
	return series, nil
}

// seriesBy splits all the points by their groups. Bars get a value for each category.
func (f frame) seriesBy(spec Spec, all chart.Series) ([]chart.Series, error) {
	by := f.groupBy(spec.By)
	if len(by.values) > maxSeries {
		return nil, fmt.Errorf("by makes %s series, and the limit is %d", text.Count(len(by.values)), maxSeries)
	}
	split := by.split
	if spec.Type == "bar" {
		categories := f.groupBy(spec.X)
		if err := requireDistinct(categories, by); err != nil {
			return nil, err
		}
		split = func(values []float64) [][]float64 { return by.pivot(categories, values) }
		all.X = nil
	}
	x, y, low, high := split(all.X), split(all.Y), split(all.Low), split(all.High)
	series := make([]chart.Series, len(by.values))
	for i := range series {
		series[i] = chart.Series{Name: by.legend(i), X: x[i], Y: y[i], Low: low[i], High: high[i], Style: all.Style}
	}
	if spec.Colors != nil {
		for i, colour := range spec.Colors(by.values) {
			series[i].Color = colour
		}
	}
	return series, nil
}

// Past so many, bars over numbers stand upright on an axis.
const fewBars = 12

func (f frame) bars(spec Spec, series []chart.Series) chart.Chart {
	if step := leastStep(series[0].X); len(series) == 1 && f.Len > fewBars && step > 0 && spec.Low < 0 && spec.By < 0 {
		series[0].Style = chart.Columns
		return chart.XY{Labels: spec.Labels, Series: series, Step: step, YAxis: chart.Axis{Percent: spec.Percent}}
	}
	bars := chart.Bars{Labels: spec.Labels, Series: series, Stacked: spec.Stacked, Axis: chart.Axis{Percent: spec.Percent}}
	bars.X, bars.Y = bars.Y, bars.X // The bars run across.
	if spec.By < 0 {
		bars.Categories = f.names(spec.X)
	} else {
		bars.Categories = f.groupBy(spec.X).names()
	}
	return bars
}

// leastStep is the least rise from one value to the next, and 1 for a nil X.
// It is not positive unless they all rise.
func leastStep(x []float64) float64 {
	if x == nil {
		return 1
	}
	step := math.Inf(1)
	for i := 1; i < len(x); i++ {
		step = min(step, x[i]-x[i-1])
	}
	return step
}
