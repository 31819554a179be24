package api

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// An Object becomes a plain object with these properties, in order.
type Object []Pair[any]

// Unlisted is a property of an Object that is left out of Object.keys and JSON.
type Unlisted struct{ Value goja.Value }

// Value converts a Go value for JavaScript:
//
//   - a value whose type has a Class becomes a result object;
//   - a slice or array becomes an array, and a [List] a lazy one;
//   - a struct becomes a plain object, whose keys are its json tags, or else its
//     fields' names in lower camel case;
//   - an [Object], or a map with string keys, sorted, becomes a plain object;
//   - nil becomes null, and any other pointer what it points to.
func (b *Binder) Value(value any) goja.Value { return b.convert(value, nil) }

// convert is Value for a part of a result of the class owner, which is read-only.
func (b *Binder) convert(value any, owner *class) goja.Value {
	switch value := value.(type) {
	case nil:
		return goja.Null()
	case goja.Value:
		return value
	case int, float64, string, bool:
		return b.Runtime.ToValue(value)
	case lazy:
		return b.list(value, owner)
	case Object:
		object := b.Runtime.NewObject()
		for _, pair := range value {
			if hidden, ok := pair.Value.(Unlisted); ok {
				native.PutUnlisted(object, pair.Key, hidden.Value)
			} else {
				native.Put(object, pair.Key, b.convert(pair.Value, owner))
			}
		}
		return b.protect(object, owner)
	}
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return goja.Null()
	}
	if k := b.Table.classes[v.Type()]; k != nil {
		return b.wrap(k, value)
	}
	return b.reflected(v, owner)
}

func (b *Binder) reflected(v reflect.Value, owner *class) goja.Value {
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
		return b.convert(v.Elem().Interface(), owner)
	case reflect.Slice, reflect.Array:
		return b.array(v.Len(), func(i int) any { return v.Index(i).Interface() }, owner)
	case reflect.Map:
		for key, value := range v.Seq2() {
			object = append(object, Pair[any]{key.String(), value.Interface()})
		}
		slices.SortFunc(object, func(a, b Pair[any]) int { return strings.Compare(a.Key, b.Key) })
	case reflect.Struct:
		value, fields := v.Interface(), b.fieldsOf(v.Type())
		object = make(Object, len(fields))
		for i, field := range fields {
			object[i] = Pair[any]{field.name, field.get(value, b.Host)}
		}
	default:
		panic("api: a " + v.Type().String() + " has no JavaScript form")
	}
	return b.convert(object, owner)
}

func (b *Binder) array(length int, at func(int) any, owner *class) *goja.Object {
	elements := make([]any, length)
	for i := range elements {
		elements[i] = b.convert(at(i), owner)
	}
	return b.protect(b.Runtime.NewArray(elements...), owner)
}

// fieldsOf returns the fields of a struct that has no Class.
func (b *Binder) fieldsOf(structType reflect.Type) []Member {
	if b.records[structType] == nil {
		b.records[structType] = structFields(structType)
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
		members = append(members, Member{name: name, goType: field.Type, get: func(v any, _ Host) any {
			return reflect.ValueOf(v).FieldByIndex(field.Index).Interface()
		}})
	}
	return members
}
