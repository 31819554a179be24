package cli

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Go collects garbage whenever the heap has doubled. A session holds only a few megabytes, so a loop
// of short calls would spend a third of its time on that. The ballast makes a small heap seem larger.
// It is never written, so the system gives it no memory.
var ballast atomic.Pointer[[ballastSize]byte]

const ballastSize = 8 << 20

// collectLessOften adds the ballast after the first collection, which it would else bring on at every start.
var collectLessOften = sync.OnceFunc(func() {
	runtime.AddCleanup(new(*int), func(struct{}) { ballast.Store(new([ballastSize]byte)) }, struct{}{})
})
