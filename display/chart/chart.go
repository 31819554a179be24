// Package chart draws line, bar and scatter charts, histograms and heat maps,
// as PNG, SVG and text. Pictures have their own white ground, so they read the
// same on light and dark themes. The work of drawing is bounded by the size of
// the picture, however many points there are.
package chart

import (
	"image"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
)

// A Chart is one of XY, Bars, HeatMap, Caption and Panels.
type Chart interface {
	// String draws the chart with characters.
	String() string
	// describe says in words what the chart is.
	describe() string
	// height is in pixels; draw fills that many below top.
	height() int
	draw(c canvas, top int)
}

// Labels are the words around a chart. Any may be empty.
type Labels struct {
	Title string
	X, Y  string
}

func (l Labels) describe() string {
	if l.Title == "" && l.X != "" && l.Y != "" {
		return l.Y + " by " + l.X
	}
	return l.Title
}

// Bundle shows a chart as a picture, and as text where there are none.
func Bundle(c Chart) display.Bundle {
	alt := strings.TrimSuffix("Chart: "+text.Printable(c.describe()), ": ")
	return display.Bundle{Text: c.String(), PNG: PNG(c), Alt: alt, Width: width / 2}
}

func bounds(c Chart) image.Rectangle { return image.Rect(0, 0, width, c.height()+2*edge) }

func paint(c Chart, s surface) {
	canvas{s}.fill(Paper(), bounds(c))
	c.draw(canvas{s}, edge)
}

// Panels are charts one above the other, in one picture.
type Panels []Chart

func (p Panels) String() string {
	texts := make([]string, len(p))
	for i, panel := range p {
		texts[i] = panel.String()
	}
	return strings.Join(texts, "\n\n")
}

func (p Panels) describe() string {
	var words []string
	for _, panel := range p {
		if s := panel.describe(); s != "" {
			words = append(words, s)
		}
	}
	return strings.Join(words, "; ")
}

func (p Panels) height() int {
	sum := 0
	for _, panel := range p {
		sum += panel.height() + panelGap
	}
	return max(sum-panelGap, 0)
}

func (p Panels) draw(c canvas, top int) {
	for _, panel := range p {
		panel.draw(c, top)
		top += panel.height() + panelGap
	}
}

// A Caption is a panel of one line of small print.
type Caption string

func (s Caption) String() string   { return text.Printable(string(s)) }
func (s Caption) describe() string { return string(s) }
func (Caption) height() int        { return smallSize }

func (s Caption) draw(c canvas, top int) {
	pen := newPen(smallSize, Muted(), start)
	c.text(pen, pen.Fit(string(s), width-2*edge), edge, top+smallSize/2)
}
