package engine

import (
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"time"
)

// defaultMaxHeap is 1 GB, far above what any experiment needs. Where Go's own
// GOMEMLIMIT is set it is half of that, which leaves the collector room to work.
func defaultMaxHeap() uint64 {
	if limit := measure("/gc/gomemlimit:bytes"); limit < math.MaxInt64 {
		return limit / 2
	}
	return 1 << 30
}

// heapPeriod is short enough that a loop cannot allocate much between two looks.
const heapPeriod = 10 * time.Millisecond

type outOfMemory struct{ limit uint64 }

func (e outOfMemory) Error() string {
	return fmt.Sprintf("Out of memory: more than %d MB is in use. Does an array or string grow without end? "+
		"Set a large variable to null to free it.", e.limit>>20)
}

// watchHeap calls stop if the heap grows past limit, until done is called.
// A job that ends within heapPeriod costs only a timer.
func watchHeap(limit uint64, stop func(error)) (done func()) {
	finished := make(chan struct{})
	timer := time.AfterFunc(heapPeriod, func() {
		// What an earlier job left must not stop this one.
		if measure(heapBytes) > limit {
			runtime.GC()
		}
		ceiling := max(limit, measure(liveBytes)+limit/4)
		ticker := time.NewTicker(heapPeriod)
		defer ticker.Stop()
		for {
			// Garbage counts until it is collected. Allowing for some keeps collections rare.
			if measure(heapBytes) > ceiling+limit/4 {
				runtime.GC()
			}
			if measure(liveBytes) > ceiling {
				stop(outOfMemory{limit})
				return
			}
			select {
			case <-ticker.C:
			case <-finished:
				return
			}
		}
	})
	return func() {
		timer.Stop()
		close(finished)
	}
}

const (
	heapBytes = "/memory/classes/heap/objects:bytes"
	liveBytes = "/gc/heap/live:bytes" // at the last collection
)

func measure(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
