package report

import (
	"math"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
)

// An Interval is the low and high ends of a 95% interval. A pointer to one is nil where none is known.
type Interval = [2]float64

func interval(i *arena.Interval) *Interval {
	if i == nil {
		return nil
	}
	return &Interval{i.Low, i.High}
}

// ends are the low and high columns of a table that is saved.
func ends(i *Interval, cell func(float64) display.Cell) []display.Cell {
	if i == nil {
		return make([]display.Cell, 2)
	}
	return []display.Cell{cell(i[0]), cell(i[1])}
}

func span(i *Interval) string { return text.Fixed(i[0], 1) + " to " + text.Fixed(i[1], 1) }

// spanCell lines up with numbers. It is for tables that are only shown.
func spanCell(i *Interval, unit string) display.Cell {
	if i == nil {
		return display.Cell{}
	}
	if i[0] == i[1] {
		return display.Figure(i[0], "exact")
	}
	return display.Figure(i[0], span(i)+unit)
}

// within follows a figure in a sentence.
func within(i *Interval) string {
	if i == nil {
		return "(no interval)"
	}
	if i[0] == i[1] {
		return "(exact)"
	}
	return "(95% interval " + span(i) + ")"
}

// caveat says what P-space does to a result's intervals.
func caveat(c arena.Certainty) string {
	switch c {
	case arena.BetweenMatches:
		return "With P-space a whole match is one sample, so its intervals are taken between the matches."
	case arena.Unknown:
		return "With P-space a whole match is one sample, which gives no interval. " +
			"For one, give match, benchmark or compare a number of rounds and an option such as matches: 20."
	}
	return ""
}

// addPoint appends a value with its interval.
func addPoint(s *chart.Series, y float64, i *Interval) {
	if i == nil {
		i = &Interval{math.NaN(), math.NaN()} // which a chart leaves out
	}
	s.Y, s.Low, s.High = append(s.Y, y), append(s.Low, i[0]), append(s.High, i[1])
}
