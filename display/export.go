package display

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// CSV writes every row, with numbers in full. Text that a spreadsheet would
// run as a formula gets an apostrophe in front. A file that is not plain ASCII
// starts with a byte order mark, without which Excel takes UTF-8 for the local code page.
func (t Table) CSV() []byte {
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	record := make([]string, len(t.Columns))
	for j, name := range t.Columns {
		record[j] = Text(name).csv()
	}
	_ = w.Write(record) // a buffer does not fail
	for i := range t.Len {
		for j, cell := range t.Cells(i) {
			record[j] = cell.csv()
		}
		_ = w.Write(record)
	}
	w.Flush()
	if slices.Max(out.Bytes()) > unicode.MaxASCII {
		return append([]byte("\ufeff"), out.Bytes()...)
	}
	return out.Bytes()
}

func (c Cell) csv() string {
	if c.kind == number {
		return c.digits()
	}
	return defuse(c.text)
}

// defuse puts an apostrophe before each formula in s. Where a decimal comma is
// the custom, a spreadsheet splits lines at semicolons and ignores our quotes,
// so a formula can also start after one of those, a tab or a line break.
func defuse(s string) string {
	if !strings.ContainsAny(s, "=+-@") {
		return s
	}
	var out strings.Builder
	start := true
	for _, r := range s {
		if start && strings.ContainsRune("=+-@", r) {
			out.WriteByte('\'')
		}
		start = strings.ContainsRune(";\t\r\n", r) || start && (r == ' ' || r == '"')
		out.WriteRune(r)
	}
	return out.String()
}

// digits is a number in full, or "" if it is not finite.
func (c Cell) digits() string {
	switch size := math.Abs(c.value); {
	case math.IsNaN(size) || math.IsInf(size, 0):
		return ""
	case size >= 1e21 || size < 1e-7 && size != 0:
		return strconv.FormatFloat(c.value, 'e', -1, 64)
	case size < 1e15 && size == math.Trunc(size): // Most are whole, and this is several times as fast.
		return strconv.FormatInt(int64(c.value), 10)
	}
	return strconv.FormatFloat(c.value, 'f', -1, 64)
}

// JSON writes every row as an object on a line of its own, with the columns in
// order. An empty cell is null.
func (t Table) JSON() []byte {
	keys := make([]string, len(t.Columns))
	for j, name := range t.Columns {
		keys[j] = Text(name).json() + ": "
	}
	out := []byte("[")
	for i := range t.Len {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, "\n  {"...)
		for j, cell := range t.Cells(i) {
			if j > 0 {
				out = append(out, ", "...)
			}
			out = append(append(out, keys[j]...), cell.json()...)
		}
		out = append(out, '}')
	}
	return append(out, "\n]\n"...)
}

func (c Cell) json() string {
	switch c.kind {
	case words, code:
		quoted, _ := json.Marshal(c.text) // a string does not fail
		return string(quoted)
	case boolean:
		return c.text
	case number:
		if digits := c.digits(); digits != "" {
			return digits
		}
	}
	return "null"
}
