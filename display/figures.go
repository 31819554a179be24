package display

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
)

// A column that is longer than this is kept as its digest.
const maxFigureBytes = 600

// KindFigure names the figure that says what kind of result the others are of.
const KindFigure = "class"

// Figures are what a result says, apart from how it looks. Each name, such as
// "ties" or "standings[].score", has a column of values. The zero Figures is ready.
//
// Notebooks store them, so a change in how they are written is a new format there.
type Figures struct{ columns map[string]*column }

// A column is the start of a JSON array.
type column struct {
	json []byte
	len  int
}

// Number adds a number to a column.
func (f *Figures) Number(name string, v float64) { f.column(name).addNumber(v) }

// Numbers adds a list of numbers, and its length.
func (f *Figures) Numbers(name string, values []float64) {
	f.Number(name+".length", float64(len(values)))
	if len(values) == 0 {
		return
	}
	c := f.column(name + "[]")
	for _, v := range values {
		c.addNumber(v)
	}
}

// Text adds a string to a column.
func (f *Figures) Text(name, s string) {
	quoted, _ := json.Marshal(s) // A string does not fail.
	f.column(name).add(string(quoted))
}

// Bool adds true or false to a column.
func (f *Figures) Bool(name string, b bool) { f.column(name).add(strconv.FormatBool(b)) }

// Null adds to a column that there is no value.
func (f *Figures) Null(name string) { f.column(name).add("null") }

func (f *Figures) column(name string) *column {
	if f.columns == nil {
		f.columns = map[string]*column{}
	}
	c := f.columns[name]
	if c == nil {
		c = &column{}
		f.columns[name] = c
	}
	return c
}

// add appends a value in JSON.
func (c *column) add(value string) {
	separator := byte(',')
	if c.len == 0 {
		separator = '['
	}
	c.json = append(append(c.json, separator), value...)
	c.len++
}

// addNumber keeps ten digits of a fraction, as processors disagree on the last few.
func (c *column) addNumber(v float64) {
	var digits [24]byte
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		c.add(strconv.Quote(fmt.Sprint(v)))
	case v == math.Trunc(v) && math.Abs(v) < 1e18:
		c.add(string(strconv.AppendInt(digits[:0], int64(v), 10)))
	default:
		c.add(string(strconv.AppendFloat(digits[:0], v, 'g', 10, 64)))
	}
}

// Stored returns each column as a JSON array or, if it is long, as its length and digest.
func (f *Figures) Stored() map[string]string {
	stored := make(map[string]string, len(f.columns))
	for name, c := range f.columns {
		if len(c.json) <= maxFigureBytes {
			stored[name] = string(c.json) + "]"
			continue
		}
		digest := sha256.Sum256(c.json)
		stored[name] = fmt.Sprintf("%d with digest %x", c.len, digest[:8])
	}
	return stored
}
