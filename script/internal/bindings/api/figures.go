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

// maxListFigures is how much of a list counts among the figures, besides its
// length. It is as much as a table can show, and keeps a list of millions lazy.
const maxListFigures = 10_000

// isProse reports whether fields of that name hold our own words, which a release may change.
func isProse(field string) bool {
	switch field {
	case "text", "message", "error", "warnings", "hint", "source", "strategy":
		return true
	}
	return false
}

// WithFigures returns a bundle that shows v, with the figures of v added to any that it has.
// Those are the listed fields of a result, so a new class or field needs no more than its
// declaration. Parts of results, and arrays of either, have figures too. A script's own
// values have none: their text is all there is to them.
func (b *Binder) WithFigures(bundle display.Bundle, v goja.Value) display.Bundle {
	if !isFromResults(v) {
		return bundle
	}
	c := collector{Binder: b}
	c.script(&path{}, v)
	figures := c.Stored()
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
	for i := range min(native.Length(v), maxListFigures) {
		if !isReadOnly(native.Element(v.(*goja.Object), i)) {
			return false
		}
	}
	return true
}

// A path names a figure as a script would reach it, with [] for any index.
// It keeps those that lead on from it, as each element of a list needs the same.
type path struct {
	name string
	next map[string]*path
}

// to returns the path after one more step, which is a field's name or "[]".
func (p *path) to(step string) *path {
	if next := p.next[step]; next != nil {
		return next
	}
	next := &path{name: p.name + step}
	if p.name != "" && step != "[]" {
		next.name = p.name + "." + step
	}
	if p.next == nil {
		p.next = map[string]*path{}
	}
	p.next[step] = next
	return next
}

// A collector gathers the figures of one value.
type collector struct {
	*Binder
	display.Figures
}

// script adds a value that is in its JavaScript form.
func (c *collector) script(at *path, v goja.Value) {
	object, isObject := v.(*goja.Object)
	switch result := instanceOf(v); {
	case result != nil:
		c.value(at, result.value)
	case v == nil:
		c.Null(at.name)
	case !isObject:
		c.value(at, v.Export())
	case !isFromResults(v): // A script may have changed it, or made it circular.
	case native.IsArray(v):
		c.list(at, int(native.Length(v)), func(i int) any { return native.Element(object, int64(i)) })
	default:
		for _, key := range object.Keys() {
			if !isProse(key) {
				c.script(at.to(key), object.Get(key))
			}
		}
	}
}

// value adds a Go value. It follows [Binder.Value], but makes no objects.
func (c *collector) value(at *path, value any) {
	switch value := value.(type) {
	case nil:
		c.Null(at.name)
	case int:
		c.Number(at.name, float64(value))
	case Unlisted:
	case goja.Value:
		c.script(at, value)
	case lazy:
		c.list(at, value.length(), value.at)
	case Object:
		for _, pair := range value {
			c.value(at.to(pair.Key), pair.Value)
		}
	default:
		c.reflected(at, reflect.ValueOf(value))
	}
}

func (c *collector) reflected(at *path, v reflect.Value) {
	switch k := c.Table.classes[v.Type()]; {
	case v.Kind() == reflect.Pointer && v.IsNil():
		c.Null(at.name)
	case k != nil:
		if at.name == "" {
			c.Text(display.KindFigure, k.Name)
		}
		c.fields(at, k.Fields, v.Interface())
	case v.CanInt():
		c.Number(at.name, float64(v.Int()))
	case v.CanUint():
		c.Number(at.name, float64(v.Uint()))
	case v.CanFloat():
		c.Number(at.name, v.Float())
	case v.Kind() == reflect.String:
		c.Text(at.name, v.String())
	case v.Kind() == reflect.Bool:
		c.Bool(at.name, v.Bool())
	case v.Kind() == reflect.Pointer:
		c.value(at, v.Elem().Interface())
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		c.list(at, v.Len(), func(i int) any { return v.Index(i).Interface() })
	case v.Kind() == reflect.Struct:
		c.fields(at, c.fieldsOf(v.Type()), v.Interface())
	case v.Kind() == reflect.Map: // Its keys are data, such as a warrior's labels.
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		c.list(at, len(keys), func(i int) any {
			return Object{{"key", keys[i].String()}, {"value", v.MapIndex(keys[i]).Interface()}}
		})
	}
}

func (c *collector) fields(at *path, fields []Member, owner any) {
	for _, field := range fields {
		if !field.unlisted && !isProse(field.name) {
			c.value(at.to(field.name), field.get(owner, c.Host))
		}
	}
}

func (c *collector) list(at *path, length int, element func(int) any) {
	c.Number(at.to("length").name, float64(length))
	at = at.to("[]")
	for i := range min(length, maxListFigures) {
		c.value(at, element(i))
	}
}
