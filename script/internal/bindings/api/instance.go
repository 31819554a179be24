package api

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// An instance is what lies behind a result. Scripts see a Proxy, so that a field is
// computed only when it is read, and an edit can throw. The instance is the handler
// of that Proxy, which is how it is found again; it inherits its traps.
type instance struct {
	class   *class
	value   any
	fields  []goja.Value // nil until read
	readAt  int          // the Binder's count of changes when a live instance's fields were read
	laidOut bool         // the Proxy's target has a property for each field
}

func (*instance) Get(string) goja.Value       { return nil }
func (*instance) Set(string, goja.Value) bool { return false }
func (*instance) Has(string) bool             { return false }
func (*instance) Delete(string) bool          { return false }
func (*instance) Keys() []string              { return nil }

func (b *Binder) wrap(k *class, value any) *goja.Object {
	result := &instance{class: k, value: value, fields: make([]goja.Value, len(k.fields))}
	target, handler := b.Runtime.CreateObject(b.prototype(k)), b.Runtime.NewDynamicObject(result)
	if k.isArray {
		target = b.Runtime.NewArray()
		for i, element := range native.Members(b.Runtime, b.read(result, k.indexed)) {
			define(target, strconv.Itoa(i), element, goja.FLAG_TRUE)
		}
		_ = target.SetPrototype(b.prototype(k))
	}
	if k.editable {
		for _, field := range k.fields {
			define(target, field.name, b.read(result, field.name), goja.ToFlag(!field.unlisted))
		}
	} else {
		_ = handler.SetPrototype(b.instanceTraps(k)) // A fresh object takes any prototype.
	}
	return b.proxy(target, handler)
}

// read returns a field, or an element of the field that the result is indexed by, or nil.
func (b *Binder) read(r *instance, key string) goja.Value {
	k := r.class
	if k.indexed != "" && (key == "length" || strings.Trim(key, "0123456789") == "") {
		return b.read(r, k.indexed).(*goja.Object).Get(key)
	}
	i := slices.IndexFunc(k.fields, func(field Member) bool { return field.name == key })
	if i < 0 {
		b.warnOfTypo(k, key)
		return nil
	}
	if k.live && (b.changing > 0 || r.readAt != b.changes) {
		clear(r.fields)
		r.readAt = b.changes
	}
	if r.fields[i] == nil {
		r.fields[i] = b.convert(k.fields[i].get(r.value), k)
	}
	return r.fields[i]
}

func (b *Binder) warnOfTypo(k *class, key string) {
	if !k.warnsOfTypos {
		return
	}
	var names []string
	for _, field := range k.fields {
		names = append(names, field.name)
	}
	if nearest, ok := suggest.Nearest(key, names); ok {
		b.Host.Warn(fmt.Sprintf("Warning: %s has no %s; did you mean %s?", strings.ToLower(k.name), key, nearest))
	}
}

// standardTraps are those that instanceTraps prepare for, and then leave to Reflect.
func standardTraps() []string {
	return []string{"get", "has", "ownKeys", "getOwnPropertyDescriptor", "defineProperty", "preventExtensions"}
}

// instanceTraps answer a plain read themselves. Anything else must agree with the
// Proxy's target, so that first gets its properties, and the value that is asked about.
func (b *Binder) instanceTraps(k *class) *goja.Object {
	if traps := b.readingTraps[k]; traps != nil {
		return traps
	}
	traps := b.Runtime.CreateObject(b.editTraps(k))
	b.readingTraps[k] = traps
	for name, next := range b.standard {
		if refusal := traps.Get(name); refusal != nil {
			next = refusal.Export().(native.Func)
		}
		native.Define(b.Runtime, traps, name, func(call goja.FunctionCall) goja.Value {
			result, _ := native.Exported[*instance](call.This)
			var value goja.Value
			if key := call.Argument(1); goja.IsString(key) {
				value = b.read(result, key.String())
			}
			switch {
			case name == "get" && value != nil:
				return value
			case name == "has" && value != nil:
				return b.Runtime.ToValue(true)
			case name != "get":
				result.layOut(call.Argument(0).(*goja.Object), call.Argument(1), value)
			}
			return next(call)
		})
	}
	return traps
}

// layOut gives the target a property for each field, and one of them its value.
func (r *instance) layOut(target *goja.Object, key, value goja.Value) {
	if !r.laidOut {
		for _, field := range r.class.fields {
			define(target, field.name, goja.Undefined(), goja.ToFlag(!field.unlisted && !r.class.isArray))
		}
		r.laidOut = true
	}
	if value != nil && slices.ContainsFunc(r.class.fields, func(f Member) bool { return f.name == key.String() }) {
		_ = target.Set(key.String(), value) // If it is frozen, it has that value already.
	}
}

// prototype holds a class's methods. It is made when the first instance is.
func (b *Binder) prototype(k *class) *goja.Object {
	if prototype := b.prototypes[k]; prototype != nil {
		return prototype
	}
	prototype := b.Runtime.NewObject()
	if k.indexed != "" {
		_ = prototype.SetPrototype(b.Runtime.NewArray().Prototype())
	}
	if k.text != nil || k.show != nil {
		text := Method(func(value any, c *Call) (string, error) { return k.textOf(value, c) })
		define(prototype, "toString", b.bind(Function{Name: "toString", Run: text}, k), goja.FLAG_FALSE)
	}
	for _, method := range k.methods {
		define(prototype, method.Name, b.bind(method, k), goja.FLAG_FALSE)
	}
	b.prototypes[k] = prototype
	return prototype
}

func instanceOf(v goja.Value) *instance {
	proxy, ok := native.Exported[goja.Proxy](v)
	if !ok || proxy.Handler() == nil {
		return nil
	}
	result, _ := native.Exported[*instance](proxy.Handler())
	return result
}

// As returns the Go value behind a result object, if it is a T. T may be an interface.
func As[T any](v goja.Value) (value T, ok bool) {
	if result := instanceOf(v); result != nil {
		value, ok = result.value.(T)
	}
	return value, ok
}

// ClassName returns the name of a result object's Class, or "" for any other value.
func ClassName(v goja.Value) string {
	if result := instanceOf(v); result != nil {
		return result.class.name
	}
	return ""
}
