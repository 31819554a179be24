// Package standard adds what people expect of JavaScript and goja lacks.
package standard

import (
	"time"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/corebook/corebook/script/internal/js/standard/locale"
	"github.com/dop251/goja"
)

// Install defines structuredClone, performance.now, and the locale methods.
func Install(runtime *goja.Runtime) {
	global := runtime.GlobalObject()
	native.Define(runtime, global, "structuredClone", func(call goja.FunctionCall) goja.Value {
		return (&cloner{runtime: runtime, copies: map[*goja.Object]*goja.Object{}}).clone(call.Argument(0), 0)
	})
	locale.Install(runtime)
	start, performance := time.Now(), runtime.NewObject()
	native.Define(runtime, performance, "now", func(goja.FunctionCall) goja.Value {
		return runtime.ToValue(time.Since(start).Seconds() * 1000)
	})
	native.PutUnlisted(global, "performance", performance)
}
