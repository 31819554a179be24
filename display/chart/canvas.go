package chart

import (
	"image"
	"image/color"
	"math"

	"github.com/corebook/corebook/internal/text"
	"github.com/go-analyze/charts/chartdraw"
	"github.com/go-analyze/charts/chartdraw/drawing"
	"golang.org/x/image/math/fixed"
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

// The SVG renderer knows no weights, so titles get theirs from a class.
const titleCSS = `.title{font:bold 30px 'Liberation Sans',Arial,sans-serif;fill:#1f2328}`

// A canvas draws shapes on either of the library's renderers.
type canvas struct {
	chartdraw.Renderer
	vector bool
}

func tint(c color.RGBA, alpha uint8) drawing.Color {
	return drawing.Color{R: c.R, G: c.G, B: c.B, A: alpha}
}

func (c canvas) trace(points ...image.Point) {
	c.MoveTo(points[0].X, points[0].Y)
	for _, p := range points[1:] {
		c.LineTo(p.X, p.Y)
	}
}

// fill paints boxes, which must not overlap.
func (c canvas) fill(colour color.RGBA, boxes ...image.Rectangle) { c.wash(colour, 0xff, boxes...) }

func (c canvas) wash(colour color.RGBA, alpha uint8, boxes ...image.Rectangle) {
	c.SetFillColor(tint(colour, alpha))
	for i, b := range boxes {
		c.trace(b.Min, image.Pt(b.Max.X, b.Min.Y), b.Max, image.Pt(b.Min.X, b.Max.Y))
		c.Close()
		// A lone box is quickest to rasterise; in an SVG, one path is smaller and has no seams.
		if !c.vector || i == len(boxes)-1 {
			c.Fill()
		}
	}
}

func (c canvas) polygon(colour color.RGBA, alpha uint8, points []image.Point) {
	c.trace(points...)
	c.Close()
	c.SetFillColor(tint(colour, alpha))
	c.Fill()
}

// line is drawn in pieces, as the rasteriser's time grows with the square of
// how often one path crosses a row of pixels.
func (c canvas) line(colour color.RGBA, thickness float64, points []image.Point) {
	const piece = 48
	c.SetStrokeColor(tint(colour, 0xff))
	c.SetStrokeWidth(thickness)
	for from := 0; from < len(points)-1; from += piece {
		c.trace(points[max(from-1, 0):min(from+piece+1, len(points))]...)
		c.Stroke()
	}
}

func (c canvas) dot(colour color.RGBA, alpha uint8, radius float64, at image.Point) {
	c.Circle(radius, at.X, at.Y)
	c.SetFillColor(tint(colour, alpha))
	c.Fill()
}

// A pen is a way to write text.
type pen struct {
	size    int
	color   color.RGBA
	font    Font
	anchor  anchor
	upright bool // reads from bottom to top
}

// An anchor is the part of a text that stands at its position, in half widths.
type anchor int

const (
	middle anchor = 1
	end    anchor = 2
)

func (p pen) width(s string) int {
	face := fonts()[p.font]
	var sum fixed.Int26_6
	for _, r := range s {
		sum += face.HMetric(fixed.I(p.size), face.Index(r)).AdvanceWidth
	}
	return sum.Ceil()
}

func (p pen) widest(texts []string) int {
	most := 0
	for _, s := range texts {
		most = max(most, p.width(s))
	}
	return most
}

// fit shortens a user's text until it fits so many pixels.
func (p pen) fit(s string, room int) string {
	n := max(room*5/p.size, 1) // more than the narrowest letters would fill
	s = text.Printable(text.Shorten(s, n))
	for ; n > 1 && p.width(s) > room; n-- {
		s = text.Shorten(s, n)
	}
	return s
}

func (p pen) fitAll(texts []string, room int) []string {
	fitted := make([]string, len(texts))
	for i, s := range texts {
		fitted[i] = p.fit(s, room)
	}
	return fitted
}

// text writes s with its anchor at x, y, and its capitals centred on that point.
func (c canvas) text(p pen, s string, x, y int) {
	along, across := p.width(s)*int(p.anchor)/2, p.size*35/100
	c.SetFont(fonts()[p.font])
	c.SetFontSize(float64(p.size))
	c.SetFontColor(tint(p.color, 0xff))
	if p.upright {
		c.SetTextRotation(-math.Pi / 2)
		c.Text(s, x+across, y+along)
		c.ClearTextRotation()
		return
	}
	c.Text(s, x-along, y+across)
}

func (c canvas) title(s string, y int) {
	p := pen{size: titleSize, color: Ink(), font: Bold}
	c.SetClassName("title")
	c.text(p, p.fit(s, width-2*edge), edge, y)
	c.SetClassName("")
}
