package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats.go"
)

var errNoClient = errors.New("the client does not answer")

// An outbox gathers the results of a job into replies that fit a message. It
// relies on a one-core runner, which reports one batch after another, each in order.
type outbox struct {
	link    *link
	subject string
	work    *arena.Work
	fail    func(error)

	mutex  sync.Mutex
	tally  arena.Tally // of the batch being played
	pieces []piece
	bytes  int
}

func (o *outbox) add(ctx context.Context, r arena.Report) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.work.Keep {
		size := r.Outcomes.Size()
		most := max(1, (o.link.room()-piece{}.bytes())/size)
		for outcomes := range slices.Chunk(r.Outcomes.Bytes, most*size) {
			o.put(ctx, piece{Batch: r.Batch, From: r.From, Outcomes: slices.Clone(outcomes)})
			r.From += most
		}
		return
	}
	batch := o.work.Batches[r.Batch]
	if r.From == batch.From {
		o.tally = arena.NewTally(r.Tally.Warriors)
	}
	o.tally.Merge(r.Tally)
	if o.tally.Rounds == batch.To-batch.From {
		o.put(ctx, piece{Batch: r.Batch, From: batch.From, Survivals: o.tally.Survivals})
	}
}

func (o *outbox) put(ctx context.Context, p piece) {
	if o.bytes+p.bytes() > o.link.room() {
		o.send(ctx)
	}
	o.pieces = append(o.pieces, p)
	o.bytes += p.bytes()
}

// flush sends a reply even if it is empty, to learn whether the client is there.
func (o *outbox) flush(ctx context.Context) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.send(ctx)
}

// finish sends what is left, if anything.
func (o *outbox) finish(ctx context.Context) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if len(o.pieces) > 0 {
		o.send(ctx)
	}
}

// send waits for the client to confirm. After a failure ctx has ended, so no
// later reply can leave a gap.
func (o *outbox) send(ctx context.Context) {
	reply, err := encode(o.subject, o.pieces)
	o.pieces, o.bytes = o.pieces[:0], 0
	if err != nil {
		o.fail(err)
		return
	}
	err = o.request(ctx, reply, answerTicks)
	if errors.Is(err, context.DeadlineExceeded) {
		err = o.request(ctx, reply, reconnectTicks) // the first may have been lost with a server
	}
	if errors.Is(err, nats.ErrMaxPayload) {
		o.fail(err)
	} else if err != nil {
		o.fail(errNoClient)
	}
}

func (o *outbox) request(ctx context.Context, reply *nats.Msg, ticks int) error {
	ctx, cancel := context.WithTimeout(ctx, o.link.settings.ticks(ticks))
	defer cancel()
	_, err := o.link.conn.RequestMsgWithContext(ctx, reply)
	return err
}
