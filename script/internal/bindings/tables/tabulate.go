package tables

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/guard"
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
	t := NewTabulator(c)
	if records, ok := api.RecordsOf(v); ok {
		return t.ofRecords(records), nil
	}
	var err error
	switch {
	case isSequence(v):
		t.rows = make([][]display.Cell, 0, min(max(0, native.Length(v)), mostReserved))
		err = t.each(v, t.addRow)
	case native.IsCollection(v):
		c.Runtime.ForOf(v, func(element goja.Value) bool {
			t.addRow(element)
			return t.Err == nil
		})
		err = t.Err
	case api.IsPlainObject(v):
		err = t.addObject(v.(*goja.Object))
	default:
		err = api.Expected("an array, an object or a result with a table", v)
	}
	return t.Table(), err
}

// A Tabulator gathers cells row by row. A column is made when it is first named.
type Tabulator struct {
	call    *api.Call
	columns []string
	index   map[string]int
	rows    [][]display.Cell
	Err     error // why it is not whole
}

// NewTabulator returns one with no rows.
func NewTabulator(c *api.Call) *Tabulator {
	return &Tabulator{call: c, index: map[string]int{}}
}

// Table returns what has been gathered.
func (t *Tabulator) Table() display.Table { return display.NewTable(t.columns, t.rows) }

// ofRecords makes each row only when it is shown or saved.
func (t *Tabulator) ofRecords(records api.Records) display.Table {
	return display.Table{Columns: records.Fields, Len: records.Len, Row: func(i int) []display.Cell {
		t.call.Host.Poll()
		cells := make([]display.Cell, len(records.Fields))
		for j, value := range records.Values(i) {
			cells[j] = t.cell(records.Fields[j], value)
		}
		return cells
	}}
}

// isSequence is true for arrays and typed arrays.
func isSequence(v goja.Value) bool {
	return native.IsCollection(v) && v.(*goja.Object).Get("length") != nil
}

// each visits a sequence until there is an error.
func (t *Tabulator) each(sequence goja.Value, visit func(goja.Value)) error {
	object := sequence.(*goja.Object)
	length := object.Get("length").ToInteger()
	if length > maxCells {
		t.Err = errTooManyCells
	}
	for i := int64(0); i < length && t.Err == nil; i++ {
		visit(object.GetIdx(i))
		if i%1024 == 0 && t.Err == nil {
			t.Err = t.call.Context.Err()
		}
	}
	return t.Err
}

// Set fills a cell with a value.
func (t *Tabulator) Set(row int, column string, v goja.Value) { t.Put(row, column, t.cell(column, v)) }

// Put fills a cell.
func (t *Tabulator) Put(row int, column string, cell display.Cell) {
	j, known := t.index[column]
	if !known {
		j = len(t.columns)
		t.index[column], t.columns = j, append(t.columns, column)
	}
	if row == len(t.rows) {
		t.rows = append(t.rows, nil)
	}
	if missing := len(t.columns) - len(t.rows[row]); missing > 0 {
		t.rows[row] = append(t.rows[row], make([]display.Cell, missing)...)
	}
	if len(t.rows)*len(t.columns) > maxCells {
		t.Err = errTooManyCells
	}
	t.rows[row][j] = cell
}

func (t *Tabulator) addRow(v goja.Value) {
	t.rows = append(t.rows, nil)
	t.fill(len(t.rows)-1, v)
}

// fill spreads an array or an object over a row. Anything else is one cell.
func (t *Tabulator) fill(row int, v goja.Value) {
	switch {
	case isSequence(v):
		column := 0
		_ = t.each(v, func(element goja.Value) { // the error is kept in t
			t.Set(row, strconv.Itoa(column), element)
			column++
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
	case !isNothing(v):
		t.Set(row, "value", v)
	}
}

// HasFields reports whether v is a plain object or a result.
func HasFields(v goja.Value) bool { return api.IsPlainObject(v) || api.ClassName(v) != "" }

// CellFields are all of a user's object, and those of a result that fit in a cell.
func CellFields(v goja.Value) (fields []api.Pair[goja.Value]) {
	const shortList = 8
	object, all := v.(*goja.Object), api.IsPlainObject(v)
	keys := object.Keys()
	fields = make([]api.Pair[goja.Value], 0, len(keys))
	for _, key := range keys {
		value := object.Get(key)
		list, nested := value.(*goja.Object)
		if all || !nested || native.IsArray(list) && native.Length(list) <= shortList && !api.IsObject(list.GetIdx(0)) {
			fields = append(fields, api.Pair[goja.Value]{Key: key, Value: value})
		}
	}
	return fields
}

func isNothing(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

// addObject reads an object of arrays as columns, and any other as a row for each key.
func (t *Tabulator) addObject(object *goja.Object) error {
	keys := object.Keys()
	byColumn := !slices.ContainsFunc(keys, func(key string) bool { return !isSequence(object.Get(key)) })
	for i := 0; i < len(keys) && t.Err == nil; i++ {
		value := object.Get(keys[i])
		if byColumn {
			row := 0
			_ = t.each(value, func(element goja.Value) { // the error is kept in t
				t.Set(row, keys[i], element)
				row++
			})
			continue
		}
		t.Set(i, "key", t.call.Value(keys[i]))
		if api.IsPlainObject(value) {
			t.fill(i, value)
		} else {
			t.Set(i, "value", value)
		}
	}
	return t.Err
}

func (t *Tabulator) cell(column string, v goja.Value) display.Cell {
	switch {
	case isNothing(v):
		return display.Cell{}
	case goja.IsNumber(v) && (column == "seed" || column == "at"): // to be copied into options, so without separators
		return display.Figure(v.ToFloat(), v.String())
	case goja.IsNumber(v):
		return display.Number(v.ToFloat())
	case !api.IsObject(v) && v.ExportType() == reflect.TypeFor[bool]():
		return display.Bool(v.ToBoolean())
	case !api.IsObject(v):
		guard.CheckString(t.call.Runtime, native.Length(v))
		return display.Text(v.String())
	}
	if warrior, ok := api.As[*redcode.Warrior](v); ok {
		return display.Text(warrior.Label())
	}
	if brief := api.Brief(v); brief != "" {
		return display.Text(brief)
	}
	if text, ok := t.call.Text(v); ok {
		return display.Text(strings.Join(strings.Fields(text), " "))
	}
	return display.Text(t.call.Printer.Whole(v))
}

// Rows gives a table to scripts.
func Rows(t display.Table) api.List[api.Object] {
	return api.List[api.Object]{Len: t.Len, At: func(i int) (row api.Object) {
		for j, cell := range t.Cells(i) {
			row = append(row, api.Pair[any]{Key: t.Columns[j], Value: cell.Plain()})
		}
		return row
	}}
}
