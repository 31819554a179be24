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

// Number adds a number to a column. A fraction keeps ten digits, as processors disagree on the last few.
func (f *Figures) Number(name string, v float64) {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		f.Text(name, fmt.Sprint(v))
	case v == math.Trunc(v) && math.Abs(v) < 1e18:
		c := f.next(name)
		c.json = strconv.AppendInt(c.json, int64(v), 10)
	default:
		c := f.next(name)
		c.json = strconv.AppendFloat(c.json, v, 'g', 10, 64)
	}
}

// Numbers adds a list of numbers, and its length.
func (f *Figures) Numbers(name string, values []float64) {
	f.Number(name+".length", float64(len(values)))
	name += "[]"
	for _, v := range values {
		f.Number(name, v)
	}
}

// Text adds a string to a column.
func (f *Figures) Text(name, s string) {
	quoted, _ := json.Marshal(s) // A string does not fail.
	f.add(name, string(quoted))
}

// Bool adds true or false to a column.
func (f *Figures) Bool(name string, b bool) { f.add(name, strconv.FormatBool(b)) }

// Null adds to a column that there is no value.
func (f *Figures) Null(name string) { f.add(name, "null") }

func (f *Figures) add(name, value string) {
	c := f.next(name)
	c.json = append(c.json, value...)
}

// next returns a column that is ready for one more value.
func (f *Figures) next(name string) *column {
	if f.columns == nil {
		f.columns = map[string]*column{}
	}
	c := f.columns[name]
	if c == nil {
		c = &column{json: []byte("[")}
		f.columns[name] = c
	} else {
		c.json = append(c.json, ',')
	}
	c.len++
	return c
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
