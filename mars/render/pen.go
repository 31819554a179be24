package render

import (
	"image"

	"github.com/corebook/corebook/display/typeface"
)

// A pen is a typeface and the darkest grey that it draws in.
type pen struct {
	typeface.Face
	key   *typeface.Key // of the picture
	grey  uint8
	drawn map[label]drawnLabel // the frames of an animation repeat most of their words
}

type label struct {
	text string
	room int
}

type drawnLabel struct {
	coverage *image.Alpha
	width    int
}

func newPen(key *typeface.Key, font typeface.Font, pixels int, grey uint8) pen {
	return pen{typeface.Face{Font: font, Size: pixels}, key, grey, map[label]drawnLabel{}}
}

// Fit returns what to draw for a text in so many pixels. What cannot be shown there goes into the picture's key.
func (p pen) Fit(text string, room int) string { return p.key.Fit(p.Face, text, room) }

// Width is the room that a text takes as it is drawn.
func (p pen) Width(text string) int { return p.Face.Width(p.key.Drawable(p.Font, text)) }

// write draws a text on paper from x, with y through its middle, and returns where it ends.
func (s *sheet) write(p pen, x, y int, text string) int {
	l := label{text, s.Rect.Dx() - s.px(margin)/2 - x}
	if p.drawn[l].coverage == nil {
		fitted := p.Fit(text, l.room)
		p.drawn[l] = drawnLabel{p.Draw(fitted), p.Width(fitted)}
	}
	coverage := p.drawn[l].coverage
	for i, alpha := range coverage.Pix {
		if alpha > 0 {
			at := coverage.Rect.Min.Add(image.Pt(x+i%coverage.Stride, y+i/coverage.Stride))
			s.SetColorIndex(at.X, at.Y, uint8((int(alpha)*int(p.grey)+127)/255))
		}
	}
	return x + p.drawn[l].width
}

func (s *sheet) writeRight(p pen, x, y int, text string)  { s.write(p, x-p.Width(text), y, text) }
func (s *sheet) writeCentre(p pen, x, y int, text string) { s.write(p, x-p.Width(text)/2, y, text) }
