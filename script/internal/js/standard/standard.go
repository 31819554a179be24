// Package standard adds what people expect of JavaScript and goja lacks.
package standard

import (
	"time"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// Install defines structuredClone, performance.now, and a toLocaleString for numbers.
func Install(runtime *goja.Runtime) {
	global := runtime.GlobalObject()
	native.Define(runtime, global, "structuredClone", func(call goja.FunctionCall) goja.Value {
		return (&cloner{runtime: runtime, copies: map[*goja.Object]*goja.Object{}}).clone(call.Argument(0), 0)
	})
	native.Define(runtime, native.Prototype(runtime, "Number"), "toLocaleString", func(call goja.FunctionCall) goja.Value {
		return runtime.ToValue(localize(runtime, call))
	})
	start, performance := time.Now(), runtime.NewObject()
	native.Define(runtime, performance, "now", func(goja.FunctionCall) goja.Value {
		return runtime.ToValue(time.Since(start).Seconds() * 1000)
	})
	_ = global.DefineDataProperty("performance", performance, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}
