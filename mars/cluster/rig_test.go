package cluster

import (
	"context"
	"fmt"
	"net"
	"sync"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/natstest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// testTick runs the cluster's clock five times as fast.
const testTick = defaultTick / 5

// A rig is a real server on loopback, with the means to start workers and clients.
type rig struct {
	testing.TB
	options  *server.Options
	server   *server.Server
	settings Settings
}

func newRig(t testing.TB, configure ...func(*server.Options)) *rig {
	r := &rig{TB: t, options: natstest.Options(t)}
	for _, change := range configure {
		change(r.options)
	}
	r.start()
	r.options.Port = r.server.Addr().(*net.TCPAddr).Port
	r.settings = Settings{URL: fmt.Sprint("nats://", r.server.Addr()), tick: testTick}
	return r
}

func (r *rig) start() { r.server = natstest.Start(r, r.options) }

func (r *rig) stop() { natstest.Stop(r.server) }

// worker starts a one-core worker, waits for it to answer, and returns the
// function that ends it.
func (r *rig) worker(name string) (stop func()) {
	stop = r.startWorker(name)
	fixture.Await(r, "worker "+name, func() bool { return r.status(name).Cores > 0 })
	return stop
}

// startWorker is worker without the wait.
func (r *rig) startWorker(name string) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- Serve(ctx, r.settings, WorkerOptions{Name: name, Cores: 1}) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			r.Errorf("worker %s: %v", name, err)
		}
	})
	r.Cleanup(stop)
	return stop
}

func (r *rig) runner() *Runner {
	runner := NewRunner(r.settings)
	r.Cleanup(runner.Close)
	return runner
}

// status returns a worker's, or the zero Status.
func (r *rig) status(name string) arena.Worker {
	runner := NewRunner(r.settings)
	defer runner.Close()
	for _, status := range arenatest.Must(runner.Workers(context.Background())) {
		if status.Name == name {
			return status
		}
	}
	return arena.Worker{}
}

// link returns a connection of the test's own.
func (r *rig) link() *link {
	l := arenatest.Must(connect(context.Background(), r.settings))
	r.Cleanup(l.conn.Close)
	return l
}

// queued counts the jobs on the server.
func (r *rig) queued() uint64 {
	return arenatest.Must(r.server.Jsz(nil)).Messages
}

// subscribe collects the messages on a subject.
func (r *rig) subscribe(subject string) chan *nats.Msg {
	messages, conn := make(chan *nats.Msg, 1<<16), r.link().conn
	arenatest.Must(conn.ChanSubscribe(subject, messages))
	fixture.NoError(r, conn.Flush())
	return messages
}

// afterFirstRounds returns options that call do once, when the first rounds have been reported.
func afterFirstRounds(o arena.Options, do func()) arena.Options {
	do = sync.OnceFunc(do)
	o.Progress = func(arena.Progress) { do() }
	return o
}
