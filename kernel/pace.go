package kernel

import (
	"context"

	"github.com/corebook/corebook/kernel/internal/output"
	"golang.org/x/time/rate"
)

// Jupyter's server drops a cell's output, its result too, once three seconds
// hold 3,000 messages or 3 MB of streams. A burst and three seconds at these
// rates stay below that.
const (
	messageBurst, messagesPerSecond = 1200, 500
	streamBurst, streamPerSecond    = 1_200_000, 450_000
)

// pacedSender returns what publishes one cell's output. It slows down a cell
// that would outrun the server, until that cell is interrupted.
func (k *Kernel) pacedSender(ctx context.Context, r *request) func(output.Event) {
	messages := rate.NewLimiter(messagesPerSecond, messageBurst)
	streams := rate.NewLimiter(streamPerSecond, streamBurst)
	return func(e output.Event) {
		frames := k.broadcast(r, string(e.Kind), eventContent(e))
		_ = messages.Wait(ctx)
		if e.Kind == output.Print {
			size := 0
			for _, frame := range frames {
				size += len(frame)
			}
			_ = streams.WaitN(ctx, size)
		}
		k.iopub.Publish(frames)
	}
}
