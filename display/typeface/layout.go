package typeface

import (
	"strings"
	"unicode"

	"github.com/corebook/corebook/internal/text"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

func isMark(r rune) bool { return unicode.Is(unicode.Mark, r) }

// visible joins each letter with its marks where Unicode has one character for
// them, and leaves out joiners and the like, which have no shape.
func visible(s string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, text.Printable(s)))
}

// A line is a text as glyphs, placed from the start of its baseline, with y downwards.
// The fonts are sound, so a lookup can only miss, and its zero value then serves:
// the glyph of a box, or no kerning.
type line struct {
	font   *sfnt.Font
	em     fixed.Int26_6
	buffer sfnt.Buffer
	glyphs []glyph
	width  fixed.Int26_6
}

type glyph struct {
	index sfnt.GlyphIndex
	at    fixed.Point26_6
}

func (f Face) layOut(s string, kern bool) *line {
	l := &line{font: fonts()[f.Font], em: fixed.I(f.Size)}
	var letter glyph            // the last that is not a mark
	var ink fixed.Rectangle26_6 // around that letter and its marks, once it has any
	for _, r := range visible(s) {
		index, _ := l.font.GlyphIndex(&l.buffer, r)
		if isMark(r) && index != 0 && l.glyphs != nil {
			ink = l.addMark(index, ink.Union(l.outline(letter.index).Bounds().Add(letter.at)))
			continue
		}
		if kern && l.glyphs != nil {
			kerning, _ := l.font.Kern(&l.buffer, letter.index, index, l.em, font.HintingNone)
			l.width += kerning
		}
		letter, ink = glyph{index, fixed.Point26_6{X: l.width}}, fixed.Rectangle26_6{}
		if !f.Scalable {
			letter.at = fixed.P(l.width.Round(), 0)
		}
		l.glyphs = append(l.glyphs, letter)
		advance, _ := l.font.GlyphAdvance(&l.buffer, index, l.em, font.HintingNone)
		if index == 0 {
			advance = l.em * 5 / 4 // An SVG's viewer may draw an emoji here.
		}
		l.width += advance
	}
	return l
}

// addMark centres a mark on a letter's ink, moves it up or down until it is
// clear of that, and returns the bounds of both.
func (l *line) addMark(index sfnt.GlyphIndex, ink fixed.Rectangle26_6) fixed.Rectangle26_6 {
	mark, gap := l.outline(index).Bounds(), l.em/16
	at := fixed.Point26_6{X: (ink.Min.X + ink.Max.X - mark.Min.X - mark.Max.X) / 2}
	switch {
	case mark.Max.Y < -l.em/2: // It lies above the small letters.
		at.Y = min(0, ink.Min.Y-gap-mark.Max.Y)
	case mark.Min.Y > 0: // It lies below the baseline.
		at.Y = max(0, ink.Max.Y+gap-mark.Min.Y)
	}
	l.glyphs = append(l.glyphs, glyph{index, at})
	return ink.Union(mark.Add(at))
}

// outline is valid until the line's next lookup.
func (l *line) outline(index sfnt.GlyphIndex) sfnt.Segments {
	segments, _ := l.font.LoadGlyph(&l.buffer, index, l.em, nil)
	return segments
}
