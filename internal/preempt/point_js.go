package preempt

import (
	"runtime"
	"sync"
	"syscall/js"
	"time"
)

// Needed says whether Point does anything.
const Needed = true

const (
	slice = 20 * time.Millisecond // that work may run at a stretch

	// Go's calls also use the browser's stack, which is small, and a switch of goroutines
	// empties it. So recursion that passes points can go as deep as it does elsewhere.
	pointsPerSwitch = 64
)

// There is one thread, so these need no lock.
var (
	points     int
	sliceStart time.Time
	resumed    chan struct{} // while work waits for the event loop
)

// Point gives the browser's event loop and the other goroutines a turn, if one is due.
func Point() {
	points++
	if points%pointsPerSwitch == 0 {
		runtime.Gosched()
	}
	if resumed == nil && time.Since(sliceStart) >= slice {
		resumed = make(chan struct{})
		port().Call("postMessage", nil)
	}
	if resumed != nil {
		<-resumed
	}
}

// port resumes the work when a message to it has come through the event loop.
// A timer would do the same, but browsers delay those.
var port = sync.OnceValue(func() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(resumed)
		resumed, sliceStart = nil, time.Now()
		return nil
	}))
	return channel.Get("port2")
})
