package arena

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for 0 to n-1 on all cores, as is worth it for assembling many
// warriors. If ctx ends, it starts no more and returns its error.
func Each(ctx context.Context, n int, do func(i int)) error {
	var (
		next  atomic.Int64
		cores sync.WaitGroup
	)
	for range min(n, runtime.GOMAXPROCS(0)) {
		cores.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	cores.Wait()
	return ctx.Err()
}
