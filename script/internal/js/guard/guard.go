// Package guard refuses the few slips that would ask for a giant string or array
// at one stroke, which nothing could interrupt. It does not promise to catch every
// such allocation: the engine's watch on memory stands behind it.
//
// A program within the limits cannot tell that a guard is there. So a guard reads
// no getter and converts no object, and lets pass what it cannot measure without.
package guard

import (
	"runtime"
	"sync"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// Compiled code passes a value through one of these hidden functions, which
// returns it or throws. No script can spell their names.
const (
	Doubling  = "<doubling>"  // s in s += s
	Elements  = "<elements>"  // list in [...list]
	Arguments = "<arguments>" // list in f(...list)
	Delegate  = "<delegate>"  // inner in yield* inner
	Buffer    = "<buffer>"    // n in new Int32Array(n); the size of an element follows it
)

// The library has one timeout for the whole process.
var limitSearches = sync.OnceFunc(func() { regexp2.DefaultMatchTimeout = MaxSearch })

type guards struct {
	runtime     *goja.Runtime
	maxHeap     *uint64
	reflection  native.Reflection
	delegations int
}

// Install guards a runtime that has run nothing yet. Besides what is past the
// limits, the guards refuse what could not fit in *maxHeap bytes.
func Install(runtime *goja.Runtime, maxHeap *uint64) {
	limitSearches()
	g := &guards{runtime: runtime, maxHeap: maxHeap, reflection: native.Reflect(runtime)}
	stringPrototype, arrayPrototype := native.Prototype(runtime, "String"), native.Prototype(runtime, "Array")

	g.before(stringPrototype, "repeat", func(call goja.FunctionCall) {
		g.checkString(stringLength(call.This) * number(call.Argument(0)))
	})
	for _, name := range []string{"padStart", "padEnd"} {
		g.before(stringPrototype, name, func(call goja.FunctionCall) { g.checkString(number(call.Argument(0))) })
	}
	// Array(1e9) itself is harmless: it is sparse until something fills it.
	for _, name := range []string{"fill", "join", "keys"} {
		g.before(arrayPrototype, name, func(call goja.FunctionCall) { g.checkArray(g.length(call.This)) })
	}
	g.before(runtime.Get("Array").(*goja.Object), "from", func(call goja.FunctionCall) {
		g.checkArray(g.length(call.Argument(0)))
	})

	g.hide(Doubling, func(call goja.FunctionCall) { g.checkString(2 * stringLength(call.Argument(0))) })
	g.hide(Elements, func(call goja.FunctionCall) { g.checkArray(arrayLength(call.Argument(0))) })
	g.hide(Arguments, func(call goja.FunctionCall) { g.makeRoom(arrayLength(call.Argument(0))) })
	g.hide(Delegate, g.checkDelegation)
	g.hide(Buffer, func(call goja.FunctionCall) {
		bytes := number(call.Argument(0)) * number(call.Argument(1))
		check(runtime, bytes, *maxHeap, "Invalid typed array length: the limit is %s bytes")
	})
}

// before puts a check ahead of a built-in method.
func (g *guards) before(owner *goja.Object, name string, check func(goja.FunctionCall)) {
	original := native.Method(owner, name)
	native.Replace(g.runtime, owner, name, func(call goja.FunctionCall) goja.Value {
		check(call)
		return original(call)
	})
}

func (g *guards) hide(name string, check func(goja.FunctionCall)) {
	native.Hide(g.runtime, name, g.runtime.ToValue(func(call goja.FunctionCall) goja.Value {
		check(call)
		return call.Argument(0)
	}))
}

// checkDelegation ends runaway recursion through yield*, the one kind that goja does
// not count. To look costs as much as Go's stack is deep, so only some calls do.
func (g *guards) checkDelegation(goja.FunctionCall) {
	const maxFrames = 50_000 // thousands of generators
	g.delegations++
	if g.delegations%100 == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		ThrowOverflow(g.runtime)
	}
}

// makeRoom grows goja's stack for a call with many arguments. A spread grows it by
// 1,024 at a time, which takes quadratic time, but a call from Go does so at once.
func (g *guards) makeRoom(arguments float64) {
	if arguments < 10_000 {
		return
	}
	g.checkArray(arguments)
	idle, _ := goja.AssertFunction(native.Must(g.runtime.RunString("() => {}")))
	native.Must(idle(goja.Undefined(), make([]goja.Value, int(arguments))...))
}

// length returns that of an array, or of an object such as {length: 5}, or else 0.
func (g *guards) length(v goja.Value) float64 {
	_, isObject := v.(*goja.Object)
	if !isObject || native.IsProxy(v) || native.IsArray(v) {
		return arrayLength(v)
	}
	return number(g.reflection.Descriptor(v, g.runtime.ToValue("length")).Value)
}

func arrayLength(v goja.Value) float64 {
	if native.IsArray(v) {
		return float64(native.Length(v))
	}
	return 0
}

func stringLength(v goja.Value) float64 {
	if s, ok := v.(goja.String); ok {
		return float64(s.Length())
	}
	return 0
}

func number(v goja.Value) float64 {
	if goja.IsNumber(v) {
		return v.ToFloat()
	}
	return 0
}

func (g *guards) checkString(length float64) {
	check(g.runtime, length, min(MaxString, *g.maxHeap/2), longString) // a character takes up to 2 bytes
}

func (g *guards) checkArray(length float64) {
	check(g.runtime, length, min(MaxArray, *g.maxHeap/16), longArray) // an element takes 16 bytes
}
