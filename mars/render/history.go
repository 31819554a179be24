package render

import (
	"context"

	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

// A History is how each warrior's processes and territory went over time.
type History struct {
	Processes, Territory chart.XY
	caption              chart.Caption
}

// NewHistory follows a battle from a snapshot up to a cycle that it reaches.
func NewHistory(ctx context.Context, start *replay.Snapshot, to int) (*History, error) {
	const points = 600
	over := func(title, y string) chart.XY {
		xy := chart.XY{
			Labels: chart.Labels{Title: title + ": " + start.Title(), X: "Cycle", Y: y},
			XAxis:  chart.Axis{Min: float64(start.Cycle()), Max: float64(to)}, YAxis: chart.Axis{Zero: true},
		}
		for _, name := range start.Names() {
			xy.Series = append(xy.Series, chart.Series{Name: name})
		}
		return xy
	}
	caption := chart.Caption(start.Conditions())
	h := &History{over("Processes", "Processes"), over("Territory", "Cells last written"), caption}
	h.sample(start)
	every, sampled := max(1, (to-start.Cycle())/points), start.Cycle()
	_, err := start.Play(ctx, to, func(_ *mars.Step, now *replay.Snapshot) bool {
		if cycle := now.Cycle(); cycle == sampled+every || cycle == to {
			h.sample(now)
			sampled = cycle
		}
		return true
	})
	return h, err
}

func (h *History) sample(now *replay.Snapshot) {
	add := func(series *chart.Series, y int) {
		series.X, series.Y = append(series.X, float64(now.Cycle())), append(series.Y, float64(y))
	}
	for warrior := range now.Warriors {
		add(&h.Processes.Series[warrior], now.ProcessCount(warrior))
		add(&h.Territory.Series[warrior], now.Territory(warrior))
	}
}

// Chart stacks some of a History's charts above the conditions of the battle.
func (h *History) Chart(panels ...chart.XY) chart.Chart {
	var stack chart.Panels
	for _, panel := range panels {
		panel.Short = len(panels) > 1
		stack = append(stack, panel)
	}
	return append(stack, h.caption)
}
