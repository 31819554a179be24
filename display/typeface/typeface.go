// Package typeface measures, fits and draws a line of text for a picture. Its
// fonts are in the binary, so a picture does not depend on what is installed.
// They cover Latin, Greek and Cyrillic; any other letter is drawn as a box.
package typeface

import (
	"sort"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/corebook/corebook/internal/text"
	"golang.org/x/image/font/sfnt"
)

// A Font is one of the typefaces in the binary. They have Arial's and
// Courier's widths, so an SVG keeps its layout where a viewer substitutes those.
type Font int

// The fonts.
const (
	Regular Font = iota
	Bold
	Mono
)

var fonts = sync.OnceValue(func() (parsed [3]*sfnt.Font) {
	for i, ttf := range [][]byte{liberationsansregular.TTF, liberationsansbold.TTF, liberationmonoregular.TTF} {
		font, err := sfnt.Parse(ttf)
		if err != nil {
			panic(err)
		}
		parsed[i] = font
	}
	return parsed
})

// CanDraw reports whether the font has every letter and mark of s.
func (f Font) CanDraw(s string) bool {
	for _, r := range visible(s) {
		if index, _ := fonts()[f].GlyphIndex(nil, r); index == 0 {
			return false
		}
	}
	return true
}

// A Face is a font at a size.
type Face struct {
	Font Font
	Size int // of an em, in pixels
	// Scalable text may also be written to an SVG. Its letters do not snap to
	// whole pixels, and its width leaves room for a viewer that does not kern.
	Scalable bool
}

// Baseline is how far the foot of a capital lies below its middle.
func (f Face) Baseline() int { return f.Size * 35 / 100 }

// Width is the room that s takes, in pixels.
func (f Face) Width(s string) int { return f.layOut(s, !f.Scalable).width.Ceil() }

// Fit makes s printable, and shortens it with an ellipsis until it fits so many
// pixels. It never cuts between a letter and its marks.
func (f Face) Fit(s string, room int) string {
	var cuts []int
	for i, r := range s {
		if !isMark(r) {
			cuts = append(cuts, i)
		}
		if len(cuts) > max(room, 1) { // No letter is narrower than a pixel, so the rest need not be measured.
			s = s[:i] + "…"
			break
		}
	}
	if len(cuts) <= 1 || f.Width(s) <= room {
		return text.Printable(s)
	}
	tooWide := sort.Search(len(cuts), func(i int) bool { return f.Width(s[:cuts[i]]+"…") > room })
	return text.Printable(s[:cuts[max(tooWide-1, 0)]]) + "…"
}
