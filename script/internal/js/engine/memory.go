package engine

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"
)

// defaultMaxHeap is 1 GB, far above what any experiment needs. Where Go's own
// GOMEMLIMIT is set it is half of that, which leaves the collector room to work.
func defaultMaxHeap() uint64 {
	if limit := measure("/gc/gomemlimit:bytes"); limit < math.MaxInt64 {
		return uint64(limit / 2)
	}
	return 1 << 30
}

const (
	// watchPeriod is short enough that a loop cannot allocate much between two looks.
	watchPeriod = 10 * time.Millisecond
	// maxStacks is reached only by recursion inside a built-in function, shortly
	// before Go would end the process with a message that means nothing to a user.
	maxStacks = 256 << 20
)

type outOfMemory struct{ limit int64 }

func (e outOfMemory) Error() string {
	return fmt.Sprintf("Out of memory: more than %d MB is in use. Does an array or string grow without end? "+
		"Set a large variable to null to free it.", e.limit>>20)
}

// watchMemory calls stop if the heap grows past limit, and ends the process if that
// does not help, until done is called. A job that is soon over costs only a timer.
func watchMemory(limit int64, stop func(error)) (done func()) {
	finished := make(chan struct{})
	atStart := measure(heapBytes)
	timer := time.AfterFunc(watchPeriod, func() {
		w := &watch{limit: limit, ceiling: limit, stop: stop}
		// What earlier jobs left must not stop this one, nor the garbage that Go lets
		// pile up in proportion. But a faulty cell that is run again must meet a bound.
		if atStart > limit/2 {
			runtime.GC()
			left := min(atStart, measure(liveBytes))
			w.ceiling = min(max(limit, 2*left), 3*limit)
		}
		for ticks := time.Tick(watchPeriod); ; <-ticks {
			select {
			case <-finished:
				return
			default:
				w.look()
			}
		}
	})
	return func() {
		timer.Stop()
		close(finished)
	}
}

type watch struct {
	limit                 int64 // as the user set it, in bytes
	ceiling               int64 // the limit for this job
	stop                  func(error)
	collecting            sync.Mutex
	overTwice, overThrice time.Duration // how long the heap has been past that many times the ceiling
}

func (w *watch) look() {
	held, live := measure(heapBytes), measure(liveBytes)
	// What is held includes garbage, but a heap that grows fast cannot wait for a collection.
	if held > w.ceiling*7/4 {
		w.stop(outOfMemory{w.limit})
	}
	// Left alone, the collector would not look again until the heap had doubled.
	if live > w.ceiling || held > w.ceiling*5/4 {
		go w.collect()
	}
	// The job has been told to stop by now, and is inside a native call. That may be
	// the last copy of a growing array, so it gets a moment to end.
	w.overTwice = lasting(w.overTwice, held > 2*w.ceiling)
	w.overThrice = lasting(w.overThrice, held > 3*w.ceiling)
	if w.overTwice > 3*time.Second || w.overThrice > 2*patience {
		exit(fmt.Sprintf("it holds %d MB, where the limit is %d MB", held>>20, w.limit>>20))
	}
	if measure(stackBytes) > maxStacks {
		exit("a built-in function recurses without end")
	}
}

// lasting times a condition by looks and not by the clock, so that a pause of the
// whole process is not held against the job.
func lasting(soFar time.Duration, holds bool) time.Duration {
	if holds {
		return soFar + watchPeriod
	}
	return 0
}

// collect stops the job if too much survives a collection. Go counts as live all
// that is allocated meanwhile, so that is left out: it may well be garbage.
func (w *watch) collect() {
	if !w.collecting.TryLock() {
		return
	}
	defer w.collecting.Unlock()
	before := measure(allocatedBytes)
	runtime.GC()
	meanwhile := measure(allocatedBytes) - before
	if measure(liveBytes)-meanwhile > w.ceiling {
		w.stop(outOfMemory{w.limit})
	}
}

// exit is the backstop: to lose one session is better than to exhaust a shared machine.
func exit(reason string) {
	fmt.Fprintf(os.Stderr, "corebook: out of memory in a cell that cannot be stopped: %s. Ending the process.\n", reason)
	os.Exit(1)
}

const (
	heapBytes      = "/memory/classes/heap/objects:bytes"
	liveBytes      = "/gc/heap/live:bytes"   // at the last collection
	allocatedBytes = "/gc/heap/allocs:bytes" // ever
	stackBytes     = "/memory/classes/heap/stacks:bytes"
)

func measure(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
