package typeface

import (
	"image"
	"sync"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// Draw returns how s covers each pixel. The text starts at x = 0, and y = 0 runs
// through the middle of its capitals.
func (f Face) Draw(s string) *image.Alpha {
	l := f.layOut(s, true)
	overhang := f.Size / 4 // The hook of a j, or a mark, may reach past the text's width.
	mask := image.NewAlpha(image.Rect(-overhang, -f.Size, l.width.Ceil()+overhang, f.Size))
	for _, g := range l.glyphs {
		pixel := image.Pt(g.at.X.Floor(), g.at.Y.Floor())
		g.at = g.at.Sub(fixed.P(pixel.X, pixel.Y))
		add(mask, l.rasterise(g), pixel.Add(image.Pt(0, f.Baseline())))
	}
	return mask
}

func add(mask, letter *image.Alpha, at image.Point) {
	area := mask.Rect.Intersect(letter.Rect.Add(at))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := mask.Pix[mask.PixOffset(area.Min.X, y):]
		for i, alpha := range letter.Pix[letter.PixOffset(area.Min.X-at.X, y-at.Y):][:area.Dx()] {
			row[i] += min(alpha, 0xff-row[i])
		}
	}
}

// letters holds the *image.Alpha of each letterKey drawn so far, as pictures repeat a few letters often.
var letters sync.Map

type letterKey struct {
	font *sfnt.Font
	em   fixed.Int26_6
	glyph
}

// rasterise draws a glyph whose origin lies within the first pixel.
func (l *line) rasterise(g glyph) *image.Alpha {
	key := letterKey{l.font, l.em, g}
	if letter, ok := letters.Load(key); ok {
		return letter.(*image.Alpha)
	}
	outline := l.outline(g.index)
	ink := outline.Bounds().Add(g.at)
	letter := image.NewAlpha(image.Rect(ink.Min.X.Floor(), ink.Min.Y.Floor(), ink.Max.X.Ceil(), ink.Max.Y.Ceil()))
	path := vector.NewRasterizer(letter.Rect.Dx(), letter.Rect.Dy())
	trace(path, outline, g.at.Sub(fixed.P(letter.Rect.Min.X, letter.Rect.Min.Y)))
	path.Draw(letter, letter.Rect, image.Opaque, image.Point{})
	letters.Store(key, letter)
	return letter
}

// trace adds a glyph's outline to a path. It makes lines of the curves itself,
// in whole numbers, so that every processor draws the same.
func trace(path *vector.Rasterizer, outline sfnt.Segments, origin fixed.Point26_6) {
	const steps, pixel = 4, 64
	var from fixed.Point26_6
	for _, segment := range outline {
		to := origin.Add(segment.Args[0])
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			path.MoveTo(float32(to.X)/pixel, float32(to.Y)/pixel)
		case sfnt.SegmentOpLineTo:
			path.LineTo(float32(to.X)/pixel, float32(to.Y)/pixel)
		default: // TrueType's only curves are quadratic.
			control := to
			to = origin.Add(segment.Args[1])
			for done := fixed.Int26_6(1); done <= steps; done++ {
				left := steps - done
				x := left*left*from.X + 2*left*done*control.X + done*done*to.X
				y := left*left*from.Y + 2*left*done*control.Y + done*done*to.Y
				path.LineTo(float32(x)/(steps*steps*pixel), float32(y)/(steps*steps*pixel))
			}
		}
		from = to
	}
}
