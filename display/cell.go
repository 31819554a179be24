package display

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/corebook/corebook/internal/text"
)

type kind uint8

const (
	empty kind = iota
	words
	code
	boolean
	number
)

// A Cell is one value of a Table. It is shown rounded and saved in full. The
// zero Cell is empty.
type Cell struct {
	text   string  // as shown; empty for a number that is written only if it is shown
	value  float64 // of a number
	kind   kind
	count  bool // the number has no decimals, whatever else its column holds
	strong bool
	swatch color.RGBA
}

// Text is a cell of words. They stay text in every form of the table.
func Text(s string) Cell { return Cell{kind: words, text: s} }

// Code is a cell of text in a fixed-width font, with its spaces kept.
func Code(s string) Cell { return Cell{kind: code, text: s} }

// Bool is a cell that reads true or false.
func Bool(b bool) Cell { return Cell{kind: boolean, text: strconv.FormatBool(b)} }

// Number is shown with as many decimals as suit the numbers in its column.
func Number(v float64) Cell { return Cell{kind: number, value: v} }

// Int is a count, shown with thousands separators.
func Int(n int) Cell { return Cell{kind: number, value: float64(n), count: true} }

// Index is a whole number shown without separators, such as an address or the number of a line.
func Index(n int) Cell { return Figure(float64(n), strconv.Itoa(n)) }

// Float is a number shown with so many decimals.
func Float(v float64, decimals int) Cell { return Figure(v, text.Fixed(v, decimals)) }

// Percent is a fraction of 1, shown as a percentage.
func Percent(fraction float64) Cell { return Figure(fraction, text.Fixed(100*fraction, 1)+"%") }

// Figure is a number shown in the caller's words.
func Figure(v float64, shown string) Cell { return Cell{kind: number, text: shown, value: v} }

// Strong returns the cell in bold.
func (c Cell) Strong() Cell {
	c.strong = true
	return c
}

// Swatch returns the cell with a square of colour in front, which ties its row
// to a picture.
func (c Cell) Swatch(colour color.RGBA) Cell {
	c.swatch = colour
	return c
}

// Value returns the cell's number, if it has one.
func (c Cell) Value() (v float64, ok bool) { return c.value, c.kind == number }

// Plain returns what the cell holds: nil, a float64, a bool or a string.
func (c Cell) Plain() any {
	switch c.kind {
	case empty:
		return nil
	case number:
		return c.value
	case boolean:
		return c.text == "true"
	}
	return c.text
}

// Empty reports whether the cell holds nothing.
func (c Cell) Empty() bool { return c.kind == empty }

// String is the cell as it would be shown alone.
func (c Cell) String() string { return c.format(Decimals(c.value)) }

func (c Cell) format(decimals int) string {
	switch {
	case c.kind != number || c.text != "":
		return c.text
	case c.count:
		return text.Count(int(c.value))
	case c.value != 0 && math.Abs(c.value) < 1e-7:
		return strconv.FormatFloat(c.value, 'g', 4, 64)
	}
	return text.Fixed(c.value, decimals)
}

// Decimals is how many decimals show a set of numbers well side by side: the
// fewest that lose nothing, or else enough for four digits of the largest and
// two of the smallest.
func Decimals(values ...float64) int {
	exact, enough := 0, 2
	largest := 0.0
	for _, v := range values {
		v = math.Abs(v)
		if !(v >= 1e-7 && v < 1e15) { // these are written with exponents
			continue
		}
		_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
		exact = max(exact, len(fraction))
		enough = max(enough, 1-Magnitude(v))
		largest = max(largest, v)
	}
	if largest > 0 {
		enough = max(enough, 3-Magnitude(largest))
	}
	return min(exact, enough)
}

// Magnitude is the power of ten of a number's first digit. Log10 alone falls just
// short at some powers, and not at the same ones on every processor.
func Magnitude(v float64) int { return int(math.Floor(math.Log10(v) + 1e-9)) }
