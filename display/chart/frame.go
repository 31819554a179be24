package chart

import (
	"fmt"
	"image"
	"image/color"

	"github.com/corebook/corebook/display/typeface"
)

// A Series is one set of values. A value that is not a finite number is a gap.
type Series struct {
	Name      string
	X         []float64 // nil counts from 0; Bars have none
	Y         []float64
	Low, High []float64  // an interval around each Y, or nil
	Color     color.RGBA // the zero value takes the next colour of the palette
	Style     Style
}

func (s Series) colour(index int) color.RGBA {
	if s.Color.A == 0 {
		return Color(index)
	}
	return s.Color
}

// A legend past this many entries would repeat colours.
const maxLegend = 40

func andMore(n int) string { return fmt.Sprintf("and %d more", n) }

// A legendEntry is placed relative to the legend's first line.
type legendEntry struct {
	name   string
	colour color.RGBA
	at     image.Point
}

// A header is a title and a legend.
type header struct {
	title   string
	entries []legendEntry
}

func newHeader(key *typeface.Key, title string, series []Series) header {
	h := header{title: title}
	p, at := newPen(labelSize, Ink(), start), image.Pt(edge, 0)
	for i, s := range series {
		if s.Name == "" || len(h.entries) > maxLegend {
			continue
		}
		entry := legendEntry{name: andMore(len(series) - i), colour: Paper()}
		if len(h.entries) < maxLegend {
			entry = legendEntry{name: key.Fit(p.Face, s.Name, textWidth-labelSize-6), colour: s.colour(i)}
		}
		room := labelSize + 6 + p.Width(entry.name)
		if at.X+room > width-edge {
			at = image.Pt(edge, at.Y+lineGap)
		}
		entry.at = at
		h.entries = append(h.entries, entry)
		at.X += room + 32
	}
	return h
}

func (h header) height() int {
	height := 14
	if h.title != "" {
		height += lineGap + 6
	}
	if n := len(h.entries); n > 0 {
		height += h.entries[n-1].at.Y + lineGap
	}
	return height
}

func (h header) draw(c canvas, top int) {
	y := top + titleSize/2
	if h.title != "" {
		p := newPen(titleSize, Ink(), start)
		p.Font = typeface.Bold
		c.write(p, h.title, textWidth, edge, y)
		y += lineGap + 6
	}
	for _, entry := range h.entries {
		x, y := entry.at.X, y+entry.at.Y
		c.fill(entry.colour, image.Rect(x, y-10, x+20, y+10))
		c.text(newPen(labelSize, Ink(), start), entry.name, x+labelSize+6, y)
	}
}

// room is the space that an axis's name takes.
func room(name string) int {
	if name == "" {
		return 0
	}
	return lineGap
}

// nameAxes writes the names of the axes of an area, with X's ending at bottom.
func (c canvas) nameAxes(x, y string, area image.Rectangle, bottom int) {
	p := newPen(labelSize, Ink(), middle)
	centre := area.Min.Add(area.Max).Div(2)
	c.write(p, x, 2*min(centre.X-edge, width-edge-centre.X), centre.X, bottom-labelSize/2)
	p.upright = true
	c.write(p, y, area.Dy()+2*lineGap, edge+labelSize/2, centre.Y)
}

func tickPen(at anchor) pen { return newPen(smallSize+1, Muted(), at) }

// ruleColumns draws the grid and the labels of a scale that runs across an area.
func (c canvas) ruleColumns(s scale, area image.Rectangle) {
	p, free := tickPen(middle), 0
	for i, tick := range s.ticks {
		x, half := s.place(tick, area.Min.X, area.Max.X), p.Width(s.labels[i])/2
		c.fill(Grid(), image.Rect(x-1, area.Min.Y, x+1, area.Max.Y))
		x = min(x, width-4-half)
		if x-half >= free {
			c.text(p, s.labels[i], x, area.Max.Y+24)
			free = x + half + 12
		}
	}
}
