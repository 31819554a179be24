// Package chart draws line, bar and scatter charts, histograms and heat maps,
// as PNG, SVG and text. Pictures have their own white ground, so they read the
// same on light and dark themes. The work of drawing is bounded by the size of
// the picture, however many points there are.
package chart

import (
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/typeface"
	"github.com/corebook/corebook/internal/text"
)

// A Chart is one of XY, Bars, HeatMap, Caption and Panels.
type Chart interface {
	// String draws the chart with characters.
	String() string
	// describe says in words what the chart is.
	describe() string
	// layOut fits a user's words with the picture's key, and returns how many rows of pixels the chart fills.
	layOut(key *typeface.Key) (height int, draw drawing)
}

// A drawing draws a chart that is laid out, from a row of the canvas down.
type drawing func(c canvas, top int)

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
	var key typeface.Key
	return key.Explain(display.Bundle{Text: c.String(), PNG: encodePNG(c, &key), Alt: alt, Width: width / 2})
}

// TextOnly is Bundle without the cost of drawing a picture.
func TextOnly(c Chart) display.Bundle { return display.Bundle{Text: c.String()} }

// paint draws a chart on an empty surface, and below it the key to what it could not show.
func paint(chart Chart, c canvas) {
	height, draw := chart.layOut(c.key)
	c.lengthen(height + 2*edge)
	draw(c, edge)
	if lines := c.key.Lines(smallPen().Face, textWidth); lines != nil {
		top := c.lengthen(len(lines) * smallLineGap)
		c.smallPrint(lines, top-edge/2)
	}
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

func (p Panels) layOut(key *typeface.Key) (int, drawing) {
	tops, drawings := make([]int, len(p)+1), make([]drawing, len(p))
	for i, panel := range p {
		height, draw := panel.layOut(key)
		tops[i+1], drawings[i] = tops[i]+height+panelGap, draw
	}
	return max(tops[len(p)]-panelGap, 0), func(c canvas, top int) {
		for i, draw := range drawings {
			draw(c, top+tops[i])
		}
	}
}

// A Caption is a panel of small print.
type Caption string

func (s Caption) String() string   { return text.Printable(string(s)) }
func (s Caption) describe() string { return string(s) }

func (s Caption) layOut(key *typeface.Key) (int, drawing) {
	lines := smallPen().Wrap(key.Drawable(typeface.Regular, string(s)), textWidth)
	return smallSize + (len(lines)-1)*smallLineGap, func(c canvas, top int) { c.smallPrint(lines, top) }
}
