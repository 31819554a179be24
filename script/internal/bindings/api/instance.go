package api

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// An instance is the goja.DynamicObject behind a result. It computes each field when that is first read.
//
// Scripts hold a Proxy, which refuses edits and reports the listed fields as its own. The Proxy's
// target is empty and inherits from the instance, so that a plain read needs no trap. The
// instance cannot be the target itself, as goja could not freeze it.
type instance struct {
	binder  *Binder
	class   *class
	value   any
	fields  []goja.Value // nil until read
	readAt  int          // the Binder's count of changes when a live instance's fields were read
	laidOut bool         // the target has the listed fields as its own
}

func (b *Binder) wrap(k *class, value any) *goja.Object {
	b.prepare(k)
	result := &instance{binder: b, class: k, value: value, fields: make([]goja.Value, len(k.Fields))}
	behind := b.Runtime.NewDynamicObject(result)
	_ = behind.SetPrototype(k.prototype) // A fresh object takes any prototype.
	target := result.newTarget(behind)
	if k.Editable {
		result.layOut(target)
		return target
	}
	return b.proxy(target, k.resultTraps)
}

func (r *instance) newTarget(prototype *goja.Object) *goja.Object {
	runtime := r.binder.Runtime
	if !r.class.IsArray {
		return runtime.CreateObject(prototype)
	}
	array := runtime.NewArray()
	for i, element := range native.Members(runtime, r.Get(r.class.Indexed)) {
		native.Put(array, strconv.Itoa(i), element)
	}
	_ = array.SetPrototype(prototype)
	return array
}

// layOut gives the target the listed fields as its own. Those of a live instance would go stale there.
func (r *instance) layOut(target *goja.Object) {
	if r.laidOut || r.class.Live {
		return
	}
	for _, name := range r.class.listed {
		native.Put(target, name, r.Get(name))
	}
	r.laidOut = true
}

// prepare makes what the results of a class share, when the first of them is made.
func (b *Binder) prepare(k *class) {
	if k.prototype != nil {
		return
	}
	k.prototype, k.partTraps, k.resultTraps = b.Runtime.NewObject(), b.partTraps(k), b.resultTraps(k)
	for _, field := range k.Fields {
		if !field.unlisted && !k.IsArray {
			k.listed = append(k.listed, field.name)
		}
	}
	if k.Indexed != "" {
		_ = k.prototype.SetPrototype(b.Runtime.NewArray().Prototype())
	}
	if k.Show != nil {
		native.PutUnlisted(k.prototype, "toString", b.bind(Function{Name: "toString", Run: Method(k.textOf)}, k))
	}
	for _, method := range k.Methods {
		native.PutUnlisted(k.prototype, method.Name, b.bind(method, k))
	}
}

// Get returns a field, or an element of the field that the result is indexed by, or nil.
func (r *instance) Get(key string) goja.Value {
	b, k := r.binder, r.class
	if k.Indexed != "" && (key == "length" || strings.Trim(key, "0123456789") == "") {
		return r.Get(k.Indexed).(*goja.Object).Get(key)
	}
	i := fieldIndex(k.Fields, key)
	if i < 0 {
		r.warnOfTypo(key)
		return nil
	}
	if k.Live && (b.changing > 0 || r.readAt != b.changes) {
		clear(r.fields)
		r.readAt = b.changes
	}
	if r.fields[i] == nil {
		r.fields[i] = b.convert(k.Fields[i].get(r.value, b.Host), k)
	}
	return r.fields[i]
}

func (r *instance) Has(key string) bool {
	return fieldIndex(r.class.Fields, key) >= 0 || r.Get(key) != nil
}

func (*instance) Set(string, goja.Value) bool { return false }
func (*instance) Delete(string) bool          { return false }
func (*instance) Keys() []string              { return nil }

func (r *instance) warnOfTypo(key string) {
	if !r.class.WarnsOfTypos {
		return
	}
	if nearest, ok := suggest.Nearest(key, fieldNames(r.class.Fields)); ok {
		name := strings.ToLower(r.class.Name)
		r.binder.Host.Warn(fmt.Sprintf("Warning: %s has no %s; did you mean %s?", name, key, nearest))
	}
}

// instanceOf returns what is behind a result, or behind its Proxy's target, or else nil.
func instanceOf(v goja.Value) *instance {
	object, _ := v.(*goja.Object)
	if proxy, ok := native.Exported[goja.Proxy](v); ok {
		object = proxy.Target()
	}
	if object == nil || native.IsProxy(object) || object.Prototype() == nil {
		return nil
	}
	result, _ := native.Exported[*instance](object.Prototype())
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
		return result.class.Name
	}
	return ""
}
