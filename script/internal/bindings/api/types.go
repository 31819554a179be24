package api

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A Type reads a JavaScript value as a T. It never coerces: "5" is no number.
type Type[T any] struct {
	Name  string   // in TypeScript
	Words []string // strings that completion offers
	Keys  Params   // properties that completion offers
	Read  func(c *Call, v goja.Value) (T, error)
}

// MaxInt is the greatest whole number that JavaScript holds exactly.
const MaxInt = 1<<53 - 1

// maxElements bounds an array that is read, since a sparse one can claim billions.
const maxElements = 10_000_000

// Any accepts every value, unconverted.
func Any() Type[goja.Value] {
	return Type[goja.Value]{Name: "any", Read: func(_ *Call, v goja.Value) (goja.Value, error) { return v, nil }}
}

// Int accepts a whole number from least to most.
func Int(least, most int) Type[int] {
	return Type[int]{Name: "number", Read: func(_ *Call, v goja.Value) (int, error) {
		if goja.IsNumber(v) {
			if n := v.ToFloat(); n == math.Trunc(n) && n >= float64(least) && n <= float64(most) {
				return int(n), nil
			}
		}
		switch {
		case most < MaxInt:
			return 0, Expected(fmt.Sprintf("a whole number from %d to %d", least, most), v)
		case least > -MaxInt:
			return 0, Expected(fmt.Sprintf("a whole number, %d or more", least), v)
		}
		return 0, Expected("a whole number", v)
	}}
}

// AnyInt accepts every whole number.
func AnyInt() Type[int] { return Int(-MaxInt, MaxInt) }

// Natural accepts a whole number from 0 up.
func Natural() Type[int] { return Int(0, MaxInt) }

// Number accepts a finite number.
func Number() Type[float64] {
	return Type[float64]{Name: "number", Read: func(_ *Call, v goja.Value) (float64, error) {
		if !goja.IsNumber(v) || goja.IsNaN(v) || goja.IsInfinity(v) {
			return 0, Expected("a number", v)
		}
		return v.ToFloat(), nil
	}}
}

// String accepts a string.
func String() Type[string] {
	return Type[string]{Name: "string", Read: func(_ *Call, v goja.Value) (string, error) {
		if !goja.IsString(v) {
			return "", Expected("a string", v)
		}
		return v.String(), nil
	}}
}

// Bool accepts true or false.
func Bool() Type[bool] {
	return Type[bool]{Name: "boolean", Read: func(_ *Call, v goja.Value) (bool, error) {
		if _, isObject := v.(*goja.Object); isObject || v.ExportType() != reflect.TypeFor[bool]() {
			return false, Expected("true or false", v)
		}
		return v.ToBoolean(), nil
	}}
}

// OneOf accepts one of the given strings.
func OneOf(words ...string) Type[string] {
	name := `"` + strings.Join(words, `" | "`) + `"`
	return Type[string]{Name: name, Words: words, Read: func(_ *Call, v goja.Value) (string, error) {
		if !goja.IsString(v) {
			return "", Expected("one of "+strings.ReplaceAll(name, " |", ","), v)
		}
		if !slices.Contains(words, v.String()) {
			return "", Unknown("value", v.String(), words)
		}
		return v.String(), nil
	}}
}

// ListOf accepts an array, a typed array or a Set.
func ListOf[T any](element Type[T]) Type[[]T] {
	return Type[[]T]{Name: arrayOf(element.Name), Words: element.Words, Read: func(c *Call, v goja.Value) ([]T, error) {
		if !IsList(v) {
			return nil, Expected("an array", v)
		}
		if length := native.Length(v); length > maxElements {
			return nil, fmt.Errorf("an array of %d elements is past the limit of %d", length, maxElements)
		}
		return readEach(c, element, native.Members(c.Runtime, v), "element", 0)
	}}
}

// OneOrMore accepts what ListOf does, or one element alone.
func OneOrMore[T any](element Type[T]) Type[[]T] {
	list := ListOf(element)
	name := element.Name + " | " + list.Name
	return Type[[]T]{Name: name, Words: element.Words, Read: func(c *Call, v goja.Value) ([]T, error) {
		if IsList(v) {
			return list.Read(c, v)
		}
		one, err := element.Read(c, v)
		return []T{one}, err
	}}
}

// readEach reads values, which errors call noun and number from first.
func readEach[T any](c *Call, element Type[T], values []goja.Value, noun string, first int) ([]T, error) {
	list := make([]T, len(values))
	for i, value := range values {
		var err error
		list[i], err = element.Read(c, value)
		if err != nil {
			return nil, about(noun+" "+strconv.Itoa(first+i), err)
		}
	}
	return list, nil
}

// A Pair is one property of an object.
type Pair[T any] struct {
	Key   string
	Value T
}

// ObjectOf accepts an object with any keys, and keeps their order.
func ObjectOf[T any](element Type[T]) Type[[]Pair[T]] {
	name := "Record<string, " + element.Name + ">"
	return Type[[]Pair[T]]{Name: name, Read: func(c *Call, v goja.Value) ([]Pair[T], error) {
		if !IsPlainObject(v) {
			return nil, Expected("an object", v)
		}
		object := v.(*goja.Object)
		var pairs []Pair[T]
		for _, key := range object.Keys() {
			value, err := element.Read(c, object.Get(key))
			if err != nil {
				return nil, about(key, err)
			}
			pairs = append(pairs, Pair[T]{key, value})
		}
		return pairs, nil
	}}
}

// Record accepts an object whose keys are the given Options, which build reads from its Call.
func Record[T any](keys Params, build func(*Call) (T, error)) Type[T] {
	options := keys.of(option)
	return Type[T]{Name: objectType(options), Keys: keys, Read: func(c *Call, v goja.Value) (value T, err error) {
		if !IsPlainObject(v) {
			return value, Expected("an object", v)
		}
		inner := c.NewCall()
		inner.declared = keys
		if err := inner.readOptions(options, v.(*goja.Object)); err != nil {
			return value, err
		}
		return build(inner)
	}}
}

// A Callback calls a user's function. Return its error as it is: it carries
// what the function threw.
type Callback func(arguments ...any) (goja.Value, error)

// Func accepts a function, whose TypeScript type is signature.
func Func(signature string) Type[Callback] {
	return Type[Callback]{Name: signature, Read: func(c *Call, v goja.Value) (Callback, error) {
		function, ok := goja.AssertFunction(v)
		if !ok {
			return nil, Expected("a function", v)
		}
		return func(arguments ...any) (goja.Value, error) {
			values := make([]goja.Value, len(arguments))
			for i, argument := range arguments {
				values[i] = c.Value(argument)
			}
			return function(goja.Undefined(), values...)
		}, nil
	}}
}

// Instance accepts a result object of the Class for T, which has the given name.
func Instance[T any](name string) Type[T] {
	return Type[T]{Name: name, Read: func(_ *Call, v goja.Value) (T, error) {
		value, ok := As[T](v)
		if !ok {
			return value, Expected(withArticle(name), v)
		}
		return value, nil
	}}
}

// IsList reports whether ListOf accepts v.
func IsList(v goja.Value) bool {
	return native.IsCollection(v) && native.Kind(v.(*goja.Object)) != "Map"
}

// IsPlainObject reports whether v is an object such as {a: 1}: no array, function or result.
func IsPlainObject(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	if !ok || instanceOf(v) != nil {
		return false
	}
	if _, isRecord := native.Exported[*record](v); isRecord {
		return true
	}
	object = native.Target(object)
	return object.ClassName() == "Object" && object.ExportType() == reflect.TypeFor[map[string]any]()
}

// IsObject reports whether v is no primitive.
func IsObject(v goja.Value) bool {
	_, ok := v.(*goja.Object)
	return ok
}
