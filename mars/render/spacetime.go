package render

import (
	"context"
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

// The size of a raster on the page.
const rasterWidth, rasterHeight = 620, 400

// A raster is a battle with address across and time down. Each spot holds the
// strongest tone that applies: pale for a cell held, full for one written, dark
// for one run.
type raster struct {
	cells  replay.Cells
	stride int // cells to a column
	spots  [][]spot
}

type spot struct {
	used    bool
	tone    tone
	warrior uint8
	runners uint64 // a bit for each warrior that ran there
}

// share gives a spot where several warriors ran to each in turn, row by row, so that none is hidden.
func (s *spot) share(row int) {
	count := bits.OnesCount64(s.runners)
	if count < 2 {
		return
	}
	rest := s.runners
	for range row % count {
		rest &= rest - 1
	}
	s.warrior = uint8(bits.TrailingZeros64(rest))
}

// strideFor returns the cells to a column. Who holds a column is read from its
// first cell alone, since an average would blur a bomber's comb into a wash. With
// no factor in common with the core or a usual step, those cells miss no comb.
func strideFor(cells, coreSize, columns int) int {
	if cells <= 2*columns {
		return 1
	}
	stride := (cells + columns - 1) / columns
	for gcd(stride, 30*coreSize) > 1 {
		stride++
	}
	return stride
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func newRaster(ctx context.Context, start *replay.Snapshot, to int, cells replay.Cells) (*raster, error) {
	r := &raster{cells: cells, stride: strideFor(cells.Count, start.Rules.CoreSize, rasterWidth)}
	cycles := to - start.Cycle()
	rows := max(1, min(rasterHeight, cycles))
	row := make([]spot, (cells.Count+r.stride-1)/r.stride)
	note := func(address int, tone tone, warrior int) {
		address = start.Wrap(address - cells.First)
		if address >= cells.Count {
			return
		}
		at := &row[address/r.stride]
		if !at.used || at.tone <= tone {
			at.used, at.tone, at.warrior = true, tone, uint8(warrior)
		}
		if tone == dark {
			at.runners |= 1 << warrior
		}
	}
	finish := func(now *replay.Snapshot) {
		for column := range row {
			row[column].share(len(r.spots))
			if owner := now.Mark(cells.First + column*r.stride).Owner; !row[column].used && owner != replay.Nobody {
				row[column] = spot{used: true, tone: pale, warrior: uint8(owner)}
			}
		}
		r.spots = append(r.spots, slices.Clone(row))
		clear(row)
	}
	end, err := start.Play(ctx, to, func(step *mars.Step, now *replay.Snapshot) bool {
		for i := range step.Writes {
			note(step.Writes[i].Address, full, step.Warrior)
		}
		note(step.PC, dark, step.Warrior)
		if (now.Cycle()-start.Cycle())*rows >= (len(r.spots)+1)*cycles {
			finish(now)
		}
		return true
	})
	if err == nil && len(r.spots) == 0 {
		finish(end)
	}
	return r, err
}

// SpaceTime shows a battle from a snapshot up to a cycle that it reaches, with
// address across and time down. An imp is a diagonal on it, and a bomber a comb.
func SpaceTime(ctx context.Context, start *replay.Snapshot, to int, cells replay.Cells) (display.Bundle, error) {
	const top, axisHeight = headingHeight + 20, 36
	r, err := newRaster(ctx, start, to, cells)
	if err != nil {
		return display.Bundle{}, err
	}
	s := newSheet(len(start.Warriors), sharp)
	s.blank(s.px(pageWidth), s.px(top+rasterHeight+axisHeight+footHeight(len(start.Warriors))))
	subject := "Where each warrior ran and wrote, in cycles " + text.Count(start.Cycle()) + " to " + text.Count(to)
	s.heading(start.Title(), subject)
	plot := box(s.px(pageWidth-margin-10-rasterWidth), s.px(top), s.px(rasterWidth), s.px(rasterHeight))
	s.raster(r, plot)
	s.outline(plot.Inset(-s.px(2)), 1, faint)

	s.writeRight(s.small, plot.Min.X-s.px(9), plot.Min.Y-s.px(16), "Cycle")
	for _, tick := range chart.Ticks(float64(start.Cycle()), float64(max(to, start.Cycle()+1)), 8) {
		y := plot.Min.Y + (int(tick)-start.Cycle())*plot.Dy()/max(1, to-start.Cycle())
		s.fill(box(plot.Min.X-s.px(6), y, s.px(4), 1), muted)
		s.writeRight(s.small, plot.Min.X-s.px(9), y, text.Count(int(tick)))
	}
	for _, tick := range chart.Ticks(float64(cells.First), float64(cells.First+max(cells.Count-1, 1)), 10) {
		x := plot.Min.X + (2*(int(tick)-cells.First)+1)*plot.Dx()/(2*cells.Count)
		s.fill(box(x, plot.Max.Y+s.px(2), 1, s.px(4)), muted)
		s.writeCentre(s.small, x, plot.Max.Y+s.px(14), strconv.Itoa(start.Wrap(int(tick))))
	}
	s.writeCentre(s.small, (plot.Min.X+plot.Max.X)/2, plot.Max.Y+s.px(30), "Address")

	held := "still held"
	if r.stride > 1 {
		held += fmt.Sprintf(" (one cell in %d is shown)", r.stride)
	}
	s.legend(start.Setup, nil)
	s.key(sign{"run", dark.of(0), nil}, sign{"written", full.of(0), nil}, sign{held, pale.of(0), nil})
	s.caption(start.Conditions())
	plain := fmt.Sprintf("%s\n%s\n\n%s\n%sAddress runs across and time down. A letter is a cell written, a capital one run.",
		start.Title(), subject, r.text(start, to), legendText(start.Setup, nil))
	return s.bundle(subject+". "+start.Title()+".", plain), nil
}

func (s *sheet) raster(r *raster, plot image.Rectangle) {
	for i, row := range r.spots {
		top, bottom := i*plot.Dy()/len(r.spots), (i+1)*plot.Dy()/len(r.spots)
		for j, spot := range row {
			if spot.used {
				left, right := j*r.stride*plot.Dx()/r.cells.Count, min((j+1)*r.stride*plot.Dx()/r.cells.Count, plot.Dx())
				s.fill(image.Rect(left, top, right, bottom).Add(plot.Min), spot.tone.of(int(spot.warrior)))
			}
		}
	}
}

// text shows the first row of each band, as a whole band of a fast battle is full.
func (r *raster) text(start *replay.Snapshot, to int) string {
	const columns, rows = 64, 24
	var out strings.Builder
	indent, bands := len(strconv.Itoa(to)), min(rows, len(r.spots))
	last := strconv.Itoa(start.Wrap(r.cells.First + r.cells.Count - 1))
	fmt.Fprintf(&out, "%*s %-*d%s\n", indent, "", columns-len(last), r.cells.First, last)
	for band := range bands {
		i := band * len(r.spots) / bands
		line := []rune(strings.Repeat(".", columns))
		for _, wanted := range []tone{full, dark} {
			for j, spot := range r.spots[i] {
				if spot.used && spot.tone == wanted {
					at := &line[j*columns/len(r.spots[i])]
					*at = letter(int(spot.warrior))
					if wanted == dark {
						*at = unicode.ToUpper(*at)
					}
				}
			}
		}
		fmt.Fprintf(&out, "%*d %s\n", indent, start.Cycle()+i*(to-start.Cycle())/len(r.spots), string(line))
	}
	return out.String()
}
