package engine

import (
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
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
		// What an earlier job left must not stop this one. The margin is for what is
		// allocated during a collection, which counts as live until the next.
		if measure(heapBytes) > limit {
			runtime.GC()
		}
		ceiling := max(limit, measure(liveBytes)*3/2)
		ticker := time.NewTicker(heapPeriod)
		defer ticker.Stop()
		var collecting atomic.Bool
		for {
			// A string that doubles itself would be far too large by the end of a collection.
			held := measure(heapBytes)
			if measure(liveBytes) > ceiling || held > ceiling*7/4 {
				stop(outOfMemory{limit})
				return
			}
			// Left alone, the collector would not look again until the heap had doubled.
			if held > ceiling*5/4 && collecting.CompareAndSwap(false, true) {
				go func() {
					runtime.GC()
					collecting.Store(false)
				}()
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
