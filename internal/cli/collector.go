package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// Go collects garbage whenever the heap has doubled. A session holds only a few megabytes, so a loop
// of short calls would spend a third of its time on that. A small heap may therefore grow by leastGrowth.
const (
	leastGrowth  = 12 << 20
	usualPercent = 100
	mostPercent  = 300 // with which Go first collects at 12 MB
)

// paceCollector does that from now on, unless the user has set Go's own GOGC.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		setGrowth(mostPercent, usualPercent)
	}
})

// setGrowth sets by how many percent the heap may grow, and chooses again after the next collection.
func setGrowth(percent, former int) {
	if percent != former {
		debug.SetGCPercent(percent) // This stops the world.
	}
	runtime.AddCleanup(new(*int), func(former int) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		setGrowth(growthPercent(live[0].Value.Uint64()), former)
	}, percent)
}

func growthPercent(live uint64) int {
	return int(min(max(100*leastGrowth/max(live, 1), usualPercent), mostPercent))
}
