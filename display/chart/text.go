package chart

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/typeface"
	"github.com/corebook/corebook/internal/text"
)

// Sizes in characters, for a terminal of 80 columns.
const (
	textColumns = 60
	textRows    = 13
	textBar     = 40
	textName    = 24
)

// The marks of successive series, enough for the longest legend.
const (
	pointMarks = "•o+x*#@%" + moreMarks
	areaMarks  = "█▒░▓#=+:" + moreMarks
	moreMarks  = "ABCDEFGHIJKLMNPQRSTUVWYZabcdefgh"
)

func mark(marks string, series int) rune {
	runes := []rune(marks)
	return runes[series%len(runes)]
}

// withKey joins the lines that are not blank, and below them the key to the names that were cut.
func withKey(key *typeface.Key, all ...string) string {
	var kept []string
	for _, line := range slices.Concat(all, key.Entries()) {
		if trimmed := strings.TrimRight(line, " "); trimmed != "" {
			kept = append(kept, trimmed)
		}
	}
	return strings.Join(kept, "\n")
}

// padded makes names as wide as the widest, with spaces in front.
func padded(key *typeface.Key, names []string) []string {
	out, widest := make([]string, len(names)), 0
	for i, name := range names {
		out[i] = key.Shorten(name, textName)
		widest = max(widest, display.Width(out[i]))
	}
	for i, name := range out {
		out[i] = strings.Repeat(" ", widest-display.Width(name)) + name
	}
	return out
}

func textLegend(key *typeface.Key, series []Series, marks func(i int) rune) string {
	var entries []string
	for i, s := range series[:min(len(series), maxLegend)] {
		if s.Name != "" {
			entries = append(entries, string(marks(i))+" "+key.Shorten(s.Name, 2*textName))
		}
	}
	if len(series) > maxLegend {
		entries = append(entries, andMore(len(series)-maxLegend))
	}
	return strings.Join(entries, "   ")
}

func (p XY) mark(series int) rune {
	if p.Series[series].Style == Columns {
		return mark(areaMarks, series)
	}
	return mark(pointMarks, series)
}

func (p XY) String() string {
	key := &typeface.Key{}
	x, y := p.scales(4, 4)
	// With whole rows between the ticks, each label stands at its own value.
	steps := max(len(y.ticks)-1, 1)
	grid := make([][]rune, max((textRows-1)/steps, 1)*steps+1)
	for i := range grid {
		grid[i] = slices.Repeat([]rune{' '}, textColumns)
	}
	a := axes{x: x, y: y, area: image.Rect(0, 0, textColumns-1, len(grid)-1)}
	for i, s := range p.Series {
		a.plotText(grid, s, p.mark(i), p.Step)
	}

	labels := make([]string, len(grid))
	for i, tick := range y.ticks {
		labels[a.at(0, tick).Y] = y.labels[i]
	}
	labels = padded(key, labels)
	out := []string{text.Printable(p.Title), textLegend(key, p.Series, p.mark), text.Printable(p.Y)}
	for i, row := range grid {
		out = append(out, labels[i]+" │"+string(row))
	}
	indent, under := strings.Repeat(" ", len(labels[0])+1), ""
	for i, tick := range x.ticks {
		if at := max(a.at(tick, 0).X+1-len(x.labels[i])/2, 1); at > len(under) {
			under += strings.Repeat(" ", at-len(under)) + x.labels[i]
		}
	}
	name := text.Printable(p.X)
	return withKey(key, append(out, indent+"└"+strings.Repeat("─", textColumns), indent+under,
		indent+strings.Repeat(" ", max(textColumns-display.Width(name), 0)/2)+name)...)
}

func (a *axes) plotText(grid [][]rune, s Series, mark rune, step float64) {
	fill := func(left, top, right, bottom int) {
		for y := min(top, bottom); y <= max(top, bottom); y++ {
			for x := left; x <= right; x++ {
				grid[y][x] = mark
			}
		}
	}
	if s.Style == Line {
		columns := a.reduce(s)
		for i, c := range columns {
			fill(c.x, c.high, c.x, c.low)
			for x := columns[max(i-1, 0)].x + 1; !c.afterGap && x < c.x; x++ {
				before := columns[i-1]
				grid[(before.last*(c.x-x)+c.first*(x-before.x)+(c.x-before.x)/2)/(c.x-before.x)][x] = mark
			}
		}
		return
	}
	for i, y := range s.Y {
		switch {
		case !a.shows(&s, i):
		case s.Style == Dots:
			at := a.at(s.x(i), y)
			grid[at.Y][at.X] = mark
		case y != s.base(i):
			from, to := a.at(s.x(i)-step/2, y), a.at(s.x(i)+step/2, s.base(i))
			fill(from.X, from.Y, max(to.X-1, from.X), to.Y)
		}
	}
}

func (b Bars) String() string {
	key := &typeface.Key{}
	b = b.shown()
	bars, axis := b.bars()
	marks := func(series int) rune { return mark(areaMarks, series) }
	rows := make([][]rune, len(b.Categories)*b.lanes())
	names, values := make([]string, len(rows)), make([][]string, len(rows))
	for i := range rows {
		rows[i] = slices.Repeat([]rune{' '}, textBar)
		if i%b.lanes() == 0 {
			names[i] = b.Categories[i/b.lanes()]
		}
	}
	for _, bar := range bars {
		i := bar.category*b.lanes() + bar.lane
		for x := axis.place(min(bar.from, bar.to), 0, textBar); x < axis.place(max(bar.from, bar.to), 0, textBar); x++ {
			rows[i][x] = marks(bar.series)
		}
		values[i] = append(values[i], bar.label)
	}
	out := []string{text.Printable(b.Title), textLegend(key, b.Series, marks)}
	for i, name := range padded(key, names) {
		out = append(out, name+" "+string(rows[i])+" "+strings.Join(values[i], " / "))
	}
	return withKey(key, append(out, strings.TrimSpace(text.Printable(b.X)))...)
}

func (h HeatMap) String() string {
	key := &typeface.Key{}
	const ramp = "·░▒▓█"
	square := slices.Equal(h.Rows, h.Columns) // The rows then say what lies between the first column and the last.
	if isScale(h.Rows) {
		h = h.reduce(2*textRows, textColumns)
	} else {
		h = h.reduce(maxHeatCells, textColumns)
	}
	axis := h.colours(4)
	wide := min(textColumns/max(len(h.Columns), 1), 3)
	out := []string{text.Printable(h.Title), text.Printable(h.Y)}
	for i, name := range padded(key, h.Rows) {
		name += " "
		for _, v := range h.Values[i] {
			shade := ' '
			if axis.plottable(v) {
				shade = mark(ramp, min(int(axis.share(v)*5), 4))
			}
			name += strings.Repeat(string(shade), wide)
		}
		out = append(out, name)
	}
	if n := len(h.Columns); n > 0 {
		across := strings.TrimSpace(fmt.Sprintf("%s from %s to %s", h.X, h.Columns[0], h.Columns[n-1]))
		if n > 2 && !isScale(h.Columns) && !square {
			across = strings.TrimSpace(h.X + " " + strings.Join(h.Columns, ", "))
		}
		out = append(out, text.Printable("Across: "+across))
	}
	decimals := display.Decimals(axis.low, axis.high)
	shades := h.Axis.format(axis.low, decimals) + " " + ramp + " " + h.Axis.format(axis.high, decimals) + " " + h.Legend
	return withKey(key, append(out, text.Printable(shades))...)
}
