package script

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/corebook/corebook/kernel/display"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/api"
)

// maxCells keeps a table under a gigabyte.
const maxCells = 25_000_000

var errTooManyCells = fmt.Errorf("a table holds at most %d cells", maxCells)

// tableOf reads a user's data, or takes the table of a result.
func (h *Host) tableOf(c *api.Call, v goja.Value) (display.Table, error) {
	if result, ok := api.As[interface{ Data() display.Table }](v); ok {
		return result.Data(), nil
	}
	t := &tabulator{host: h, call: c, index: map[string]int{}}
	var err error
	switch {
	case isSequence(v):
		err = t.each(v, t.addRow)
	case api.IsPlainObject(v):
		err = t.addObject(v.(*goja.Object))
	default:
		err = api.Expected("an array, an object or a result with a table", v)
	}
	return t.table(), err
}

// A tabulator gathers cells row by row. A column is made when it is first named.
type tabulator struct {
	host    *Host
	call    *api.Call
	columns []string
	index   map[string]int
	rows    [][]display.Cell
	err     error
}

func (t *tabulator) table() display.Table { return display.NewTable(t.columns, t.rows) }

// isSequence is true for arrays and typed arrays.
func isSequence(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && (api.IsArray(v) || object.ExportType() != nil && object.ExportType().Kind() == reflect.Slice)
}

// each visits a sequence until there is an error.
func (t *tabulator) each(sequence goja.Value, visit func(goja.Value)) error {
	object := sequence.(*goja.Object)
	length := object.Get("length").ToInteger()
	if length > maxCells {
		t.err = errTooManyCells
	}
	for i := int64(0); i < length && t.err == nil; i++ {
		if visit(object.GetIdx(i)); i%1024 == 0 && t.err == nil {
			t.err = t.call.Context.Err()
		}
	}
	return t.err
}

func (t *tabulator) set(row int, column string, v goja.Value) {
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
		t.err = errTooManyCells
	}
	t.rows[row][j] = t.cell(column, v)
}

func (t *tabulator) addRow(v goja.Value) {
	t.rows = append(t.rows, nil)
	t.fill(len(t.rows)-1, v)
}

// fill spreads an array or an object over a row. Anything else is one cell.
func (t *tabulator) fill(row int, v goja.Value) {
	object, isObject := v.(*goja.Object)
	switch {
	case isSequence(v):
		column := 0
		_ = t.each(v, func(element goja.Value) { // the error is kept in t
			t.set(row, strconv.Itoa(column), element)
			column++
		})
	case isObject && (api.IsPlainObject(v) || api.ClassName(v) != ""):
		for _, key := range object.Keys() {
			// A result's arrays can be as long as its rounds.
			if value := object.Get(key); api.ClassName(v) == "" || !isLong(value) {
				t.set(row, key, value)
			}
		}
	case !isNothing(v):
		t.set(row, "value", v)
	}
}

func isLong(v goja.Value) bool {
	return isSequence(v) && v.(*goja.Object).Get("length").ToInteger() > 8
}

func isNothing(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

// addObject reads an object of arrays as columns, and any other as a row for each key.
func (t *tabulator) addObject(object *goja.Object) error {
	keys := object.Keys()
	byColumn := !slices.ContainsFunc(keys, func(key string) bool { return !isSequence(object.Get(key)) })
	for i := 0; i < len(keys) && t.err == nil; i++ {
		value := object.Get(keys[i])
		if byColumn {
			row := 0
			_ = t.each(value, func(element goja.Value) { // the error is kept in t
				t.set(row, keys[i], element)
				row++
			})
			continue
		}
		t.set(i, "key", t.call.Value(keys[i]))
		if api.IsPlainObject(value) {
			t.fill(i, value)
		} else {
			t.set(i, "value", value)
		}
	}
	return t.err
}

func (t *tabulator) cell(column string, v goja.Value) display.Cell {
	_, isObject := v.(*goja.Object)
	switch {
	case isNothing(v):
		return display.Cell{}
	case goja.IsNumber(v) && column == "seed": // to be copied, so without separators
		return display.Figure(v.ToFloat(), v.String())
	case goja.IsNumber(v):
		return display.Number(v.ToFloat())
	case !isObject && v.ExportType() == reflect.TypeFor[bool]():
		return display.Bool(v.ToBoolean())
	case !isObject:
		return display.Text(v.String())
	}
	if warrior, ok := api.As[*redcode.Warrior](v); ok {
		return display.Text(warrior.Name)
	}
	if brief := api.Brief(v); brief != "" {
		return display.Text(brief)
	}
	return display.Text(t.host.inspect(t.call, v))
}

// rowObjects gives a table of numbers to scripts.
func rowObjects(t display.Table) api.List[api.Object] {
	return api.List[api.Object]{Len: t.Len, At: func(i int) (row api.Object) {
		for j, cell := range t.Cells(i) {
			v, _ := cell.Value()
			row = append(row, api.Pair[any]{Key: t.Columns[j], Value: v})
		}
		return row
	}}
}
