//go:build !js

package kernel

import (
	"context"
	"os"
	"strconv"
	"time"
)

const parentPoll = 500 * time.Millisecond

// watchParent calls gone when the Jupyter that started this process has ended
// without a shutdown, so that no kernel is left behind.
func watchParent(ctx context.Context, gone func()) {
	parent, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	if err != nil || parent <= 0 {
		return
	}
	ended := parentProbe(parent)
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(parentPoll):
		}
		if ended() {
			gone()
			return
		}
	}
}
