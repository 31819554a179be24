package chart

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/bits"
	"slices"
)

// A field is the area of a canvas in which data is drawn.
type field struct {
	canvas
	x, y scale
	area image.Rectangle
}

func (f field) at(x, y float64) image.Point {
	return image.Pt(f.x.place(x, f.area.Min.X, f.area.Max.X), f.y.place(y, f.area.Max.Y, f.area.Min.Y))
}

func (f field) shows(s Series, i int) bool { return f.x.plottable(s.x(i)) && f.y.plottable(s.Y[i]) }

// A slice is all the points of a line that fall in one column of pixels.
type slice struct {
	x                      int
	first, last, high, low int // rows of the line
	bandHigh, bandLow      int
	afterGap, hasBand      bool
}

// slice reduces a line to what can be seen of it.
func (f field) slice(s Series) (columns []slice) {
	order := make([]int32, len(s.Y))
	for i := range order {
		order[i] = int32(i)
	}
	if !slices.IsSorted(s.X) {
		slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(s.X[a], s.X[b]), int(a-b)) })
	}
	gap := true
	for _, i := range order {
		if !f.shows(s, int(i)) {
			gap = true
			continue
		}
		p := f.at(s.x(int(i)), s.Y[i])
		high, low := p.Y, p.Y
		hasBand := s.High != nil && !math.IsNaN(s.High[i]+s.Low[i])
		if hasBand {
			high, low = f.at(0, s.High[i]).Y, f.at(0, s.Low[i]).Y
		}
		if n := len(columns); n > 0 && columns[n-1].x == p.X {
			c := &columns[n-1]
			c.last, c.high, c.low = p.Y, min(c.high, p.Y), max(c.low, p.Y)
			c.bandHigh, c.bandLow = min(c.bandHigh, high), max(c.bandLow, low)
		} else {
			columns = append(columns, slice{p.X, p.Y, p.Y, p.Y, p.Y, high, low, gap, hasBand})
		}
		gap = false
	}
	return columns
}

// unbroken splits a line at its gaps.
func unbroken(columns []slice) (stretches [][]slice) {
	for len(columns) > 0 {
		n := 1
		for n < len(columns) && !columns[n].afterGap {
			n++
		}
		stretches, columns = append(stretches, columns[:n]), columns[n:]
	}
	return stretches
}

// stretch draws a part of a line that has no gap.
func (f field) stretch(s Series, columns []slice) {
	var line []image.Point
	for _, c := range columns {
		line = append(line, image.Pt(c.x, c.first), image.Pt(c.x, c.high), image.Pt(c.x, c.low), image.Pt(c.x, c.last))
	}
	line = slices.Compact(line)
	thickness := 4.0
	if len(line) > f.area.Dx()/4 {
		thickness = 2.5
	}
	f.line(tint(s.Color, 0xff), thickness, line)
	if len(s.Y) <= maxMarkedPoints || len(line) == 1 {
		for _, p := range line {
			f.dot(tint(s.Color, 0xff), 6, p)
		}
	}
}

// band draws the intervals of a part of a line that has no gap. It breaks off
// where none is known, since a band of no width would say that the value is exact.
func (f field) band(colour color.RGBA, alpha uint8, columns []slice) {
	for len(columns) > 0 {
		known := slices.IndexFunc(columns, func(c slice) bool { return !c.hasBand })
		if known < 0 {
			known = len(columns)
		}
		if known > 0 {
			f.shade(colour, alpha, columns[:known])
		}
		columns = columns[min(known+1, len(columns)):]
	}
}

func (f field) shade(colour color.RGBA, alpha uint8, columns []slice) {
	outline := make([]image.Point, 2*len(columns))
	for i, c := range columns {
		outline[i], outline[len(outline)-1-i] = image.Pt(c.x, c.bandHigh), image.Pt(c.x, c.bandLow)
	}
	f.polygon(tint(colour, alpha), outline)
}

func (f field) dots(s Series) {
	if len(s.Y) > maxDots {
		f.density(s)
		return
	}
	radius, alpha := 7.0, uint8(0xe0)
	if len(s.Y) > 200 {
		radius, alpha = 5, 0xa0
	}
	for i, y := range s.Y {
		if !f.shows(s, i) {
			continue
		}
		p := f.at(s.x(i), y)
		if s.High != nil && !math.IsNaN(s.High[i]+s.Low[i]) {
			f.boxes(tint(s.Color, 0x90), image.Rect(p.X-1, f.at(0, s.High[i]).Y, p.X+2, f.at(0, s.Low[i]).Y))
		}
		f.dot(tint(s.Color, alpha), radius, p)
	}
}

// density draws small squares, darker with each doubling of their points.
func (f field) density(s Series) {
	const side, shades = 6, 8
	across := f.area.Dx()/side + 1
	counts := make([]uint32, across*(f.area.Dy()/side+1))
	for i, y := range s.Y {
		if f.shows(s, i) {
			p := f.at(s.x(i), y).Sub(f.area.Min).Div(side)
			counts[p.Y*across+p.X]++
		}
	}
	var squares [shades][]image.Rectangle
	darkest := bits.Len32(slices.Max(counts))
	for i, count := range counts {
		if count > 0 {
			shade := bits.Len32(count)*shades/darkest - 1
			corner := image.Pt(i%across*side-side/2, i/across*side-side/2).Add(f.area.Min)
			squares[max(shade, 0)] = append(squares[max(shade, 0)], image.Rect(0, 0, side, side).Add(corner))
		}
	}
	for shade, boxes := range squares {
		f.boxes(tint(s.Color, uint8(80+25*shade)), boxes...)
	}
}

func (f field) columns(s Series, step float64) {
	var boxes []image.Rectangle
	for i, y := range s.Y {
		if !f.shows(s, i) {
			continue
		}
		b := image.Rectangle{f.at(s.x(i)-step/2, y), f.at(s.x(i)+step/2, s.base(i))}.Canon()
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
	f.fill(s.Color, boxes...)
}
