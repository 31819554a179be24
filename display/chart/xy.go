package chart

import (
	"image"
	"slices"

	"github.com/corebook/corebook/display/typeface"
)

// A Style is how a Series is drawn in an XY.
type Style int

// The styles.
const (
	Line    Style = iota // from left to right, with the interval as a band
	Dots                 // with the interval as a whisker
	Columns              // from Low, or 0, up to Y, and as wide as the XY's Step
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

func (s Series) x(i int) float64 {
	if s.X == nil {
		return float64(i)
	}
	return s.X[i]
}

// base is where column i starts.
func (s Series) base(i int) float64 {
	if s.Low == nil {
		return 0
	}
	return s.Low[i]
}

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

func (p XY) height(key *typeface.Key) int {
	return newHeader(key, p.Title, p.Series).height() + p.areaHeight() + lineGap + room(p.X)
}

func (p XY) draw(c canvas, top int) {
	head := newHeader(c.key, p.Title, p.Series)
	head.draw(c, top)
	f := field{canvas: c}
	f.x, f.y = p.scales(10, p.areaHeight()/75)
	labels := tickPen(end)
	// The least margin is the same for most data, which lines panels up.
	left := edge + room(p.Y) + max(labels.widest(f.y.labels), 72) + 14
	f.area = image.Rect(left, top+head.height(), width-edge-24, top+head.height()+p.areaHeight())

	c.ruleColumns(f.x, f.area)
	for i, tick := range f.y.ticks {
		y := f.at(0, tick).Y
		c.fill(Grid(), image.Rect(left, y-1, f.area.Max.X, y+1))
		c.text(labels, f.y.labels[i], left-14, y)
	}
	c.fill(Muted(), image.Rect(left-1, f.area.Max.Y-1, f.area.Max.X+1, f.area.Max.Y+1))
	c.nameAxes(p.X, p.Y, f.area, top+p.height(c.key))

	// All the bands lie under all the lines, and are fainter if they are many.
	stretches := make([][][]slice, len(p.Series))
	for i, s := range p.Series {
		if s.Style == Line {
			stretches[i] = unbroken(f.slice(s))
		}
		for _, columns := range stretches[i] {
			if s.High != nil {
				f.band(s.colour(i), uint8(max(0x40-8*len(p.Series), 0x18)), columns)
			}
		}
	}
	for i, s := range p.Series {
		s.Color = s.colour(i)
		switch s.Style {
		case Line:
			for _, columns := range stretches[i] {
				f.stretch(s, columns)
			}
		case Dots:
			f.dots(s)
		case Columns:
			f.columns(s, p.Step)
		}
	}
}
