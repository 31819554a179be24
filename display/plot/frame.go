package plot

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
)

// A frame is a table by columns.
type frame struct {
	display.Table
	numbers [][]float64 // NaN where a cell has no number
	text    []int       // the first row with something else, or -1
	filled  []bool      // whether there is any number
}

func newFrame(t display.Table) frame {
	n := len(t.Columns)
	f := frame{t, make([][]float64, n), slices.Repeat([]int{-1}, n), make([]bool, n)}
	for j := range n {
		f.numbers[j] = make([]float64, t.Len)
	}
	for i := range t.Len {
		for j, cell := range t.Cells(i) {
			v, ok := cell.Value()
			if !ok {
				v = math.NaN()
			}
			f.numbers[j][i] = v
			f.filled[j] = f.filled[j] || ok
			if !ok && !cell.Empty() && f.text[j] < 0 {
				f.text[j] = i
			}
		}
	}
	return f
}

// Numbers returns a table by columns, with NaN for an empty cell. A column that
// holds text, or nothing at all, is nil.
func Numbers(t display.Table) [][]float64 {
	f := newFrame(t)
	for j := range f.numbers {
		if !f.filled[j] || f.text[j] >= 0 {
			f.numbers[j] = nil
		}
	}
	return f.numbers
}

// column returns the numbers of a column, and none for column -1.
func (f frame) column(j int) []float64 {
	if j < 0 {
		return nil
	}
	return f.numbers[j]
}

// requireNumbers names the first cell that is neither a number nor empty.
func (f frame) requireNumbers(columns ...int) error {
	for _, j := range columns {
		if j >= 0 && f.text[j] >= 0 {
			found := text.Shorten(f.Cells(f.text[j])[j].String(), 40)
			return fmt.Errorf("column %q must hold numbers, but row %d has %q", f.Columns[j], f.text[j], found)
		}
	}
	return nil
}

// requirePositive names the first number that has no place on a logarithmic axis.
func (f frame) requirePositive(log bool, columns ...int) error {
	if !log {
		return nil
	}
	for _, j := range columns {
		if j < 0 {
			return errors.New("a logarithmic x axis needs x values")
		}
		if i := slices.IndexFunc(f.numbers[j], func(v float64) bool { return v <= 0 }); i >= 0 {
			return fmt.Errorf("a logarithmic axis needs numbers above 0, but row %d of column %q has %v",
				i, f.Columns[j], f.numbers[j][i])
		}
	}
	return nil
}

// names returns a column as text, or the row numbers for column -1.
func (f frame) names(column int) []string {
	names := make([]string, f.Len)
	for i := range names {
		if column < 0 {
			names[i] = fmt.Sprint(i)
		} else {
			names[i] = f.Cells(i)[column].String()
		}
	}
	return names
}
