package cell

import (
	"cmp"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A cell's declarations are rewritten as assignments to three hidden objects:
// `const x = 1` becomes `<const>.x = 1`, which defines the global x. So a closure
// from an earlier cell sees the new value, and a declaration that fails leaves
// the old one. No script can spell these names.
const (
	letScope   = "<let>"
	constScope = "<const>"
	varScope   = "<var>"
)

// Prepare defines the hidden globals that compiled code needs.
func Prepare(runtime *goja.Runtime) {
	hide := func(scope string, declare declarer) { native.Hide(runtime, scope, runtime.NewDynamicObject(declare)) }
	hide(letScope, func(name string, value goja.Value) { Define(runtime, name, value) })
	hide(constScope, func(name string, value goja.Value) { defineConstant(runtime, name, value) })
	hide(varScope, func(name string, _ goja.Value) { // var keeps the value that the name has
		Define(runtime, name, cmp.Or(runtime.GlobalObject().Get(name), goja.Undefined()))
	})
}

// Define declares a global as let does. It panics, as goja expects, if it cannot.
func Define(runtime *goja.Runtime, name string, value goja.Value) {
	err := runtime.GlobalObject().DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
	if err != nil {
		panic(err)
	}
}

// defineConstant uses a setter since assigning to a read-only property fails silently.
func defineConstant(runtime *goja.Runtime, name string, value goja.Value) {
	get := runtime.ToValue(func(goja.FunctionCall) goja.Value { return value })
	set := runtime.ToValue(func(goja.FunctionCall) goja.Value {
		panic(runtime.NewTypeError("Assignment to constant variable '%s'", name))
	})
	if err := runtime.GlobalObject().DefineAccessorProperty(name, get, set, goja.FLAG_TRUE, goja.FLAG_TRUE); err != nil {
		panic(err)
	}
}

// Watch reports each use of a global, declared or not, until stop is called.
// Meanwhile it keeps its value.
func Watch(runtime *goja.Runtime, name string, used func()) (stop func()) {
	global := runtime.GlobalObject()
	value := global.Get(name)
	isConstant := value != nil && global.Set(name, value) != nil
	access := runtime.ToValue(func(goja.FunctionCall) goja.Value {
		used()
		return cmp.Or(value, goja.Undefined())
	})
	if global.DefineAccessorProperty(name, access, access, goja.FLAG_TRUE, goja.FLAG_TRUE) != nil {
		return func() {} // It is frozen, so no cell could have changed it.
	}
	return func() {
		switch {
		case value == nil:
			_ = global.Delete(name)
		case isConstant:
			defineConstant(runtime, name, value)
		default:
			Define(runtime, name, value)
		}
	}
}

// A declarer is a goja.DynamicObject that can only be assigned to.
type declarer func(name string, value goja.Value)

func (d declarer) Set(name string, value goja.Value) bool { d(name, value); return true }
func (declarer) Get(string) goja.Value                    { return nil }
func (declarer) Has(string) bool                          { return false }
func (declarer) Delete(string) bool                       { return true }
func (declarer) Keys() []string                           { return nil }
