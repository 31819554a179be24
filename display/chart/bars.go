package chart

import (
	"fmt"
	"image"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/typeface"
	"github.com/corebook/corebook/internal/text"
)

// More bars than this make a picture taller than two screens.
const maxBars = 60

// Bars has a bar for each category and series. They run across, so that names
// can be read: X names the values, and Y the categories.
type Bars struct {
	Labels
	Categories []string
	Series     []Series // with a Y for each category
	Axis       Axis
	Stacked    bool // values below 0 then count as 0
}

// lanes is the number of bars in a category.
func (b Bars) lanes() int {
	if b.Stacked {
		return 1
	}
	return max(len(b.Series), 1)
}

// shown cuts a long chart, and says so in the name of its axis.
func (b Bars) shown() Bars {
	if most := max(maxBars/b.lanes(), 1); len(b.Categories) > most {
		b.X += fmt.Sprintf(" (the first %d of %s)", most, text.Count(len(b.Categories)))
		b.Categories = b.Categories[:most]
	}
	return b
}

// A bar is one value, placed on the axis.
type bar struct {
	category, lane, series int
	from, to, low, high    float64
	label                  string
}

func (b Bars) bars() (bars []bar, axis scale) {
	var values, reach []float64
	for _, s := range b.Series {
		values = append(values, s.Y[:len(b.Categories)]...)
	}
	decimals := display.Decimals(values...)
	if decimals > 1 {
		decimals-- // A label needs a digit less than a table.
	}
	if b.Axis.Percent {
		decimals = 3
	}
	for i := range b.Categories {
		sum := 0.0
		for j, s := range b.Series {
			v := s.Y[i]
			if !b.Axis.plottable(v) {
				continue
			}
			next := bar{category: i, lane: j, series: j, to: v, low: v, high: v, label: b.Axis.format(v, decimals)}
			switch {
			case b.Stacked:
				next.lane, next.from = 0, sum
				sum += max(v, 0)
				next.to, next.low, next.high = sum, sum, sum
			case s.hasInterval(i):
				next.low, next.high = s.Low[i], s.High[i]
			}
			bars, reach = append(bars, next), append(reach, next.to, next.low, next.high)
		}
	}
	b.Axis.Zero = true
	return bars, b.Axis.fit(8, false, reach)
}

// pitch is the thickness of a bar, and the distance between categories.
func (b Bars) pitch() (thickness, pitch int) {
	switch count := len(b.Categories) * b.lanes(); {
	case count == 1:
		thickness = 72
	case count <= 8:
		thickness = 44
	default:
		thickness = 28
	}
	return thickness, thickness*b.lanes() + thickness/2
}

func (b Bars) layOut(key *typeface.Key) (int, drawing) {
	b = b.shown()
	_, pitch := b.pitch()
	return newHeader(key, b.Title, b.Series).above(pitch*len(b.Categories)+lineGap+axisNameRoom(b.X), b.draw)
}

func (b Bars) draw(c canvas, top, bottom int) {
	bars, axis := b.bars()
	thickness, pitch := b.pitch()

	namePen, valuePen := newPen(labelSize, Ink(), end), newPen(smallSize+1, Ink(), start)
	names := namePen.fitAll(c.key, b.Categories, 400)
	area := image.Rect(edge+axisNameRoom(b.Y)+namePen.widest(names)+16, top, width-edge-24, top+pitch*len(names))
	for _, bar := range bars {
		if !b.Stacked {
			area.Max.X = min(area.Max.X, width-edge-valuePen.Width(bar.label)-12)
		}
	}
	c.ruleColumns(axis, area)
	c.nameAxes(b.X, b.Y, area, bottom)
	for i, name := range names {
		c.text(namePen, name, area.Min.X-16, top+i*pitch+pitch/2)
	}
	place := func(v float64) int { return axis.place(v, area.Min.X, area.Max.X) }
	for _, bar := range bars {
		y := top + bar.category*pitch + thickness/4 + bar.lane*thickness
		shape, centre := image.Rect(place(bar.from), y+1, place(bar.to), y+thickness-1), y+thickness/2
		colour := b.Series[bar.series].colour(bar.series)
		c.fill(colour, shape)
		if bar.low != bar.high {
			c.whisker(place(bar.low), place(bar.high), centre)
		}
		switch {
		case !b.Stacked:
			c.text(valuePen, bar.label, place(max(bar.to, bar.high, 0))+12, centre)
		case valuePen.Width(bar.label)+12 < shape.Dx():
			c.text(newPen(valuePen.Size, legibleOn(colour), middle), bar.label, (shape.Min.X+shape.Max.X)/2, centre)
		}
	}
	if !b.Stacked {
		c.fill(Muted(), image.Rect(place(0)-1, area.Min.Y, place(0)+1, area.Max.Y))
	}
}

func (c canvas) whisker(from, to, y int) {
	c.fill(Ink(), image.Rect(from, y-1, to, y+1), image.Rect(from-1, y-8, from+1, y+8), image.Rect(to-1, y-8, to+1, y+8))
}
