package engine

import "github.com/dop251/goja"

// rejections are the promises that have been rejected, and that nothing handles so far.
type rejections struct {
	unhandled map[*goja.Promise]int // with its place in the order of rejection
	count     int
}

func (r *rejections) track(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionHandle {
		delete(r.unhandled, promise)
		return
	}
	if r.unhandled == nil {
		r.unhandled = map[*goja.Promise]int{}
	}
	r.count++
	r.unhandled[promise] = r.count
}

// first returns the earliest of them, or nil.
func (r *rejections) first() (first *goja.Promise) {
	for promise, order := range r.unhandled {
		if first == nil || order < r.unhandled[first] {
			first = promise
		}
	}
	return first
}
