package plot

import (
	"cmp"
	"errors"

	"github.com/corebook/corebook/display/chart"
)

// heatMap draws the table itself as a grid or, given x, y and value, one cell for each row.
func (f frame) heatMap(spec Spec) (chart.Chart, error) {
	switch {
	case spec.X < 0 && spec.Y == nil && spec.Value < 0:
		return f.matrix(spec.Labels)
	case spec.X < 0 || len(spec.Y) != 1 || spec.Value < 0:
		return nil, errors.New("a heat map needs a matrix, or one column each for x, y and value")
	}
	columns, rows := f.groupBy(spec.X), f.groupBy(spec.Y[0])
	if err := cmp.Or(f.requireNumbers(spec.Value), requireDistinct(columns, rows)); err != nil {
		return nil, err
	}
	heat := chart.HeatMap{Labels: spec.Labels, Rows: rows.names(), Columns: columns.names(), Legend: f.Columns[spec.Value]}
	heat.Axis.Percent = spec.Percent
	heat.X, heat.Y = cmp.Or(heat.X, f.Columns[spec.X]), cmp.Or(heat.Y, f.Columns[spec.Y[0]])
	heat.Values = rows.pivot(columns, f.numbers[spec.Value])
	return heat, nil
}

// matrix takes a first column of text as the names of the rows.
func (f frame) matrix(labels chart.Labels) (chart.Chart, error) {
	names := -1
	if f.text[0] >= 0 && !f.filled[0] && len(f.Columns) > 1 {
		names = 0
	}
	heat := chart.HeatMap{Labels: labels, Rows: f.names(names), Columns: f.Columns[names+1:]}
	for range f.Len {
		heat.Values = append(heat.Values, make([]float64, len(heat.Columns)))
	}
	for j := names + 1; j < len(f.Columns); j++ {
		if err := f.requireNumbers(j); err != nil {
			return nil, err
		}
		for i, v := range f.numbers[j] {
			heat.Values[i][j-names-1] = v
		}
	}
	return heat, nil
}
