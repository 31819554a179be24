package chart

import (
	"image"
	"slices"

	"github.com/corebook/corebook/display/typeface"
)

// An XY is a chart of numbers against numbers.
type XY struct {
	Labels
	Series       []Series
	XAxis, YAxis Axis
	Step         float64 // from the middle of one column to the next
	Short        bool    // half the height, for Panels
}

// Past these counts, marks would hide each other.
const (
	maxMarkedPoints = 40   // on a line
	maxDots         = 2000 // more are drawn as a density
)

func (p XY) scales(xTicks, yTicks int) (x, y scale) {
	var xs, ys [][]float64
	round := false
	for _, s := range p.Series {
		across := s.X
		if across == nil {
			across = []float64{0, float64(max(len(s.Y)-1, 0))}
		}
		if s.Style == Columns && len(across) > 0 {
			across = []float64{slices.Min(across) - p.Step/2, slices.Max(across) + p.Step/2}
			p.YAxis.Zero = true
		}
		round = round || s.Style == Dots
		xs, ys = append(xs, across), append(ys, s.Y, s.Low, s.High)
	}
	return p.XAxis.fit(xTicks, round, xs...), p.YAxis.fit(yTicks, true, ys...)
}

func (p XY) areaHeight() int {
	if p.Short {
		return 300
	}
	return 540
}

func (p XY) layOut(key *typeface.Key) (int, drawing) {
	return newHeader(key, p.Title, p.Series).above(p.areaHeight()+lineGap+axisNameRoom(p.X), p.draw)
}

func (p XY) draw(c canvas, top, bottom int) {
	a := axes{canvas: c}
	a.x, a.y = p.scales(10, p.areaHeight()/75)
	labels := tickPen(end)
	// The least margin is the same for most data, which lines panels up.
	left := edge + axisNameRoom(p.Y) + max(labels.widest(a.y.labels), 72) + 14
	a.area = image.Rect(left, top, width-edge-24, top+p.areaHeight())

	c.ruleColumns(a.x, a.area)
	for i, tick := range a.y.ticks {
		y := a.at(0, tick).Y
		c.fill(Grid(), image.Rect(left, y-1, a.area.Max.X, y+1))
		c.text(labels, a.y.labels[i], left-14, y)
	}
	c.fill(Muted(), image.Rect(left-1, a.area.Max.Y-1, a.area.Max.X+1, a.area.Max.Y+1))
	c.nameAxes(p.X, p.Y, a.area, bottom)

	// All the bands lie under all the lines, and are fainter if they are many.
	lines := make([][]pixelColumn, len(p.Series))
	for i, s := range p.Series {
		if s.Style == Line {
			lines[i] = a.reduce(s)
			a.band(tint(s.colour(i), uint8(max(0x40-8*len(p.Series), 0x18))), lines[i])
		}
	}
	for i, s := range p.Series {
		s.Color = s.colour(i)
		switch s.Style {
		case Line:
			for _, columns := range split(lines[i], func(_, c pixelColumn) bool { return c.afterGap }) {
				a.stretch(s, columns)
			}
		case Dots:
			a.dots(s)
		case Columns:
			a.columns(s, p.Step)
		}
	}
}
