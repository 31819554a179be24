package tables

import (
	"reflect"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// CellOf makes the cell for a value in a column.
func CellOf(c *api.Call, column string, v goja.Value) display.Cell {
	switch {
	case native.IsNothing(v):
		return display.Cell{}
	case goja.IsNumber(v):
		if column == "seed" || column == "at" { // These are copied into options, so they have no separators.
			return display.Figure(v.ToFloat(), v.String())
		}
		return display.Number(v.ToFloat())
	case !api.IsObject(v) && v.ExportType() == reflect.TypeFor[bool]():
		return display.Bool(v.ToBoolean())
	case !api.IsObject(v):
		guard.CheckString(c.Runtime, native.Length(v))
		return display.Text(v.String())
	}
	if warrior, ok := api.As[*redcode.Warrior](v); ok {
		return display.Text(warrior.Label())
	}
	if brief := api.Brief(v); brief != "" {
		return display.Text(brief)
	}
	if text, ok := c.Text(v); ok {
		return display.Text(strings.Join(strings.Fields(text), " "))
	}
	return display.Text(c.Printer.Whole(v))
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
