package render

import (
	"image"
	"strconv"

	"github.com/corebook/corebook/mars/replay"
)

// A grid lays the core out in rows of a round number of cells.
type grid struct {
	columns, rows int
	cell          int // in pixels
	at            image.Point
}

func newGrid(coreSize, width int) grid {
	var g grid
	for _, columns := range []int{10, 20, 40, 50, 100, 200, 300, 400, 600, 1200} {
		g.columns, g.rows = columns, (coreSize+columns-1)/columns
		if 10*g.rows <= 9*g.columns {
			break
		}
	}
	if g.columns == 10 && coreSize > 40 { // ten wide would be a picture of huge cells
		g.columns, g.rows = 20, (coreSize+19)/20
	}
	g.cell = max(1, width/g.columns)
	return g
}

func (g grid) width() int  { return g.columns * g.cell }
func (g grid) height() int { return g.rows * g.cell }

// ticks is how many rows, or columns, lie between labels.
func (g grid) ticks() int { return max(1, g.columns/10) }

func (g grid) box(address int) image.Rectangle {
	side := g.cell
	if side >= 8 {
		side -= 1 + side/24
	}
	return box(g.at.X+address%g.columns*g.cell, g.at.Y+address/g.columns*g.cell, side, side)
}

// dot is the mark of a process within a cell.
func dot(cell image.Rectangle) image.Rectangle {
	side := max(1, (cell.Dx()*2+2)/5)
	side += (cell.Dx() - side) % 2
	return box(cell.Min.X+(cell.Dx()-side)/2, cell.Min.Y+(cell.Dx()-side)/2, side, side)
}

func owned(mark replay.Mark) uint8 {
	if mark.Owner == replay.Nobody {
		return empty
	}
	return full.of(int(mark.Owner))
}

func (s *sheet) core(g grid, now *replay.Snapshot) {
	for address, mark := range now.Marks() {
		s.fill(g.box(address), owned(mark))
	}
	for warrior := range now.Warriors {
		for _, address := range now.Processes(warrior) {
			s.fill(dot(g.box(address)), dark.of(warrior))
		}
	}
	for warrior := range now.Warriors {
		if address, alive := now.Next(warrior); alive {
			s.ring(g.box(address), full.of(warrior))
		}
	}
}

// rowLabels writes the first address of every so many rows.
func (s *sheet) rowLabels(g grid, every int) {
	for row := 0; row < g.rows; row += every {
		s.writeRight(s.small, g.at.X-s.px(9), g.at.Y+row*g.cell+g.cell/2, strconv.Itoa(row*g.columns))
	}
}

func (s *sheet) addresses(g grid) {
	y := g.at.Y - s.px(14)
	s.write(s.small, s.px(margin), y, "Address")
	for column := g.ticks(); column < g.columns; column += g.ticks() {
		s.writeCentre(s.small, g.at.X+column*g.cell+g.cell/2, y, "+"+strconv.Itoa(column))
	}
	every := g.ticks()
	if g.cell >= s.px(lineGap) {
		every = 1
	}
	s.rowLabels(g, every)
}
