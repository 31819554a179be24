package cluster

import (
	"context"
	"sync"
	"time"

	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats.go/jetstream"
)

// A Runner is the arena.Runner that sends work to a cluster. It connects when it
// is first needed, and may be used from several goroutines.
type Runner struct {
	settings Settings

	mutex  sync.Mutex
	client *client
}

// A client is a Runner's connection, and what it knows of the workers.
type client struct {
	*link
	stream jetstream.Stream
	roster *roster
}

// NewRunner returns a Runner, which has opened nothing yet.
func NewRunner(settings Settings) *Runner { return &Runner{settings: settings} }

// Run implements arena.Runner. Work too small to be worth sending is played here.
func (r *Runner) Run(ctx context.Context, work *arena.Work, report func(arena.Report)) error {
	weight := weigh(work)
	if weight < leastToSend {
		return arena.Local{}.Run(ctx, work, report)
	}
	if err := work.Validate(); err != nil {
		return err
	}
	c, err := r.connect(ctx)
	if err == nil {
		err = c.run(ctx, cutter{work: work, weight: weight}, report)
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// Workers implements arena.Cluster.
func (r *Runner) Workers(ctx context.Context) (workers []arena.Worker, err error) {
	c, err := r.connect(ctx)
	if err != nil {
		return nil, err
	}
	statuses, err := c.roster.census(ctx)
	for _, status := range statuses {
		workers = append(workers, status.Worker)
	}
	return workers, err
}

// String names the servers, without any credentials.
func (r *Runner) String() string { return r.settings.String() }

// Close closes the connection, if there is one.
func (r *Runner) Close() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.client != nil {
		r.client.conn.Close()
		r.client = nil
	}
}

func (r *Runner) connect(ctx context.Context) (*client, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.client != nil {
		if r.client.broken() == nil {
			return r.client, nil
		}
		r.client.conn.Close()
	}
	l, err := connect(ctx, r.settings)
	if err != nil {
		return nil, err
	}
	c := &client{link: l}
	err = l.persist(ctx, func(failing time.Duration) (err error) {
		c.stream, err = l.queue(ctx, failing)
		return err
	})
	if err == nil {
		c.roster, err = newRoster(l)
	}
	if err != nil {
		l.conn.Close()
		return nil, err
	}
	r.client = c
	return c, nil
}
