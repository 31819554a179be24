package standard

import (
	"errors"

	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

type cloner struct {
	runtime *goja.Runtime
	copies  map[*goja.Object]*goja.Object // so that cycles and shared parts stay so
}

func (c *cloner) clone(v goja.Value, depth int) goja.Value {
	if _, isSymbol := v.(*goja.Symbol); native.IsFunction(v) || isSymbol {
		failure := native.NewError(c.runtime, "Error", errors.New(v.String()+" could not be cloned"))
		_ = failure.Set("name", "DataCloneError")
		panic(failure)
	}
	object, ok := v.(*goja.Object)
	if !ok {
		return v
	}
	if made := c.copies[object]; made != nil {
		return made
	}
	guard.CheckDepth(c.runtime, depth)
	kind := native.Kind(object)
	made := c.empty(object, kind)
	c.copies[object] = made
	switch kind {
	case "TypedArray", "String":
	case "Map":
		for _, entry := range native.Members(c.runtime, object) {
			pair := entry.(*goja.Object)
			native.Must(native.Call(made, "set", c.clone(pair.GetIdx(0), depth+1), c.clone(pair.GetIdx(1), depth+1)))
		}
	case "Set":
		for _, member := range native.Members(c.runtime, object) {
			native.Must(native.Call(made, "add", c.clone(member, depth+1)))
		}
	default:
		for _, key := range object.Keys() {
			native.Put(made, key, c.clone(object.Get(key), depth+1))
		}
		if kind == "Array" {
			_ = made.Set("length", object.Get("length"))
		}
	}
	return made
}

// empty returns an object of the same kind, without what clone must copy into it.
func (c *cloner) empty(object *goja.Object, kind string) *goja.Object {
	if buffer, ok := native.Exported[goja.ArrayBuffer](object); ok {
		return c.runtime.ToValue(c.runtime.NewArrayBuffer(append([]byte(nil), buffer.Bytes()...))).(*goja.Object)
	}
	switch kind {
	case "Array":
		return c.runtime.NewArray()
	case "Map", "Set":
		return native.Must(c.runtime.New(c.runtime.Get(kind)))
	case "Date", "RegExp", "TypedArray":
		return native.Must(c.runtime.New(object.Get("constructor"), object))
	case "Error":
		return native.Must(c.runtime.New(object.Get("constructor"), object.Get("message")))
	case "Number", "String", "Boolean":
		return native.Must(native.Call(object, "valueOf")).ToObject(c.runtime)
	}
	return c.runtime.NewObject()
}
