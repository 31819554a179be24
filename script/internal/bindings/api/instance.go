package api

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// An instance is the goja.DynamicObject behind a result. Making one costs the
// same however many fields its class has.
type instance struct {
	binder *Binder
	class  *class
	value  any
	object *goja.Object
	// held has the objects that fields gave, so that they keep their identity,
	// and whatever a script set. A deleted field is nil.
	held []Pair[goja.Value]
	// An element of a lazy array tells it of a change.
	array *lazyArray
	index int
}

func (b *Binder) wrap(k *class, value any) *instance {
	result := &instance{binder: b, class: k, value: value}
	result.object = b.Runtime.NewDynamicObject(result)
	if k.name != "" {
		_ = result.object.SetPrototype(b.prototype(k)) // a fresh object takes any prototype
	}
	return result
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
	result, _ := native.Exported[*instance](v)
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

func (r *instance) find(key string) int {
	return slices.IndexFunc(r.held, func(p Pair[goja.Value]) bool { return p.Key == key })
}

func (r *instance) Get(key string) goja.Value {
	if i := r.find(key); i >= 0 {
		return r.held[i].Value
	}
	field := r.class.field(key)
	if field == nil {
		return r.element(key)
	}
	value := r.binder.Value(field.get(r.value))
	if _, isObject := value.(*goja.Object); isObject && !r.class.live {
		r.held = append(r.held, Pair[goja.Value]{key, value})
	}
	return value
}

// element returns an element or the length of the field that the result is indexed by, or nil.
func (r *instance) element(key string) goja.Value {
	if r.class.indexed == "" || key != "length" && strings.Trim(key, "0123456789") != "" {
		return nil
	}
	if array, ok := r.Get(r.class.indexed).(*goja.Object); ok {
		return array.Get(key)
	}
	return nil
}

func (r *instance) Set(key string, value goja.Value) bool {
	if r.class.live && r.class.field(key) != nil {
		panic(r.binder.Runtime.NewTypeError("%s of a %s is read-only", key, r.class.name))
	}
	if i := r.find(key); i >= 0 {
		r.held[i].Value = value
	} else {
		r.held = append(r.held, Pair[goja.Value]{key, value})
	}
	if r.array != nil {
		r.array.keep(r)
	}
	return true
}

func (r *instance) Has(key string) bool {
	if i := r.find(key); i >= 0 {
		return r.held[i].Value != nil
	}
	return r.class.field(key) != nil || r.element(key) != nil
}

func (r *instance) Delete(key string) bool { return r.Set(key, nil) }

func (r *instance) Keys() []string {
	var keys []string
	for _, field := range r.class.fields {
		if !field.unlisted && r.Has(field.name) {
			keys = append(keys, field.name)
		}
	}
	for _, pair := range r.held {
		if pair.Value != nil && r.class.field(pair.Key) == nil {
			keys = append(keys, pair.Key)
		}
	}
	return keys
}
