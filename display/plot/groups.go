package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
)

// groups are the rows of a table, sorted by what they have in one column.
type groups struct {
	column string
	values []display.Cell // the distinct ones, in the order met
	of     []int          // for each row, an index into values
}

func (f frame) groupBy(column int) groups {
	g := groups{column: f.Columns[column], of: make([]int, f.Len)}
	index := map[display.Cell]int{}
	for i := range g.of {
		cell := f.Cells(i)[column]
		if v, ok := cell.Value(); ok && math.IsNaN(v) {
			cell = display.Cell{}
		}
		if _, met := index[cell]; !met {
			index[cell] = len(g.values)
			g.values = append(g.values, cell)
		}
		g.of[i] = index[cell]
	}
	return g
}

func (g groups) name(group int) string { return cmp.Or(g.values[group].String(), "none") }

func (g groups) names() []string {
	names := make([]string, len(g.values))
	for i := range names {
		names[i] = g.name(i)
	}
	return names
}

// legend names a group by its words. Any other value would mean nothing without its column.
func (g groups) legend(group int) string {
	if words, _ := g.values[group].Plain().(string); strings.ContainsFunc(words, unicode.IsLetter) {
		return words
	}
	return g.column + ": " + g.name(group)
}

// split returns the values of each group.
func (g groups) split(values []float64) [][]float64 {
	parts := make([][]float64, len(g.values))
	for i, v := range values {
		parts[g.of[i]] = append(parts[g.of[i]], v)
	}
	return parts
}

// pivot is split that puts each value at its place among other groups, with NaN where no row is.
func (g groups) pivot(across groups, values []float64) [][]float64 {
	parts := make([][]float64, len(g.values))
	for i, v := range values {
		if parts[g.of[i]] == nil {
			parts[g.of[i]] = slices.Repeat([]float64{math.NaN()}, len(across.values))
		}
		parts[g.of[i]][across.of[i]] = v
	}
	return parts
}

// maxGrid bounds the cells that two columns can span.
const maxGrid = 10_000_000

// requireDistinct refuses rows that a pivot would put in one place.
func requireDistinct(a, b groups) error {
	if len(a.values)*len(b.values) > maxGrid {
		return fmt.Errorf("%s by %s values are past the limit of %s cells",
			text.Count(len(a.values)), text.Count(len(b.values)), text.Count(maxGrid))
	}
	taken := make([]bool, len(a.values)*len(b.values))
	for i := range a.of {
		place := a.of[i]*len(b.values) + b.of[i]
		if taken[place] {
			return fmt.Errorf("more than one row has %s %s and %s %s", a.column, a.name(a.of[i]), b.column, b.name(b.of[i]))
		}
		taken[place] = true
	}
	return nil
}
