package chart

import (
	"fmt"
	"image"
	"image/color"

	"github.com/corebook/corebook/display/typeface"
)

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

// above lays a chart out below the header. The body draws in so many rows, between top and bottom.
func (h header) above(height int, body func(c canvas, top, bottom int)) (int, drawing) {
	return h.height() + height, func(c canvas, top int) {
		h.draw(c, top)
		top += h.height()
		body(c, top, top+height)
	}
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
