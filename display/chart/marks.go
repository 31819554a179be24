package chart

import (
	"cmp"
	"image"
	"image/color"
	"math/bits"
	"slices"
)

// axes are the area of a canvas in which data is drawn, with its scales.
type axes struct {
	canvas
	x, y scale
	area image.Rectangle
}

func (a *axes) at(x, y float64) image.Point {
	return image.Pt(a.x.place(x, a.area.Min.X, a.area.Max.X), a.y.place(y, a.area.Max.Y, a.area.Min.Y))
}

func (a *axes) shows(s *Series, i int) bool { return a.x.plottable(s.x(i)) && a.y.plottable(s.Y[i]) }

// A pixelColumn is all the points of a line that fall in one column of pixels.
type pixelColumn struct {
	x                      int
	first, last, high, low int // rows of the line
	bandHigh, bandLow      int
	afterGap, hasBand      bool
}

// reduce returns what can be seen of a line.
func (a *axes) reduce(s Series) (columns []pixelColumn) {
	order := make([]int, len(s.Y))
	for i := range order {
		order[i] = i
	}
	if !slices.IsSorted(s.X) {
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(s.X[i], s.X[j]), i-j) })
	}
	gap := true
	for _, i := range order {
		if !a.shows(&s, i) {
			gap = true
			continue
		}
		p := a.at(s.x(i), s.Y[i])
		high, low := p.Y, p.Y
		hasBand := s.hasInterval(i)
		if hasBand {
			high, low = a.at(0, s.High[i]).Y, a.at(0, s.Low[i]).Y
		}
		if n := len(columns); n > 0 && columns[n-1].x == p.X {
			c := &columns[n-1]
			c.last, c.high, c.low = p.Y, min(c.high, p.Y), max(c.low, p.Y)
			c.bandHigh, c.bandLow = min(c.bandHigh, high), max(c.bandLow, low)
		} else {
			columns = append(columns, pixelColumn{p.X, p.Y, p.Y, p.Y, p.Y, high, low, gap, hasBand})
		}
		gap = false
	}
	return columns
}

// split cuts a line in front of each column that starts a new part.
func split(columns []pixelColumn, starts func(before, c pixelColumn) bool) (parts [][]pixelColumn) {
	for len(columns) > 0 {
		n := 1
		for n < len(columns) && !starts(columns[n-1], columns[n]) {
			n++
		}
		parts, columns = append(parts, columns[:n]), columns[n:]
	}
	return parts
}

// stretch draws a part of a line that has no gap.
func (a *axes) stretch(s Series, columns []pixelColumn) {
	var line []image.Point
	for _, c := range columns {
		line = append(line, image.Pt(c.x, c.first), image.Pt(c.x, c.high), image.Pt(c.x, c.low), image.Pt(c.x, c.last))
	}
	line = slices.Compact(line)
	thickness := 4.0
	if len(line) > a.area.Dx()/4 {
		thickness = 2.5
	}
	a.line(tint(s.Color, 0xff), thickness, line)
	if len(s.Y) <= maxMarkedPoints || len(line) == 1 {
		for _, p := range line {
			a.dot(tint(s.Color, 0xff), 6, p)
		}
	}
}

// band draws the intervals of a line. It also breaks off where none
// is known, since a band of no width would say that the value is exact.
func (a *axes) band(colour color.NRGBA, line []pixelColumn) {
	breaks := func(before, c pixelColumn) bool { return c.afterGap || c.hasBand != before.hasBand }
	for _, part := range split(line, breaks) {
		if !part[0].hasBand {
			continue
		}
		outline := make([]image.Point, 2*len(part))
		for i, c := range part {
			outline[i], outline[len(outline)-1-i] = image.Pt(c.x, c.bandHigh), image.Pt(c.x, c.bandLow)
		}
		a.polygon(colour, outline)
	}
}

func (a *axes) dots(s Series) {
	if len(s.Y) > maxDots {
		a.density(s)
		return
	}
	radius, alpha := 7.0, uint8(0xe0)
	if len(s.Y) > 200 {
		radius, alpha = 5, 0xa0
	}
	for i, y := range s.Y {
		if !a.shows(&s, i) {
			continue
		}
		p := a.at(s.x(i), y)
		if s.hasInterval(i) {
			a.boxes(tint(s.Color, 0x90), image.Rect(p.X-1, a.at(0, s.High[i]).Y, p.X+2, a.at(0, s.Low[i]).Y))
		}
		a.dot(tint(s.Color, alpha), radius, p)
	}
}

// density draws small squares, darker with each doubling of their points.
func (a *axes) density(s Series) {
	const side, shades = 6, 8
	across := a.area.Dx()/side + 1
	counts := make([]uint32, across*(a.area.Dy()/side+1))
	for i, y := range s.Y {
		if a.shows(&s, i) {
			p := a.at(s.x(i), y).Sub(a.area.Min).Div(side)
			counts[p.Y*across+p.X]++
		}
	}
	var squares [shades][]image.Rectangle
	darkest := bits.Len32(slices.Max(counts))
	for i, count := range counts {
		if count > 0 {
			shade := bits.Len32(count)*shades/darkest - 1
			corner := image.Pt(i%across*side-side/2, i/across*side-side/2).Add(a.area.Min)
			squares[max(shade, 0)] = append(squares[max(shade, 0)], image.Rect(0, 0, side, side).Add(corner))
		}
	}
	for shade, boxes := range squares {
		a.boxes(tint(s.Color, uint8(80+25*shade)), boxes...)
	}
}

func (a *axes) columns(s Series, step float64) {
	var boxes []image.Rectangle
	for i, y := range s.Y {
		if !a.shows(&s, i) {
			continue
		}
		b := image.Rectangle{a.at(s.x(i)-step/2, y), a.at(s.x(i)+step/2, s.base(i))}.Canon()
		if b.Dx() > 16 {
			b.Min.X, b.Max.X = b.Min.X+1, b.Max.X-1
		}
		b.Max.X = max(b.Max.X, b.Min.X+1)
		if n := len(boxes); n > 0 && b.Min.X < boxes[n-1].Max.X { // thinner than a pixel
			boxes[n-1] = boxes[n-1].Union(b)
		} else {
			boxes = append(boxes, b)
		}
	}
	a.fill(s.Color, boxes...)
}
