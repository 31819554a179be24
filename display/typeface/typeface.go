// Package typeface measures, fits and draws a line of text for a picture. Its
// fonts are in the binary, so a picture does not depend on what is installed.
// They cover Latin, Greek and Cyrillic; a [Key] stands in for other letters,
// and for text that is too long.
package typeface

import (
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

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
	return !strings.ContainsFunc(visible(s), func(r rune) bool { return !f.has(r) })
}

// has denies Hebrew, which is in the fonts, but would be laid out backwards.
func (f Font) has(r rune) bool {
	if r <= unicode.MaxASCII {
		return true
	}
	index, _ := fonts()[f].GlyphIndex(nil, r)
	return index != 0 && !unicode.Is(unicode.Hebrew, r)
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
// pixels. What it cuts is lost, so a user's words go through [Key.Fit].
func (f Face) Fit(s string, room int) string {
	s = text.Shorten(s, max(room, 1)) // No letter is narrower than a pixel, so the rest need not be measured.
	if f.Width(s) <= room {
		return s
	}
	tooWide := sort.Search(utf8.RuneCountInString(s), func(n int) bool { return f.Width(text.Shorten(s, n)) > room })
	return text.Shorten(s, max(tooWide-1, 0))
}

// Wrap breaks a printable text into lines of so many pixels, at spaces where it can.
func (f Face) Wrap(s string, room int) (lines []string) {
	for f.Width(s) > room {
		line := strings.TrimSuffix(f.Fit(s, room), "…")
		if space := strings.LastIndexByte(line, ' '); space > len(line)/2 {
			line = line[:space]
		}
		if line == "" {
			break
		}
		lines = append(lines, line)
		s = strings.TrimLeft(s[len(line):], " ")
	}
	return append(lines, s)
}
