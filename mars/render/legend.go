package render

import (
	"fmt"
	"image"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

const swatchSide = 11

// legendColumns leaves a duel's names the whole width.
func legendColumns(warriors int) int {
	if warriors <= 3 {
		return 1
	}
	return 2
}

// footHeight is the room on the page for a legend, a key and a caption.
func footHeight(warriors int) int {
	lines := (warriors-1)/legendColumns(warriors) + 1
	return 10 + (lines+2)*lineGap + margin/2
}

func (s *sheet) swatch(x, y int, colour uint8) image.Rectangle {
	area := box(x, y-s.px(swatchSide)/2, s.px(swatchSide), s.px(swatchSide))
	s.fill(area, colour)
	return area
}

// legend names the warriors at the foot of a picture. If there is a snapshot,
// it says how they stand.
func (s *sheet) legend(setup *replay.Setup, now *replay.Snapshot) {
	top := s.Rect.Dy() - s.px(footHeight(len(setup.Warriors))-10-lineGap/2)
	columns := legendColumns(len(setup.Warriors))
	width := (s.Rect.Dx() - 2*s.px(margin)) / columns
	for warrior, name := range setup.Names() {
		x, y := s.px(margin)+warrior%columns*width, top+warrior/columns*s.px(lineGap)
		s.swatch(x, y, full.of(warrior))
		detail := ""
		if now != nil {
			detail = standing(now, warrior)
		}
		x = s.write(s.body, x+s.px(swatchSide+6), y, s.body.Fit(name, width-s.px(40)-s.small.Width(detail)))
		s.write(s.small, x+s.px(8), y+s.px(1), detail)
	}
}

func standing(now *replay.Snapshot, warrior int) string {
	processes := "dead"
	if n := now.ProcessCount(warrior); n > 0 {
		processes = text.Plural(n, "process")
	}
	return fmt.Sprintf("%s, %s", processes, text.Plural(now.Territory(warrior), "cell"))
}

// A sign is one entry of a key: a swatch, perhaps with a mark on it.
type sign struct {
	meaning string
	colour  uint8
	mark    func(swatch image.Rectangle)
}

// key says what the marks of a picture mean, in the first warrior's colours.
func (s *sheet) key(signs ...sign) {
	x, y := s.px(margin), s.Rect.Dy()-s.px(margin+2+lineGap)
	for _, sign := range signs {
		swatch := s.swatch(x, y, sign.colour)
		if sign.mark != nil {
			sign.mark(swatch)
		}
		x = s.write(s.small, x+s.px(swatchSide+6), y, sign.meaning) + s.px(16)
	}
}

func (s *sheet) coreKey() {
	s.key(
		sign{"colour: last writer", full.of(0), nil},
		sign{"never written", empty, nil},
		sign{"process", full.of(0), func(cell image.Rectangle) { s.fill(dot(cell), dark.of(0)) }},
		sign{"next to run", paper, func(cell image.Rectangle) { s.ring(cell.Inset(s.px(4)), full.of(0)) }},
	)
}
