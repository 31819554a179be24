package render

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/replay"
)

// MaxZoom is the most cells in a zoomed picture: the longest warrior of any hill.
const MaxZoom = 200

// Zoom shows from 1 to MaxZoom cells with their disassembly, below a bar of the
// whole core that says where they lie.
func Zoom(now *replay.Snapshot, rows []replay.Row) display.Bundle {
	const top = headingHeight + 62
	s := newSheet(len(now.Warriors), sharp)
	s.blank(s.px(pageWidth), s.px(top+len(rows)*lineGap+footHeight(len(now.Warriors))))
	subject := fmt.Sprintf("Cells %d to %d", rows[0].Address, rows[len(rows)-1].Address)
	s.heading(now.Title(), subject+". "+now.Moment())
	s.coreBar(now, box(s.px(margin), s.px(headingHeight+4), s.px(pageWidth-2*margin), s.px(14)), rows)

	const address, cell, label, code, processes, writer = 62, 74, 100, 172, 376, 516
	s.writeRight(s.small, s.px(address), s.px(top-10), "Address")
	for _, column := range []struct {
		x    int
		name string
	}{{label, "Label"}, {code, "Instruction"}, {processes, "Processes"}, {writer, "Last written by"}} {
		s.write(s.small, s.px(column.x), s.px(top-10), column.name)
	}
	s.fill(box(s.px(margin), s.px(top-1), s.px(pageWidth-2*margin), 1), faint)
	names := now.Names()
	short := newAbridger(names, s.small, s.px(72))
	for i, row := range rows {
		y := s.px(top + i*lineGap + lineGap/2 + 2)
		pen := s.code
		if row.Owner == replay.Nobody {
			pen.grey = (faint + muted) / 2
		}
		s.writeRight(pen, s.px(address), y, strconv.Itoa(row.Address))
		s.write(pen, s.px(label), y, pen.Fit(row.Label, s.px(code-label-4)))
		s.write(pen, s.px(code), y, pen.Fit(row.Text, s.px(processes-code-20)))
		for _, warrior := range row.Next {
			s.ring(box(s.px(processes-12), y, 0, 0), full.of(warrior))
		}
		s.write(s.small, s.px(processes), y, short.fit(waiting(names, row), s.px(writer-processes-6)))
		s.write(s.small, s.px(writer), y, short.fit(writtenBy(names, row.Mark), s.px(pageWidth-margin/2-writer)))
		s.zoomedCell(box(s.px(cell), y-s.px(8), s.px(17), s.px(17)), row)
	}
	s.legend(now.Setup, now)
	s.coreKey()
	s.caption(now.Conditions())
	return s.bundle(fmt.Sprintf("%s. %s. %s.", subject, now.Title(), now.Moment()), Listing(now.Setup, rows).Bundle().Text)
}

func (s *sheet) zoomedCell(cell image.Rectangle, row replay.Row) {
	s.fill(cell, owned(row.Mark))
	for warrior, count := range row.Waiting {
		if count > 0 {
			s.fill(dot(cell), dark.of(warrior))
		}
	}
}

// coreBar draws the whole core as one bar, and frames some rows on it.
func (s *sheet) coreBar(now *replay.Snapshot, bar image.Rectangle, rows []replay.Row) {
	size := now.Rules.CoreSize
	span := func(from, to int) image.Rectangle {
		left := bar.Min.X + from*bar.Dx()/size
		return image.Rect(left, bar.Min.Y, max(left+1, bar.Min.X+to*bar.Dx()/size), bar.Max.Y)
	}
	s.fill(bar, empty)
	for address, mark := range now.Marks() {
		if mark.Owner != replay.Nobody {
			s.fill(span(address, address+1), owned(mark))
		}
	}
	from, to := rows[0].Address, rows[0].Address+len(rows)
	s.outline(span(from, min(to, size)).Inset(-s.px(3)), s.px(2), ink)
	if to > size {
		s.outline(span(0, to-size).Inset(-s.px(3)), s.px(2), ink)
	}
	y := bar.Max.Y + s.px(12)
	s.write(s.small, bar.Min.X, y, "0")
	s.writeCentre(s.small, (bar.Min.X+bar.Max.X)/2, y, "The whole core")
	s.writeRight(s.small, bar.Max.X, y, strconv.Itoa(size-1))
}

// An abridger fits phrases that repeat the warriors' names, such as those of a listing. It cuts
// the names and keeps what is said of them, so the key has one entry for a name, not one for each phrase.
type abridger struct {
	pen      pen
	names    []string // the longest first, as one may be part of another
	nameRoom int
}

func newAbridger(names []string, p pen, nameRoom int) abridger {
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	return abridger{p, slices.SortedStableFunc(slices.Values(names), longestFirst), nameRoom}
}

func (a abridger) fit(phrase string, room int) string {
	for _, name := range a.names {
		if strings.Contains(phrase, name) && a.pen.Width(phrase) > room {
			phrase = strings.ReplaceAll(phrase, name, a.pen.Fit(name, a.nameRoom))
		}
	}
	return a.pen.Fit(phrase, room)
}
