package engine

import (
	"github.com/corebook/corebook/internal/preempt"
	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// installPreemption defines the function that loops and functions call in WebAssembly.
//
// It also ends runaway recursion, before goja would. goja's own error unwinds each built-in
// such as map by a panic within the last one, and the browser's stack cannot hold so many.
func (e *Engine) installPreemption() {
	const (
		pointsPerLook = 1024 // A look takes as long as the stack is deep.
		framesPerCall = 4    // at most, in goja's own count
	)
	e.Runtime.SetMaxCallStackSize(framesPerCall * (maxCalls + pointsPerLook))
	var points int
	var frames []goja.StackFrame
	native.Hide(e.Runtime, cell.PreemptionPoint, e.Runtime.ToValue(func(goja.FunctionCall) goja.Value {
		preempt.Point()
		points++
		if points%pointsPerLook == 0 {
			frames = e.Runtime.CaptureCallStack(0, frames[:0])
			if len(frames) > maxCalls {
				guard.ThrowOverflow(e.Runtime)
			}
		}
		return goja.Undefined()
	}))
}
