package tables

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// maxCells keeps a table under a gigabyte.
const maxCells = 25_000_000

// mostReserved limits the rows for which room is made on the word of an array's length.
const mostReserved = 1 << 21

var errTooManyCells = fmt.Errorf("a table holds at most %d cells", maxCells)

// A tabular result has a table of its own.
type tabular interface{ Data() display.Table }

// tableOf reads a user's data, or takes the table of a result.
func tableOf(c *api.Call, v goja.Value) (display.Table, error) {
	if result, ok := api.As[tabular](v); ok {
		return result.Data(), nil
	}
	if records, ok := api.RecordsOf(v); ok {
		return recordTable(c, records), nil
	}
	t := NewTabulator(c)
	switch {
	case isSequence(v):
		t.rows = make([][]display.Cell, 0, min(max(0, native.Length(v)), mostReserved))
		t.each(v, t.fill)
	case native.IsCollection(v):
		c.Runtime.ForOf(v, func(element goja.Value) bool {
			t.fill(len(t.rows), element)
			return t.Err == nil
		})
	case api.IsPlainObject(v):
		t.addObject(v.(*goja.Object))
	default:
		t.Err = api.Expected("an array, an object or a result with a table", v)
	}
	return t.Table(), t.Err
}

// recordTable makes each row only when it is shown or saved.
func recordTable(c *api.Call, records api.Records) display.Table {
	return display.Table{Columns: records.Fields, Len: records.Len, Row: func(i int) []display.Cell {
		c.Host.Poll()
		cells := make([]display.Cell, len(records.Fields))
		for j, value := range records.Values(i) {
			cells[j] = CellOf(c, records.Fields[j], value)
		}
		return cells
	}}
}

// A Tabulator gathers cells row by row. A column is made when it is first named.
type Tabulator struct {
	call     *api.Call
	columns  []string
	index    map[string]int
	rows     [][]display.Cell
	numbered []int // the indexes of the columns "0", "1" and on, which arrays fill
	Err      error // why it is not whole
}

// NewTabulator returns one with no rows.
func NewTabulator(c *api.Call) *Tabulator {
	return &Tabulator{call: c, index: map[string]int{}}
}

// Table returns what has been gathered.
func (t *Tabulator) Table() display.Table { return display.NewTable(t.columns, t.rows) }

// isSequence is true for arrays and typed arrays.
func isSequence(v goja.Value) bool {
	return native.IsCollection(v) && v.(*goja.Object).Get("length") != nil
}

// each visits the elements of a sequence until t has an error.
func (t *Tabulator) each(sequence goja.Value, visit func(i int, element goja.Value)) {
	length := native.Length(sequence)
	if length > maxCells {
		t.Err = errTooManyCells
	}
	for i := int64(0); i < length && t.Err == nil; i++ {
		visit(int(i), sequence.(*goja.Object).GetIdx(i))
		if i%1024 == 0 && t.Err == nil {
			t.Err = t.call.Context.Err()
		}
	}
}

// Set fills a cell with a value.
func (t *Tabulator) Set(row int, column string, v goja.Value) {
	t.Put(row, column, CellOf(t.call, column, v))
}

// Put fills a cell.
func (t *Tabulator) Put(row int, column string, cell display.Cell) {
	t.putAt(row, t.indexOf(column), cell)
}

func (t *Tabulator) indexOf(column string) int {
	j, known := t.index[column]
	if !known {
		j = len(t.columns)
		t.index[column], t.columns = j, append(t.columns, column)
	}
	return j
}

func (t *Tabulator) putAt(row, j int, cell display.Cell) {
	t.reach(row)
	if missing := len(t.columns) - len(t.rows[row]); missing > 0 {
		t.rows[row] = append(t.rows[row], make([]display.Cell, missing)...)
	}
	if len(t.rows)*len(t.columns) > maxCells {
		t.Err = errTooManyCells
	}
	t.rows[row][j] = cell
}

// reach adds the row if it is the next.
func (t *Tabulator) reach(row int) {
	if row == len(t.rows) {
		t.rows = append(t.rows, nil)
	}
}

// fill spreads an array or an object over a row. Anything else is one cell.
func (t *Tabulator) fill(row int, v goja.Value) {
	t.reach(row)
	switch {
	case isSequence(v):
		t.each(v, func(i int, element goja.Value) {
			if i == len(t.numbered) {
				t.numbered = append(t.numbered, t.indexOf(strconv.Itoa(i)))
			}
			t.putAt(row, t.numbered[i], CellOf(t.call, "", element))
		})
	case api.IsPlainObject(v):
		object := v.(*goja.Object)
		for _, key := range object.Keys() {
			t.Set(row, key, object.Get(key))
		}
	case HasFields(v):
		for _, field := range CellFields(v) {
			t.Set(row, field.Key, field.Value)
		}
	case !native.IsNothing(v):
		t.Set(row, "value", v)
	}
}

// addObject reads an object of arrays as columns, and any other as a row for each key.
func (t *Tabulator) addObject(object *goja.Object) {
	keys := object.Keys()
	byColumn := !slices.ContainsFunc(keys, func(key string) bool { return !isSequence(object.Get(key)) })
	for i := 0; i < len(keys) && t.Err == nil; i++ {
		value := object.Get(keys[i])
		if byColumn {
			t.each(value, func(row int, element goja.Value) { t.Set(row, keys[i], element) })
			continue
		}
		t.Set(i, "key", t.call.Value(keys[i]))
		if api.IsPlainObject(value) {
			t.fill(i, value)
		} else {
			t.Set(i, "value", value)
		}
	}
}
