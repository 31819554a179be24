package render

import (
	"context"

	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

// A Measure is a number that each warrior has at each moment.
type Measure struct {
	title, axis string
	of          func(now *replay.Snapshot, warrior int) int
}

// The measures that a History can show.
var (
	Processes = Measure{"Processes", "Processes", (*replay.Snapshot).ProcessCount}
	Territory = Measure{"Territory", "Cells last written", (*replay.Snapshot).Territory}
)

// History charts some measures of a battle, from a snapshot up to a cycle that it reaches.
func History(ctx context.Context, start *replay.Snapshot, to int, measures ...Measure) (chart.Chart, error) {
	const points = 600
	var panels chart.Panels
	series := make([][]chart.Series, len(measures)) // Each is shared with its panel.
	for i, measure := range measures {
		for _, name := range start.Names() {
			series[i] = append(series[i], chart.Series{Name: name})
		}
		panels = append(panels, chart.XY{
			Labels: chart.Labels{Title: measure.title + ": " + start.Title(), X: "Cycle", Y: measure.axis},
			XAxis:  chart.Axis{Min: float64(start.Cycle()), Max: float64(to)}, YAxis: chart.Axis{Zero: true},
			Series: series[i], Short: len(measures) > 1,
		})
	}
	every, next := max(1, (to-start.Cycle())/points), start.Cycle()
	sample := func(_ *mars.Step, now *replay.Snapshot) bool {
		if now.Cycle() == next {
			for i, measure := range measures {
				for warrior := range now.Warriors {
					addPoint(&series[i][warrior], now.Cycle(), measure.of(now, warrior))
				}
			}
			next = min(next+every, to)
		}
		return true
	}
	sample(nil, start)
	_, err := start.Play(ctx, to, sample)
	return append(panels, chart.Caption(start.Conditions())), err
}

func addPoint(series *chart.Series, x, y int) {
	series.X, series.Y = append(series.X, float64(x)), append(series.Y, float64(y))
}
