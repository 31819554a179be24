package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// maxCores limits a cluster. Each idle core has a request waiting at the server.
	maxCores = 1 << 14
	// maxDeliveries ends a job that has outlived so many workers: it may be what kills them.
	maxDeliveries = 5
)

// WorkerOptions describe a worker.
type WorkerOptions struct {
	Name  string       // shown in its Status
	Cores int          // jobs to play at once; 0 is one for each core
	Log   *slog.Logger // nil is silent
}

type worker struct {
	*link
	log *slog.Logger

	mutex   sync.Mutex
	status  Status
	playing time.Duration // summed over the cores
}

// Serve plays jobs until ctx ends, and then returns nil. It must reach the server
// at the start; after that it waits for a lost server to come back.
func Serve(ctx context.Context, settings Settings, o WorkerOptions) error {
	if o.Cores < 0 || o.Cores > maxCores {
		return fmt.Errorf("cores must be from 1 to %d, not %d", maxCores, o.Cores)
	}
	log := cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	l, err := connect(ctx, settings,
		nats.DisconnectErrHandler(func(*nats.Conn, error) { log.Warn("lost the server; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("reconnected") }))
	if err != nil {
		return err
	}
	defer l.conn.Close()
	w := &worker{link: l, log: log, status: Status{
		ID: rand.Text(), Format: Format,
		Worker: arena.Worker{Name: o.Name, Cores: cmp.Or(o.Cores, runtime.GOMAXPROCS(0))},
	}}
	var consumer jetstream.Consumer
	err = l.persist(ctx, func(failing time.Duration) (err error) {
		consumer, err = w.join(ctx, failing)
		return err
	})
	if err != nil {
		return err
	}
	if _, err := l.conn.Subscribe(workersSubject, w.answerCall); err != nil {
		return l.explain(err)
	}
	log.Info("waiting for work", "server", settings.String(), "cores", w.status.Cores)

	var cores sync.WaitGroup
	for range w.status.Cores {
		cores.Go(func() { w.serve(ctx, consumer) })
	}
	cores.Wait()
	if ctx.Err() != nil {
		return nil
	}
	return l.broken()
}

// join returns the consumer that all workers share, which it makes if need be.
func (w *worker) join(ctx context.Context, failing time.Duration) (jetstream.Consumer, error) {
	stream, err := w.queue(ctx, failing)
	if err != nil {
		return nil, err
	}
	ctx, cancel := w.withAnswerTimeout(ctx)
	defer cancel()
	consumer, err := stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable:       consumerName,
		AckWait:       w.settings.ticks(silenceTicks),
		MaxWaiting:    maxCores,
		MaxAckPending: -1,
	})
	return consumer, w.explain(err)
}

func (w *worker) answerCall(call *nats.Msg) {
	w.mutex.Lock()
	status := w.status
	if w.playing > 0 {
		status.RoundsPerSecond = float64(status.Rounds*status.Cores) / w.playing.Seconds()
	}
	w.mutex.Unlock()
	if answer, err := json.Marshal(status); err == nil {
		_ = call.Respond(answer) // the client calls again
	}
}

// serve is one core: it takes a job only when it can start it.
func (w *worker) serve(ctx context.Context, consumer jetstream.Consumer) {
	for ctx.Err() == nil && w.broken() == nil {
		fetch, cancel := w.withAnswerTimeout(ctx)
		message, err := consumer.Next(jetstream.FetchContext(fetch))
		cancel()
		switch {
		case err == nil:
			w.handle(ctx, message)
		case errors.Is(err, nats.ErrTimeout) || ctx.Err() != nil:
		default: // a server may have restarted or gone, and the queue with it
			if w.sleep(ctx, heartbeatTicks) == nil {
				_, _ = w.join(ctx, 0) // if this fails, so does the next fetch
			}
		}
	}
}

// handle plays a job and tells the server how that ended. Should that message be lost,
// the job is only handed out again.
func (w *worker) handle(ctx context.Context, message jetstream.Msg) {
	subject := repliesPrefix + strings.TrimPrefix(message.Subject(), jobsPrefix)
	w.update(func() { w.status.Busy++ })
	defer w.update(func() { w.status.Busy-- })
	err := w.play(ctx, message, subject)
	switch {
	case err == nil:
		w.update(func() { w.status.Jobs++ })
		_ = message.Ack()
	case ctx.Err() != nil:
		_ = message.Nak()
	case errors.Is(err, errNoClient):
		_ = message.Term()
	default:
		w.log.Warn("refused a job", "reason", err)
		refusal := nats.NewMsg(subject)
		refusal.Header.Set(refusalHeader, fmt.Sprintf("worker %q refused a job: %v", w.status.Name, err))
		_ = w.conn.PublishMsg(refusal)
		_ = message.Term()
	}
}

// play plays a job on this goroutine. Meanwhile another tells the server that the
// job is alive, and a third sends the client what there is so far.
func (w *worker) play(ctx context.Context, message jetstream.Msg, subject string) error {
	if metadata, err := message.Metadata(); err == nil && metadata.NumDelivered > maxDeliveries {
		return fmt.Errorf("%d workers began it and none finished", maxDeliveries)
	}
	work, err := decodeJob(message.Headers(), message.Data())
	if err != nil {
		return err
	}
	var heartbeats sync.WaitGroup
	defer heartbeats.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	out := &outbox{link: w.link, subject: subject, work: work, fail: stop}
	heartbeats.Go(func() { w.heartbeat(ctx, func() { _ = message.InProgress() }) })
	heartbeats.Go(func() { w.heartbeat(ctx, func() { out.flush(ctx) }) })

	last := time.Now()
	err = arena.Local{Cores: 1}.Run(ctx, work, func(r arena.Report) {
		out.add(ctx, r)
		now := time.Now()
		w.update(func() {
			w.status.Rounds += r.Tally.Rounds
			w.playing += now.Sub(last)
		})
		last = now
	})
	if err == nil {
		out.finish(ctx)
	}
	return cmp.Or(context.Cause(ctx), err)
}

func (w *worker) heartbeat(ctx context.Context, beat func()) {
	ticker := time.NewTicker(w.settings.ticks(heartbeatTicks))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			beat()
		}
	}
}

func (w *worker) update(change func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change()
}
