package render

import (
	"fmt"
	"image"
	"image/png"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

// axisWidth is the room on the page left of a core, for its addresses.
const axisWidth = margin + 52

// Snapshot shows the core: each cell in the colour of its last writer, with the
// processes marked.
func Snapshot(now *replay.Snapshot) display.Bundle { return still(now, png.DefaultCompression) }

func still(now *replay.Snapshot, compression png.CompressionLevel) display.Bundle {
	s := newSheet(len(now.Warriors), sharp)
	s.encoder.CompressionLevel = compression
	s.snapshot(now, 600)
	return s.bundle(fmt.Sprintf("The core. %s. %s.", now.Title(), now.Moment()), SnapshotText(now))
}

// snapshot draws a whole picture, with a core about that wide on the page.
func (s *sheet) snapshot(now *replay.Snapshot, width int) {
	g := newGrid(now.Rules.CoreSize, s.px(width))
	g.at = image.Pt(s.px(axisWidth), s.px(headingHeight+22))
	s.blank(g.at.X+max(g.width(), s.px(width))+s.px(margin+6), g.at.Y+g.height()+s.px(footHeight(len(now.Warriors))))
	s.heading(now.Title(), now.Moment())
	s.addresses(g)
	s.core(g, now)
	s.legend(now.Setup, now)
	s.coreKey()
	s.caption(now.Conditions())
}

// MaxPanels is the most moments that stand side by side.
const MaxPanels = 24

// Sequence shows from 1 to MaxPanels moments of one battle side by side.
func Sequence(moments []*replay.Snapshot) display.Bundle {
	const gap, labelHeight = 12, 26
	setup := moments[0].Setup
	across := 3
	if len(moments) == 4 {
		across = 2
	}
	across = min(across, len(moments))
	s := newSheet(len(setup.Warriors), sharp)
	g := newGrid(setup.Rules.CoreSize, s.px(600)/across)
	stride := image.Pt(max(g.width(), s.px(600)/across)+s.px(gap), g.height()+s.px(labelHeight+4))
	down := (len(moments) + across - 1) / across
	s.blank(s.px(axisWidth+margin)+across*stride.X, s.px(headingHeight+footHeight(len(setup.Warriors)))+down*stride.Y)
	subject := "The core at " + text.Plural(len(moments), "moment")
	s.heading(setup.Title(), fmt.Sprintf("%s; addresses run across, %d to a row", subject, g.columns))

	texts := make([]string, len(moments))
	for i, now := range moments {
		g.at = image.Pt(s.px(axisWidth)+i%across*stride.X, s.px(headingHeight+labelHeight)+i/across*stride.Y)
		label := "Cycle " + text.Count(now.Cycle())
		if now.Done() {
			label += ", the end"
		}
		s.write(s.body, g.at.X, g.at.Y-s.px(15), label)
		if i%across == 0 {
			s.rowLabels(g, 2*g.ticks())
		}
		s.core(g, now)
		texts[i] = now.Moment() + "\n" + coreText(now)
	}
	s.legend(setup, nil)
	s.coreKey()
	s.caption(setup.Conditions())
	plain := setup.Title() + "\n\n" + strings.Join(texts, "\n") + "\n" + legendText(setup, nil) + coreKeyText(setup)
	return s.bundle(subject+". "+setup.Title()+".", plain)
}
