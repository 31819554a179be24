package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/display/typeface"
)

// Pictures are drawn straight into a palette, as that is what both a small PNG
// and a GIF need. It starts with greys from paper to ink, for the edges of letters.
const (
	paper     uint8 = 0
	faint     uint8 = 4
	muted     uint8 = 11
	ink       uint8 = 15
	empty     uint8 = 16 // a cell that nobody has written
	unchanged uint8 = 17 // transparent, in an animation
	tones     uint8 = 18 // the first of each warrior's
)

// A tone is one of a warrior's colours.
type tone uint8

const (
	pale tone = iota
	full
	dark
	toneCount
)

func (t tone) of(warrior int) uint8 { return tones + uint8(warrior)*uint8(toneCount) + uint8(t) }

func palette(warriors int) color.Palette {
	var colours color.Palette
	for grey := range ink + 1 {
		colours = append(colours, chart.Mix(chart.Paper(), chart.Ink(), float64(grey)/float64(ink)))
	}
	colours = append(colours, chart.Mix(chart.Paper(), chart.Grid(), 0.75), chart.Paper())
	for warrior := range warriors {
		colour := chart.Color(warrior)
		colours = append(colours, chart.Mix(colour, chart.Paper(), 0.62), colour, chart.Mix(colour, color.RGBA{}, 0.52))
	}
	return colours
}

// Sizes on the page, in CSS pixels.
const (
	pageWidth = 720
	margin    = 14
	lineGap   = 19
)

// A sheet is a picture being drawn. Its methods take pixels of the picture, of
// which there are scale to each on the page.
type sheet struct {
	*image.Paletted
	scale                    int
	encoder                  png.Encoder
	title, body, small, code pen
	names                    *typeface.Key // stands in for the words that the pens cannot show
	footnotes                []string      // lines that go below the picture as it was laid out
}

// sharp is the scale of a still picture, for slides and dense screens.
const sharp = 2

func newSheet(warriors, scale int) *sheet {
	names := &typeface.Key{}
	return &sheet{
		Paletted: &image.Paletted{Palette: palette(warriors)}, scale: scale, names: names,
		title: newPen(names, typeface.Bold, 15*scale, ink), body: newPen(names, typeface.Regular, 13*scale, ink),
		small: newPen(names, typeface.Regular, 11*scale, muted), code: newPen(names, typeface.Mono, 13*scale, ink),
	}
}

// px turns a size on the page into pixels.
func (s *sheet) px(size int) int { return size * s.scale }

// blank starts a new picture.
func (s *sheet) blank(width, height int) {
	s.Paletted = image.NewPaletted(image.Rect(0, 0, width, height), s.Palette)
}

func box(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func (s *sheet) fill(area image.Rectangle, colour uint8) {
	area = area.Intersect(s.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := s.Pix[y*s.Stride:][area.Min.X:area.Max.X]
		for x := range row {
			row[x] = colour
		}
	}
}

func (s *sheet) outline(area image.Rectangle, thickness int, colour uint8) {
	s.fill(box(area.Min.X, area.Min.Y, area.Dx(), thickness), colour)
	s.fill(box(area.Min.X, area.Max.Y-thickness, area.Dx(), thickness), colour)
	s.fill(box(area.Min.X, area.Min.Y, thickness, area.Dy()), colour)
	s.fill(box(area.Max.X-thickness, area.Min.Y, thickness, area.Dy()), colour)
}

// ring circles a cell in a colour, edged with ink and paper to stand out on any ground.
func (s *sheet) ring(cell image.Rectangle, colour uint8) {
	// In half pixels, so that it is centred on cells of odd and even size.
	inner, centre := min(max(cell.Dx()+s.px(3), s.px(8)), s.px(18)), cell.Min.Add(cell.Max)
	outer := inner + s.px(7)
	area := cell.Inset(-outer/2 - s.scale).Intersect(s.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy := 2*x+1-centre.X, 2*y+1-centre.Y
			within := func(from, to int) bool { return from*from <= dx*dx+dy*dy && dx*dx+dy*dy < to*to }
			switch {
			case within(inner+s.scale+1, outer-s.scale-1):
				s.SetColorIndex(x, y, colour)
			case within(inner, outer):
				s.SetColorIndex(x, y, ink)
			case within(outer, outer+s.px(2)):
				s.SetColorIndex(x, y, paper)
			}
		}
	}
}

// headingHeight is the room on the page for a title and the line below it.
const headingHeight = margin + 2*lineGap + 6

func (s *sheet) heading(title, subtitle string) {
	s.write(s.title, s.px(margin), s.px(margin+8), title)
	s.write(s.body, s.px(margin), s.px(margin+9+lineGap), subtitle)
}

// caption writes small print at the foot. What its line has no room for follows as footnotes.
func (s *sheet) caption(text string) {
	lines := s.small.Wrap(s.names.Drawable(s.small.Font, text), s.textWidth())
	s.write(s.small, s.px(margin), s.Rect.Dy()-s.px(margin+2), lines[0])
	s.footnotes = lines[1:]
}

func (s *sheet) textWidth() int { return s.Rect.Dx() - s.px(margin+margin/2) }

// finish lengthens the picture by its footnotes, and by the key to the words that it could not show.
func (s *sheet) finish() {
	const footnoteGap = 15
	for _, line := range slices.Concat(s.footnotes, s.names.Lines(s.small.Face, s.textWidth())) {
		s.Pix = append(s.Pix, make([]uint8, s.px(footnoteGap)*s.Stride)...)
		s.Rect.Max.Y += s.px(footnoteGap)
		s.write(s.small, s.px(margin), s.Rect.Dy()-s.px(margin+2), line)
	}
}

func (s *sheet) bundle(alt, text string) display.Bundle {
	s.finish()
	var out bytes.Buffer
	_ = s.encoder.Encode(&out, s.Paletted) // a buffer does not fail
	return s.names.Explain(display.Bundle{Text: text, PNG: out.Bytes(), Alt: alt, Width: s.Rect.Dx() / s.scale})
}
