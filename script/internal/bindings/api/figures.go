package api

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// figuredElements is how much of a list counts among the figures, besides its
// length. It is as much as a table can show, and keeps a list of millions lazy.
const figuredElements = 10_000

// isProse reports whether fields of that name hold our own words, which a release may change.
func isProse(field string) bool {
	return slices.Contains([]string{"text", "message", "error", "warnings", "hint", "source", "strategy"}, field)
}

// WithFigures returns a bundle that shows v, with the figures of v added to any that it has.
// Those are the listed fields of a result, so a new class or field needs no more than its
// declaration. Parts of results, and arrays of either, have figures too. A script's own
// values have none: their text is all there is to them.
func (b *Binder) WithFigures(bundle display.Bundle, v goja.Value) display.Bundle {
	if !isFromResults(v) {
		return bundle
	}
	f := figurer{Binder: b}
	f.script("", v)
	figures := f.Stored()
	maps.Copy(figures, bundle.Figures)
	bundle.Figures = figures
	return bundle
}

func isFromResults(v goja.Value) bool {
	if isReadOnly(v) {
		return true
	}
	if native.IsProxy(v) || !native.IsArray(v) || native.Length(v) == 0 {
		return false
	}
	for i := range min(native.Length(v), figuredElements) {
		if !isReadOnly(native.Element(v.(*goja.Object), i)) {
			return false
		}
	}
	return true
}

// A figurer names each value as a script would reach it, with [] for any index.
type figurer struct {
	*Binder
	display.Figures
}

func join(path, field string) string { return strings.TrimPrefix(path+"."+field, ".") }

// script adds a value that is in its JavaScript form.
func (f *figurer) script(path string, v goja.Value) {
	object, isObject := v.(*goja.Object)
	switch result := instanceOf(v); {
	case result != nil:
		f.value(path, result.value)
	case v == nil:
		f.Null(path)
	case !isObject:
		f.value(path, v.Export())
	case !isFromResults(v): // A script may have changed it, or made it circular.
	case native.IsArray(v):
		f.list(path, int(native.Length(v)), func(i int) any { return native.Element(object, int64(i)) })
	default:
		for _, key := range object.Keys() {
			if !isProse(key) {
				f.script(join(path, key), object.Get(key))
			}
		}
	}
}

// value adds a Go value. It follows [Binder.Value], but makes no objects.
func (f *figurer) value(path string, value any) {
	switch value := value.(type) {
	case nil:
		f.Null(path)
	case Unlisted:
	case goja.Value:
		f.script(path, value)
	case lazy:
		f.list(path, value.length(), value.at)
	case Object:
		for _, pair := range value {
			f.value(join(path, pair.Key), pair.Value)
		}
	default:
		f.reflected(path, reflect.ValueOf(value))
	}
}

func (f *figurer) reflected(path string, v reflect.Value) {
	switch k := f.Table.classes[v.Type()]; {
	case v.Kind() == reflect.Pointer && v.IsNil():
		f.Null(path)
	case k != nil:
		if path == "" {
			f.Text(display.KindFigure, k.Name)
		}
		f.fields(path, k.Fields, v.Interface())
	case v.CanInt():
		f.Number(path, float64(v.Int()))
	case v.CanUint():
		f.Number(path, float64(v.Uint()))
	case v.CanFloat():
		f.Number(path, v.Float())
	case v.Kind() == reflect.String:
		f.Text(path, v.String())
	case v.Kind() == reflect.Bool:
		f.Bool(path, v.Bool())
	case v.Kind() == reflect.Pointer:
		f.value(path, v.Elem().Interface())
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		f.list(path, v.Len(), func(i int) any { return v.Index(i).Interface() })
	case v.Kind() == reflect.Struct:
		f.fields(path, f.fieldsOf(v.Type()), v.Interface())
	case v.Kind() == reflect.Map: // Its keys are data, such as a warrior's labels.
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		f.list(path, len(keys), func(i int) any {
			return Object{{"key", keys[i].String()}, {"value", v.MapIndex(keys[i]).Interface()}}
		})
	}
}

func (f *figurer) fields(path string, fields []Member, owner any) {
	for _, field := range fields {
		if !field.unlisted && !isProse(field.name) {
			f.value(join(path, field.name), field.get(owner, f.Host))
		}
	}
}

func (f *figurer) list(path string, length int, at func(int) any) {
	f.Number(join(path, "length"), float64(length))
	path += "[]"
	for i := range min(length, figuredElements) {
		f.value(path, at(i))
	}
}
