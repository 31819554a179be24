package chart

import (
	"image"
	"image/color"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
)

const (
	heatShades   = 48
	maxHeatCells = 200 // along each side; more are averaged in blocks
)

// A HeatMap is a grid of values shown as colours. A value that is not a finite
// number leaves its cell blank. Values of both signs are red below 0 and blue above.
type HeatMap struct {
	Labels
	Rows, Columns []string
	Values        [][]float64 // by row, then column
	Legend        string      // names the values
	Axis          Axis        // of the colours
}

// colours fits the scale of the colours, with 0 in its middle if it is inside.
func (h HeatMap) colours(ticks int) scale {
	s := h.Axis.fit(ticks, false, h.Values...)
	if s.low < 0 && s.high > 0 {
		h.Axis.Max = max(-s.low, s.high)
		h.Axis.Min = -h.Axis.Max
		return h.Axis.fit(ticks, false, h.Values...)
	}
	return s
}

func (s scale) shade(index int) color.RGBA {
	stops := []uint32{0xfde725, 0x7ad151, 0x22a884, 0x2a788e, 0x414487, 0x440154} // viridis
	share := 1 - float64(index)/(heatShades-1)
	if s.low == -s.high {
		stops = []uint32{0x08519c, 0x5ba3d0, 0xf0efeb, 0xf09a5b, 0xb34700}
	}
	along := float64(share * float64(len(stops)-1))
	i := min(int(along), len(stops)-2)
	return Mix(rgb(stops[i]), rgb(stops[i+1]), along-float64(i))
}

// reduce averages blocks of cells until the map has at most so many rows and
// columns. A block is named after its first cell.
func (h HeatMap) reduce(rows, columns int) HeatMap {
	tall, wide := (len(h.Rows)-1)/rows+1, (len(h.Columns)-1)/columns+1
	if tall <= 1 && wide <= 1 {
		return h
	}
	small := h
	small.Rows, small.Columns, small.Values = every(h.Rows, tall), every(h.Columns, wide), nil
	for i := range small.Rows {
		sums, counts := make([]float64, len(small.Columns)), make([]float64, len(small.Columns))
		for _, row := range h.Values[i*tall : min((i+1)*tall, len(h.Rows))] {
			for j, v := range row {
				if h.Axis.plottable(v) {
					sums[j/wide] += v
					counts[j/wide]++
				}
			}
		}
		for j := range sums {
			sums[j] /= counts[j] // NaN for an empty block
		}
		small.Values = append(small.Values, sums)
	}
	small.Legend += " (means of " + text.Count(tall) + " × " + text.Count(wide) + " cells)"
	return small
}

func every(names []string, n int) (kept []string) {
	for i := 0; i < len(names); i += n {
		kept = append(kept, names[i])
	}
	return kept
}

// A heatLayout places the grid, relative to the top of the chart.
type heatLayout struct {
	area          image.Rectangle
	rows, columns []string
	upright       bool // column names are too wide to lie flat
	bottom        int
}

func (h HeatMap) layout() heatLayout {
	p := tickPen(end)
	l := heatLayout{rows: p.fitAll(h.Rows, 300), columns: p.fitAll(h.Columns, 260)}
	left, top := edge+room(h.Y)+p.widest(l.rows)+14, newHeader(h.Title, nil).height()
	across := min(width-edge-190-left, 180*len(h.Columns))
	l.area = image.Rect(left, top, left+across, top+min(max(56*len(h.Rows), 240), max(600, min(28*len(h.Rows), 980))))
	// Short names, such as numbers, are thinned out instead.
	widest := p.widest(l.columns)
	l.upright = widest > 80 && (widest+12)*len(h.Columns) > across
	l.bottom = l.area.Max.Y + lineGap + room(h.X)
	if l.upright {
		l.bottom += widest - 20
	}
	return l
}

func (h HeatMap) height() int { return h.reduce(maxHeatCells, maxHeatCells).layout().bottom }

func (h HeatMap) draw(c canvas, top int) {
	h = h.reduce(maxHeatCells, maxHeatCells)
	newHeader(h.Title, nil).draw(c, top)
	l := h.layout()
	l.area = l.area.Add(image.Pt(0, top))
	c.nameAxes(h.X, h.Y, l.area, top+l.bottom)
	if len(h.Rows) == 0 || len(h.Columns) == 0 {
		return
	}
	axis := h.colours(6)
	h.drawCells(c, l, axis)
	l.drawNames(c)
	h.drawKey(c, image.Rect(l.area.Max.X+28, l.area.Min.Y, l.area.Max.X+52, l.area.Max.Y), axis)
}

func (l heatLayout) cell(row, column int) image.Rectangle {
	x := func(j int) int { return l.area.Min.X + j*l.area.Dx()/len(l.columns) }
	y := func(i int) int { return l.area.Min.Y + i*l.area.Dy()/len(l.rows) }
	return image.Rect(x(column), y(row), x(column+1), y(row+1))
}

func (h HeatMap) drawCells(c canvas, l heatLayout, axis scale) {
	first := l.cell(0, 0)
	inset := 0
	if min(first.Dx(), first.Dy()) >= 20 {
		inset = 1
	}
	var cells [heatShades][]image.Rectangle
	var labels [heatShades][]string
	decimals := decimalsOf((axis.high - axis.low) / 20)
	if display.Decimals(slices.Concat(h.Values...)...) == 0 && !h.Axis.Percent {
		decimals = 0
	}
	p, fits := newPen(smallSize, Ink(), middle), first.Dy() >= 28
	for i, row := range h.Values {
		for j, v := range row {
			if !axis.plottable(v) {
				continue
			}
			shade := axis.place(v, 0, heatShades-1)
			cells[shade] = append(cells[shade], l.cell(i, j).Inset(inset))
			if fits {
				label := h.Axis.format(v, decimals)
				labels[shade] = append(labels[shade], label)
				fits = p.Width(label)+8 <= first.Dx()
			}
		}
	}
	for shade, boxes := range cells {
		c.fill(axis.shade(shade), boxes...)
		p.color = legibleOn(axis.shade(shade))
		for k := 0; fits && k < len(boxes); k++ {
			centre := boxes[k].Min.Add(boxes[k].Max).Div(2)
			c.text(p, labels[shade][k], centre.X, centre.Y)
		}
	}
}

// drawNames writes as many names of rows and columns as have room.
func (l heatLayout) drawNames(c canvas) {
	p := newPen(smallSize+1, Ink(), end)
	for i := 0; i < len(l.rows); i += (26*len(l.rows)-1)/l.area.Dy() + 1 {
		cell := l.cell(i, 0)
		c.text(p, l.rows[i], cell.Min.X-12, (cell.Min.Y+cell.Max.Y)/2)
	}
	need, y := 26, l.area.Max.Y+12
	p.upright = l.upright
	if !p.upright {
		p.anchor, need, y = middle, p.widest(l.columns)+12, y+12
	}
	for j := 0; j < len(l.columns); j += (need*len(l.columns)-1)/l.area.Dx() + 1 {
		cell := l.cell(0, j)
		c.text(p, l.columns[j], (cell.Min.X+cell.Max.X)/2, y)
	}
}

func (h HeatMap) drawKey(c canvas, key image.Rectangle, axis scale) {
	for shade := range heatShades {
		c.fill(axis.shade(shade), image.Rect(key.Min.X, key.Min.Y, key.Max.X, key.Max.Y-shade*key.Dy()/heatShades))
	}
	p := tickPen(start)
	for i, tick := range axis.ticks {
		c.text(p, axis.labels[i], key.Max.X+10, axis.place(tick, key.Max.Y, key.Min.Y))
	}
	x := min(key.Max.X+p.widest(axis.labels)+38, width-labelSize)
	p = newPen(labelSize, Ink(), middle)
	p.upright = true
	c.text(p, p.Fit(h.Legend, key.Dy()+2*lineGap), x, (key.Min.Y+key.Max.Y)/2)
}
