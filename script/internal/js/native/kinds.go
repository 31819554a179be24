package native

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

// Target returns the object behind any proxies.
func Target(object *goja.Object) *goja.Object {
	for {
		proxy, ok := Exported[goja.Proxy](object)
		if !ok || proxy.Target() == nil {
			return object
		}
		object = proxy.Target()
	}
}

// IsNothing reports whether v is absent, undefined or null.
func IsNothing(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

// IsArray reports whether v is an array.
func IsArray(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && Target(object).ClassName() == "Array"
}

// IsProxy reports whether v is a Proxy.
func IsProxy(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && object.ExportType() == reflect.TypeFor[goja.Proxy]()
}

// IsFunction reports whether v can be called.
func IsFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

// IsPromise reports whether v is a promise.
func IsPromise(v goja.Value) bool {
	_, ok := Exported[*goja.Promise](v)
	return ok
}

// IsCollection reports whether v is an array, a typed array, a Map or a Set.
func IsCollection(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && slices.Contains([]string{"Array", "TypedArray", "Map", "Set"}, Kind(object))
}

// Members returns what iterating over a collection gives.
func Members(runtime *goja.Runtime, collection goja.Value) (list []goja.Value) {
	runtime.ForOf(collection, func(member goja.Value) bool {
		list = append(list, member)
		return true
	})
	return list
}

// Length returns the length of an array or the like, and 0 for any other value.
func Length(v goja.Value) int64 {
	switch v := v.(type) {
	case *goja.Object:
		if length := v.Get("length"); length != nil {
			return length.ToInteger()
		}
	case goja.String:
		return int64(v.Length())
	}
	return 0
}

// Element returns an element of an array, and undefined for a hole.
func Element(array *goja.Object, i int64) goja.Value {
	if value := array.GetIdx(i); value != nil {
		return value
	}
	return goja.Undefined()
}

// Kind names what an object is built as, whatever its prototype: "Array",
// "TypedArray", "Map", "Set", or else goja's class, such as "Date" or "Object".
func Kind(object *goja.Object) string {
	object = Target(object)
	if class := object.ClassName(); class != "Object" {
		return class
	}
	switch exported := object.ExportType(); {
	case exported == reflect.TypeFor[[][2]any]():
		return "Map"
	case exported == reflect.TypeFor[[]any]():
		return "Set"
	case exported != nil && exported.Kind() == reflect.Slice:
		return "TypedArray"
	}
	return "Object"
}

// Exported returns the Go value behind an object, if it is a T. Export alone
// would copy an ordinary object, however large.
func Exported[T any](v goja.Value) (value T, ok bool) {
	if object, ok := v.(*goja.Object); ok && object.ExportType() == reflect.TypeFor[T]() {
		return object.Export().(T), true
	}
	return value, false
}
