package render

import (
	"image"

	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A pen is a typeface and the darkest grey that it draws in.
type pen struct {
	face  font.Face
	grey  uint8
	drawn map[string]*image.Alpha // the frames of an animation repeat most of their words
}

func newPen(typeface chart.Font, pixels int, grey uint8) pen {
	return pen{typeface.Face(pixels), grey, map[string]*image.Alpha{}}
}

// coverage returns a text as it covers the paper from x = 0, with y = 0 through its middle.
func (p pen) coverage(text string) *image.Alpha {
	if p.drawn[text] == nil {
		em := p.face.Metrics().Height.Ceil()
		p.drawn[text] = image.NewAlpha(image.Rect(-1, -em, font.MeasureString(p.face, text).Ceil()+1, em))
		drawer := font.Drawer{Dst: p.drawn[text], Src: image.Opaque, Face: p.face, Dot: fixed.P(0, em*7/20)}
		drawer.DrawString(text)
	}
	return p.drawn[text]
}

func (p pen) width(text string) int { return p.coverage(text).Rect.Max.X - 1 }

// fit shortens a text to a width.
func (p pen) fit(label string, width int) string {
	for n := len([]rune(label)); n > 1 && p.width(label) > width; {
		n = max(1, min(n-1, n*width/p.width(label)))
		label = text.Shorten(label, n)
	}
	return label
}

// write draws a text on paper from x, with y through its middle, and returns where it ends.
func (s *sheet) write(p pen, x, y int, text string) int {
	text = p.fit(text, s.Rect.Dx()-s.px(margin)/2-x)
	coverage := p.coverage(text)
	for i, alpha := range coverage.Pix {
		if alpha > 0 {
			at := coverage.Rect.Min.Add(image.Pt(x+i%coverage.Stride, y+i/coverage.Stride))
			s.SetColorIndex(at.X, at.Y, uint8((int(alpha)*int(p.grey)+127)/255))
		}
	}
	return x + p.width(text)
}

func (s *sheet) writeRight(p pen, x, y int, text string)  { s.write(p, x-p.width(text), y, text) }
func (s *sheet) writeCentre(p pen, x, y int, text string) { s.write(p, x-p.width(text)/2, y, text) }
