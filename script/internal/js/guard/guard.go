// Package guard protects the process from goja's native functions. These cannot
// be interrupted, and one giant allocation or deep recursion in them is fatal, so
// each is wrapped in a check that throws a RangeError first.
package guard

import (
	"fmt"
	"sync"
	"time"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// The limits.
const (
	MaxString = 1 << 27    // UTF-16 units: up to 256 MB
	MaxArray  = 30_000_000 // elements: 480 MB before they hold anything
	MaxDepth  = 2_000      // of nested data; goja's checks for cycles are quadratic in it
	maxGrown  = 10_000_000 // elements; growing one by one takes several times the memory and time
	maxBuffer = 1 << 30    // bytes
)

// MaxSearch bounds one search for a regular expression, which then throws.
const MaxSearch = time.Second

// The library has one timeout for the whole process.
var limitSearches = sync.OnceFunc(func() { regexp2.DefaultMatchTimeout = MaxSearch })

type guards struct {
	runtime *goja.Runtime
	poll    func()
	nesting int // of guarded functions
}

// Install wraps the dangerous functions of a runtime that has run nothing yet.
// poll is called during long work, and panics to stop it.
func Install(runtime *goja.Runtime, poll func()) {
	g := &guards{runtime: runtime, poll: poll}
	g.strings()
	g.arrays()
	g.buffers()
	g.json()
	limitSearches()
}

// wrap replaces a method with one that is given the original.
func (g *guards) wrap(owner *goja.Object, name string, guarded func(call goja.FunctionCall, original native.Func) goja.Value) {
	original := native.Method(owner, name)
	native.Define(g.runtime, owner, name, func(call goja.FunctionCall) goja.Value {
		// Recursion through native code is caught here, early: goja takes seconds
		// to unwind it from its own limit.
		g.nesting++
		defer func() { g.nesting-- }()
		if g.nesting > MaxDepth {
			refuse(g.runtime, "Maximum call stack size exceeded: built-in functions are nested %s deep", MaxDepth)
		}
		return guarded(call, original)
	})
}

// before runs a check ahead of each of some methods.
func (g *guards) before(owner *goja.Object, check func(goja.FunctionCall), names ...string) {
	for _, name := range names {
		g.wrap(owner, name, func(call goja.FunctionCall, original native.Func) goja.Value {
			check(call)
			return original(call)
		})
	}
}

func refuse(runtime *goja.Runtime, format string, limit int) {
	native.Throw(runtime, "RangeError", fmt.Errorf(format, text.Count(limit)))
}

// CheckString throws if a string of that length would be too long to make.
func CheckString[N int64 | float64](runtime *goja.Runtime, length N) {
	if length > MaxString || length < 0 { // a string that doubles itself wraps around
		refuse(runtime, "Invalid string length: the limit is %s characters", MaxString)
	}
}

// CheckArray throws if an array of that length would be too long to make or walk.
func CheckArray[N int64 | float64](runtime *goja.Runtime, length N) {
	if length > MaxArray {
		refuse(runtime, "Invalid array length: the limit is %s elements", MaxArray)
	}
}

// CheckDepth throws if data is nested too deeply to walk.
func CheckDepth(runtime *goja.Runtime, depth int) {
	if depth > MaxDepth {
		refuse(runtime, "Too deeply nested: the limit is %s levels", MaxDepth)
	}
}
