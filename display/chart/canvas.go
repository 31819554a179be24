package chart

import (
	"image"
	"image/color"

	"github.com/corebook/corebook/display/typeface"
)

// Sizes in pixels, two to each pixel on the page.
const (
	width     = 1440
	edge      = 28
	panelGap  = 24
	titleSize = 30
	labelSize = 25
	smallSize = 22
	lineGap   = 40 // from one line of labels to the next

	smallLineGap = 30
	textWidth    = width - 2*edge
)

// A surface is a bitmap or an SVG document.
type surface interface {
	// lengthen adds so many rows of paper at the foot, and returns the first.
	lengthen(rows int) (top int)
	// boxes may overlap only if they are opaque.
	boxes(colour color.NRGBA, boxes ...image.Rectangle)
	polygon(colour color.NRGBA, corners []image.Point)
	line(colour color.NRGBA, thickness float64, points []image.Point)
	dot(colour color.NRGBA, radius float64, centre image.Point)
	// text writes s with its anchor at x, y, and its capitals centred on that point.
	text(p pen, s string, x, y int)
}

// A canvas draws the parts of a chart on a surface.
type canvas struct {
	surface
	key *typeface.Key
}

func tint(c color.RGBA, alpha uint8) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, alpha} }

func (c canvas) fill(colour color.RGBA, boxes ...image.Rectangle) {
	c.boxes(tint(colour, 0xff), boxes...)
}

// A pen is a way to write text.
type pen struct {
	typeface.Face
	color   color.RGBA
	anchor  anchor
	upright bool // reads from bottom to top
}

// An anchor is the part of a text that stands at its position, in half widths.
type anchor int

const (
	start anchor = iota
	middle
	end
)

func newPen(size int, colour color.RGBA, at anchor) pen {
	return pen{Face: typeface.Face{Size: size, Scalable: true}, color: colour, anchor: at}
}

func (p pen) widest(texts []string) int {
	most := 0
	for _, s := range texts {
		most = max(most, p.Width(s))
	}
	return most
}

func (p pen) fitAll(key *typeface.Key, texts []string, room int) []string {
	fitted := make([]string, len(texts))
	for i, s := range texts {
		fitted[i] = key.Fit(p.Face, s, room)
	}
	return fitted
}

// write draws a user's words in so many pixels. What cannot be shown there goes into the key.
func (c canvas) write(p pen, s string, room, x, y int) { c.text(p, c.key.Fit(p.Face, s, room), x, y) }

// smallPrint draws lines that each fit the picture's width.
func (c canvas) smallPrint(lines []string, top int) {
	for i, line := range lines {
		c.text(smallPen(), line, edge, top+i*smallLineGap+smallSize/2)
	}
}

func smallPen() pen { return newPen(smallSize, Muted(), start) }

// axisNameRoom is the space that an axis's name takes.
func axisNameRoom(name string) int {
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
