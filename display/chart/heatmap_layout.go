package chart

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/display/typeface"
)

// Sizes of the names around a heat map, which shrink so that all of them have room.
const (
	largestName  = smallSize + 1
	smallestName = 15
	nameLeading  = 2 // between one name and the next
)

// A heatLayout places the grid and its names, relative to the foot of the header.
type heatLayout struct {
	area          image.Rectangle
	rows, columns side
	bottom        int    // of the name of the X axis
	note          string // below that: which names are left out
}

// A side is the names of the rows, or of the columns.
type side struct {
	pen   pen
	names []string
	every int // one in so many is written
}

// isScale reports whether names are numbers, which can be thinned out as on an axis.
func isScale(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return strings.Trim(name, "0123456789.,+-e%") != "" })
}

// stacked makes the side of names that lie one beside the other, like lines of text, along so many pixels.
func stacked(key *typeface.Key, names []string, length, room int) side {
	count, size := max(len(names), 1), largestName
	if !isScale(names) {
		size = min(max(length/count-nameLeading, smallestName), largestName)
	}
	p := newPen(size, Ink(), end)
	return side{p, p.fitAll(key, names, room), ((size+nameLeading)*count-1)/max(length, 1) + 1}
}

// flat makes the side of names that stand in one line of so many pixels.
func flat(key *typeface.Key, names []string, length int) side {
	p := newPen(largestName, Ink(), middle)
	drawable := make([]string, len(names))
	for i, name := range names {
		drawable[i] = key.Drawable(p.Font, name)
	}
	return side{p, drawable, ((p.widest(drawable)+12)*len(names)-1)/max(length, 1) + 1}
}

func (s side) widest() int { return s.pen.widest(s.names) }

func (h HeatMap) gridHeight() int {
	const tallest = 1600 // beyond which names shrink
	rows := len(h.Rows)
	height := min(max(56*rows, 240), max(600, min(28*rows, 980)))
	if isScale(h.Rows) {
		return height
	}
	return max(height, min((largestName+nameLeading)*rows, tallest), (smallestName+nameLeading)*rows)
}

// Past so many columns, even the smallest names have no room.
const mostNamedColumns = 48

// numbered gives the rows of a large square map numbers, and names its columns by those.
func (h HeatMap) numbered() (rows, columns []string) {
	for i, name := range h.Rows {
		number := strconv.Itoa(i + 1)
		rows, columns = append(rows, number+". "+name), append(columns, number)
	}
	return rows, columns
}

func newHeatLayout(h HeatMap, key *typeface.Key) heatLayout {
	var l heatLayout
	var notes []string
	rows, columns := h.Rows, h.Columns
	if len(columns) > mostNamedColumns && !isScale(rows) && slices.Equal(rows, columns) {
		rows, columns = h.numbered()
		notes = append(notes, "The columns are numbered as the rows are.")
	}
	l.rows = stacked(key, rows, h.gridHeight(), 300)
	left := edge + axisNameRoom(h.Y) + l.rows.widest() + 14
	across := min(width-edge-190-left, 180*len(columns))
	l.area = image.Rect(left, 0, left+across, h.gridHeight())
	l.bottom = l.area.Max.Y + lineGap + axisNameRoom(h.X)

	l.columns = flat(key, columns, across)
	if l.columns.every > 1 && (l.columns.widest() > 80 || !isScale(columns)) {
		l.columns = stacked(key, columns, across, 300)
		l.columns.pen.upright = true
		l.bottom += l.columns.widest() - 20
	}
	if l.rows.every > 1 {
		notes = append(notes, fmt.Sprintf("One row in %d is labelled.", l.rows.every))
	}
	if l.columns.every > 1 {
		notes = append(notes, fmt.Sprintf("One column in %d is labelled.", l.columns.every))
	}
	l.note = strings.Join(notes, " ")
	return l
}

func (l heatLayout) height() int {
	if l.note == "" {
		return l.bottom
	}
	return l.bottom + smallLineGap
}

func (l heatLayout) cell(row, column int) image.Rectangle {
	x := func(j int) int { return l.area.Min.X + j*l.area.Dx()/len(l.columns.names) }
	y := func(i int) int { return l.area.Min.Y + i*l.area.Dy()/len(l.rows.names) }
	return image.Rect(x(column), y(row), x(column+1), y(row+1))
}

func (l heatLayout) drawNames(c canvas) {
	for i := 0; i < len(l.rows.names); i += l.rows.every {
		cell := l.cell(i, 0)
		c.text(l.rows.pen, l.rows.names[i], cell.Min.X-12, (cell.Min.Y+cell.Max.Y)/2)
	}
	y := l.area.Max.Y + 24
	if l.columns.pen.upright {
		y -= 12
	}
	for j := 0; j < len(l.columns.names); j += l.columns.every {
		cell := l.cell(0, j)
		c.text(l.columns.pen, l.columns.names[j], (cell.Min.X+cell.Max.X)/2, y)
	}
}
