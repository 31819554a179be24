// Package preempt lets long work be interrupted in WebAssembly.
//
// Go has one thread there, and never takes it from a goroutine. While a cell computes, no timer
// fires and no message arrives, so neither Stop nor the watch on memory could act. Long work
// therefore passes points at which it gives way. Elsewhere this package does nothing.
package preempt

import "context"

// Context returns a context whose Err is a [Point], as all long work calls Err now and then.
// A context that is derived from it must be wrapped again.
func Context(ctx context.Context) context.Context {
	if !Needed {
		return ctx
	}
	return givingWay{ctx}
}

type givingWay struct{ context.Context }

func (c givingWay) Err() error {
	Point()
	return c.Context.Err()
}
