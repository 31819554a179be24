package plot

import (
	"fmt"
	"math"
	"slices"

	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
)

// series makes one for each column of Y, or for each group of By.
func (f frame) series(spec Spec) ([]chart.Series, error) {
	column := func(j int) []float64 {
		if j < 0 {
			return nil
		}
		return f.numbers[j]
	}
	all := chart.Series{X: column(spec.X), Y: column(spec.Y[0]), Low: column(spec.Low), High: column(spec.High)}
	if spec.Type == "scatter" {
		all.Style = chart.Dots
	}
	var series []chart.Series
	if spec.By >= 0 {
		names, of := f.groups(spec.By)
		if len(names) > maxSeries {
			return nil, fmt.Errorf("by makes %s series, and the limit is %d", text.Count(len(names)), maxSeries)
		}
		if spec.Type == "bar" {
			if err := f.requireDistinct(spec.X, spec.By); err != nil {
				return nil, err
			}
			_, category := f.groups(spec.X)
			all.X = make([]float64, len(category))
			for i, c := range category {
				all.X[i] = float64(c)
			}
		}
		for _, name := range names {
			series = append(series, chart.Series{Name: f.Columns[spec.By] + ": " + name, Style: all.Style})
		}
		for i, group := range of {
			copyPoint(&series[group], all, i)
		}
		return series, nil
	}
	if len(spec.Y) > maxSeries {
		return nil, fmt.Errorf("%s columns are past the limit of %d series", text.Count(len(spec.Y)), maxSeries)
	}
	for _, j := range spec.Y {
		all.Y = f.numbers[j]
		if len(spec.Y) > 1 {
			all.Name = f.Columns[j]
		}
		series = append(series, all)
	}
	return series, nil
}

func copyPoint(to *chart.Series, from chart.Series, i int) {
	to.Y = append(to.Y, from.Y[i])
	if from.X != nil {
		to.X = append(to.X, from.X[i])
	}
	if from.Low != nil {
		to.Low, to.High = append(to.Low, from.Low[i]), append(to.High, from.High[i])
	}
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
		return bars
	}
	bars.Categories, _ = f.groups(spec.X)
	for i := range series {
		series[i] = spread(series[i], len(bars.Categories))
	}
	return bars
}

// leastStep is the least rise from one value to the next, and 1 for a nil X.
// It is not positive unless they all rise.
func leastStep(x []float64) float64 {
	step := 1.0
	for i := 1; i < len(x); i++ {
		if i == 1 {
			step = math.Inf(1)
		}
		step = min(step, x[i]-x[i-1])
	}
	return step
}

// spread puts each point of a group at the category that its X numbers.
func spread(s chart.Series, categories int) chart.Series {
	place := func(values []float64) []float64 {
		if values == nil {
			return nil
		}
		placed := slices.Repeat([]float64{math.NaN()}, categories)
		for i, v := range values {
			placed[int(s.X[i])] = v
		}
		return placed
	}
	return chart.Series{Name: s.Name, Y: place(s.Y), Low: place(s.Low), High: place(s.High)}
}
