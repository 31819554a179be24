// Package native holds the few things that all Go code called from JavaScript needs.
package native

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"
)

// A Func is Go code that JavaScript can call without reflection.
type Func = func(goja.FunctionCall) goja.Value

// Function makes a JavaScript function with a name, which would else be its Go symbol.
func Function(runtime *goja.Runtime, name string, run Func) *goja.Object {
	function := runtime.ToValue(run).(*goja.Object)
	_ = function.DefineDataProperty("name", runtime.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return function
}

// Define adds a function to an object as the standard library does: not enumerable.
func Define(runtime *goja.Runtime, owner *goja.Object, name string, run Func) {
	PutUnlisted(owner, name, Function(runtime, name, run))
}

// Replace puts Go code in the place of one of goja's own methods, and keeps its name and length.
func Replace(runtime *goja.Runtime, owner *goja.Object, name string, run Func) {
	function, length := Function(runtime, name, run), owner.Get(name).(*goja.Object).Get("length")
	_ = function.DefineDataProperty("length", length, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	PutUnlisted(owner, name, function)
}

// Put adds a property to an ordinary object of our own, which cannot fail.
func Put(owner *goja.Object, name string, value goja.Value) {
	_ = owner.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// PutUnlisted is Put for a property that Object.keys leaves out.
func PutUnlisted(owner *goja.Object, name string, value goja.Value) {
	_ = owner.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// Hide defines a global for compiled code, under a name that no script can spell.
func Hide(runtime *goja.Runtime, name string, value goja.Value) {
	_ = runtime.GlobalObject().DefineDataProperty(name, value, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
}

// Prototype returns the prototype of a global constructor.
func Prototype(runtime *goja.Runtime, constructor string) *goja.Object {
	return runtime.Get(constructor).(*goja.Object).Get("prototype").(*goja.Object)
}

// Method returns the Go code of one of goja's own methods. It panics with what it throws.
func Method(owner *goja.Object, name string) Func { return owner.Get(name).Export().(Func) }

// Call calls a method of an object.
func Call(owner goja.Value, name string, arguments ...goja.Value) (goja.Value, error) {
	if object, ok := owner.(*goja.Object); ok {
		if method, ok := goja.AssertFunction(object.Get(name)); ok {
			return method(owner, arguments...)
		}
	}
	return nil, fmt.Errorf("%s is not a function", name)
}

// Must returns the result of a call into JavaScript, or passes on what it threw.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// NewError makes a JavaScript error, such as a "RangeError", that says what err
// does. If err came from JavaScript it is not wrapped: NewError panics with it.
func NewError(runtime *goja.Runtime, kind string, err error) *goja.Object {
	if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		panic(interrupted)
	}
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		panic(overflow)
	}
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		panic(thrown)
	}
	if object, failure := runtime.New(runtime.Get(kind), runtime.ToValue(err.Error())); failure == nil {
		return object
	}
	return runtime.NewTypeError("%s", err) // a cell has taken the constructor's name
}

// Throw raises err as NewError makes it, and does not return.
func Throw(runtime *goja.Runtime, kind string, err error) { panic(NewError(runtime, kind, err)) }
