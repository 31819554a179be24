package chart

import "github.com/corebook/corebook/display"

// Figures returns the data of a chart, for a display.Bundle.
func Figures(c Chart) map[string]string {
	var figures display.Figures
	addFigures(&figures, c)
	return figures.Stored()
}

func addFigures(figures *display.Figures, c Chart) {
	var series []Series
	var labels []string
	switch c := c.(type) {
	case Panels:
		for _, panel := range c {
			addFigures(figures, panel)
		}
	case XY:
		series = c.Series
	case Bars:
		series, labels = c.Series, c.Categories
	case HeatMap:
		labels = append(append(labels, c.Rows...), c.Columns...)
		for _, row := range c.Values {
			figures.Numbers("values[]", row)
		}
	}
	for _, label := range labels {
		figures.Text("labels[]", label)
	}
	for _, s := range series {
		figures.Numbers("series[].x", s.X)
		figures.Numbers("series[].y", s.Y)
		figures.Numbers("series[].low", s.Low)
		figures.Numbers("series[].high", s.High)
	}
}
