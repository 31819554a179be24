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
)

// A surface is a bitmap or an SVG document.
type surface interface {
	// boxes may overlap only if they are opaque.
	boxes(colour color.NRGBA, boxes ...image.Rectangle)
	polygon(colour color.NRGBA, corners []image.Point)
	line(colour color.NRGBA, thickness float64, points []image.Point)
	dot(colour color.NRGBA, radius float64, centre image.Point)
	// text writes s with its anchor at x, y, and its capitals centred on that point.
	text(p pen, s string, x, y int)
}

// A canvas draws the parts of a chart on a surface.
type canvas struct{ surface }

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

func (p pen) fitAll(texts []string, room int) []string {
	fitted := make([]string, len(texts))
	for i, s := range texts {
		fitted[i] = p.Fit(s, room)
	}
	return fitted
}
