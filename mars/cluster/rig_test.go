package cluster

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"reflect"
	"sync"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/natstest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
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

// heavy returns options whose rounds weigh enough to be sent in many jobs. They
// are still quick, so long as warriors die early.
func heavy(t testing.TB, rounds int, seed uint64) arena.Options {
	o := arenatest.Options(t, "nano", rounds, seed)
	o.Config.Cycles = 20_000
	return o
}

// sameAsLocal plays a match through a runner and here, and compares every round.
func sameAsLocal(t testing.TB, runner arena.Runner, o arena.Options, warriors ...string) {
	t.Helper()
	programs := arenatest.Programs(t, o, warriors...)
	o.Runner = runner
	got, err := arena.Play(t.Context(), programs, o)
	if err != nil {
		t.Error(err)
		return
	}
	o.Runner, o.Progress = nil, nil
	want := arenatest.Must(arena.Play(t.Context(), programs, o))
	if !reflect.DeepEqual(got.Tally, want.Tally) || !bytes.Equal(got.Outcomes.Bytes, want.Outcomes.Bytes) {
		t.Errorf("the cluster gives %v, this machine %v", got.Tally, want.Tally)
	}
}

// sameTournamentAsLocal is sameAsLocal for a round robin.
func sameTournamentAsLocal(t testing.TB, runner arena.Runner, o arena.Options, field []redcode.Program) {
	t.Helper()
	want := arenatest.Must(contest.RoundRobin(t.Context(), field, o))
	o.Runner = runner
	if !reflect.DeepEqual(arenatest.Must(contest.RoundRobin(t.Context(), field, o)), want) {
		t.Error("the cluster's tournament differs from this machine's")
	}
}

// endless starts a match that is one job and far too long to finish.
func endless(ctx context.Context, t testing.TB, runner *Runner) (wait func() error) {
	o := arenatest.Options(t, "nano", arena.MaxRounds, 1)
	o.Runner = runner
	programs, done := arenatest.Programs(t, o, arenatest.Learner, arenatest.Stone), make(chan error, 1)
	go func() {
		_, err := arena.Count(ctx, programs, o)
		done <- err
	}()
	return func() error { return <-done }
}
