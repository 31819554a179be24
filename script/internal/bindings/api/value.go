package api

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja"
)

// An Object becomes a plain object with these properties, in order.
type Object []Pair[any]

// Value converts a Go value for JavaScript:
//
//   - a value whose type has a Class becomes a result object;
//   - a slice or array becomes an array, and a [List] a lazy one;
//   - a struct becomes a plain object, whose keys are its json tags, or else its
//     fields' names in lower camel case;
//   - an [Object], or a map with string keys, sorted, becomes a plain object;
//   - nil becomes null, and any other pointer what it points to.
func (b *Binder) Value(value any) goja.Value {
	switch value := value.(type) {
	case nil:
		return goja.Null()
	case goja.Value:
		return value
	case int, float64, string, bool:
		return b.Runtime.ToValue(value)
	case costly:
		return b.Value(value(b.Host))
	case lazy:
		return b.list(value)
	case Object:
		object := b.Runtime.NewObject()
		for _, pair := range value {
			define(object, pair.Key, b.Value(pair.Value), goja.FLAG_TRUE)
		}
		return object
	}
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return goja.Null()
	}
	if k := b.table.classes[v.Type()]; k != nil {
		return b.wrap(k, value).object
	}
	return b.reflected(v)
}

func (b *Binder) reflected(v reflect.Value) goja.Value {
	switch {
	case v.CanInt():
		return b.Runtime.ToValue(v.Int())
	case v.CanUint():
		return b.Runtime.ToValue(v.Uint())
	case v.CanFloat():
		return b.Runtime.ToValue(v.Float())
	}
	var object Object
	switch v.Kind() {
	case reflect.String:
		return b.Runtime.ToValue(v.String())
	case reflect.Bool:
		return b.Runtime.ToValue(v.Bool())
	case reflect.Pointer:
		return b.Value(v.Elem().Interface())
	case reflect.Slice, reflect.Array:
		elements := make([]any, v.Len())
		for i := range elements {
			elements[i] = b.Value(v.Index(i).Interface())
		}
		return b.Runtime.NewArray(elements...)
	case reflect.Map:
		for key, value := range v.Seq2() {
			object = append(object, Pair[any]{key.String(), value.Interface()})
		}
		slices.SortFunc(object, func(a, b Pair[any]) int { return strings.Compare(a.Key, b.Key) })
	case reflect.Struct:
		value := v.Interface()
		for _, field := range b.record(v.Type()).fields {
			object = append(object, Pair[any]{field.name, field.get(value)})
		}
	default:
		panic("api: a " + v.Type().String() + " has no JavaScript form")
	}
	return b.Value(object)
}

// record returns the nameless class of a struct that has no Class.
func (b *Binder) record(structType reflect.Type) *class {
	if b.records[structType] == nil {
		b.records[structType] = &class{goType: structType, fields: structFields(structType)}
	}
	return b.records[structType]
}

func structFields(structType reflect.Type) []Member {
	var members []Member
	for _, field := range reflect.VisibleFields(structType) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || field.Anonymous || name == "-" {
			continue
		}
		if name == "" {
			name = string(unicode.ToLower(rune(field.Name[0]))) + field.Name[1:]
		}
		members = append(members, Member{name: name, goType: field.Type, get: func(v any) any {
			return reflect.ValueOf(v).FieldByIndex(field.Index).Interface()
		}})
	}
	return members
}
