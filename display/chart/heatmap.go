package chart

import (
	"image"
	"image/color"
	"slices"

	"github.com/corebook/corebook/display/typeface"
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

func (s *scale) shade(index int) color.RGBA {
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
// columns. A block is named after its first cell, with a plus sign.
func (h HeatMap) reduce(rows, columns int) HeatMap {
	tall, wide := (len(h.Rows)-1)/rows+1, (len(h.Columns)-1)/columns+1
	if tall <= 1 && wide <= 1 {
		return h
	}
	small := h
	small.Rows, small.Columns, small.Values = blockNames(h.Rows, tall), blockNames(h.Columns, wide), nil
	for i := range small.Rows {
		band, means := h.Values[i*tall:min((i+1)*tall, len(h.Rows))], make([]float64, len(small.Columns))
		for j := range means {
			means[j] = h.Axis.mean(band, j*wide, min((j+1)*wide, len(h.Columns)))
		}
		small.Values = append(small.Values, means)
	}
	small.Legend += " (means of " + text.Count(tall) + " × " + text.Count(wide) + " cells)"
	return small
}

// mean is that of the plottable values in some columns of the rows, and NaN if there are none.
func (a Axis) mean(rows [][]float64, from, to int) float64 {
	sum, count := 0.0, 0
	for _, row := range rows {
		for _, v := range row[from:to] {
			if a.plottable(v) {
				sum += v
				count++
			}
		}
	}
	return sum / float64(count)
}

func blockNames(names []string, size int) (blocks []string) {
	for block := range slices.Chunk(names, size) {
		if len(block) > 1 {
			blocks = append(blocks, block[0]+"+")
		} else {
			blocks = append(blocks, block[0])
		}
	}
	return blocks
}

func (h HeatMap) layOut(key *typeface.Key) (int, drawing) {
	h = h.reduce(maxHeatCells, maxHeatCells)
	l := newHeatLayout(h, key)
	return newHeader(key, h.Title, nil).above(l.height(), func(c canvas, top, _ int) { h.draw(c, l, top) })
}

func (h HeatMap) draw(c canvas, l heatLayout, top int) {
	l.area = l.area.Add(image.Pt(0, top))
	c.nameAxes(h.X, h.Y, l.area, top+l.bottom)
	if len(h.Rows) == 0 || len(h.Columns) == 0 {
		return
	}
	axis := h.colours(6)
	h.drawCells(c, l, axis)
	l.drawNames(c)
	if l.note != "" {
		c.smallPrint([]string{l.note}, top+l.bottom+smallLineGap-smallSize)
	}
	h.drawColourBar(c, image.Rect(l.area.Max.X+28, l.area.Min.Y, l.area.Max.X+52, l.area.Max.Y), axis)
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
	if axis.whole && !h.Axis.Percent {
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

func (h HeatMap) drawColourBar(c canvas, bar image.Rectangle, axis scale) {
	for shade := range heatShades {
		c.fill(axis.shade(shade), image.Rect(bar.Min.X, bar.Min.Y, bar.Max.X, bar.Max.Y-shade*bar.Dy()/heatShades))
	}
	p := tickPen(start)
	for i, tick := range axis.ticks {
		c.text(p, axis.labels[i], bar.Max.X+10, axis.place(tick, bar.Max.Y, bar.Min.Y))
	}
	x := min(bar.Max.X+p.widest(axis.labels)+38, width-labelSize)
	p = newPen(labelSize, Ink(), middle)
	p.upright = true
	c.write(p, h.Legend, bar.Dy()+2*lineGap, x, (bar.Min.Y+bar.Max.Y)/2)
}
