package cluster

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/redcode"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

func TestResultsAreThoseOfALocalRun(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	runner := r.runner()
	local := heavy(t, 120, 4)
	remote := local
	remote.Runner = runner
	field := arenatest.Programs(t, local, arenatest.Dwarf, arenatest.Clear, arenatest.Sweeper, arenatest.Stone,
		arenatest.Learner, "pin 0\n"+arenatest.Learner, "pin 0\n stp #0, #1\n ldp #1, #0 \n"+arenatest.Sweeper)
	for workers := 1; workers <= 3; workers++ {
		r.worker(fmt.Sprint(workers))
		sameAsLocal(t, runner, heavy(t, 3001, 1), arenatest.Stone, arenatest.Clear)
		sameAsLocal(t, runner, heavy(t, 700, 2), arenatest.Stone, arenatest.Clear, arenatest.Sweeper)
		sameTournamentAsLocal(t, runner, local, field)
	}
	evolved := func(o arena.Options) []redcode.Program {
		o.Rounds = 12
		small := evolve.Options{Options: o, Generations: 2, Population: 20}
		return arenatest.Must(evolve.Evolve(t.Context(), field[1:3], small)).Population
	}
	if !reflect.DeepEqual(evolved(remote), evolved(local)) {
		t.Error("an evolution differs")
	}
	statuses := arenatest.Must(runner.Workers(t.Context()))
	idle := func(s arena.Worker) bool { return s.Jobs == 0 || s.RoundsPerSecond <= 0 }
	if len(statuses) != 3 || slices.ContainsFunc(statuses, idle) {
		t.Errorf("not every worker played: %+v", statuses)
	}
}

func TestSmallWorkOpensNoConnection(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	sameAsLocal(t, r.runner(), arenatest.Options(t, "94", 100, 1), arenatest.Dwarf, arenatest.Dwarf)
	if n := arenatest.Must(r.server.Varz(nil)).TotalConnections; n != 0 {
		t.Errorf("%d connections", n)
	}
}

func TestPSpaceStaysWholeAndMessagesFit(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(o *server.Options) { o.MaxPayload = 4096 })
	r.worker("a")
	r.worker("b")
	jobs := r.subscribe(jobsPrefix + ">")
	runner := r.runner()
	sameAsLocal(t, runner, arenatest.Options(t, "nano", 30_000, 1), arenatest.Learner, arenatest.Stone)
	if len(jobs) != 1 {
		t.Errorf("a P-space match went as %d jobs", len(jobs))
	}
	sameAsLocal(t, runner, arenatest.Options(t, "nano", 300_000, 1), arenatest.Clear, arenatest.Stone)

	o := arenatest.Options(t, "nano", 20, 1)
	crowd := slices.Repeat(arenatest.Programs(t, o, arenatest.Clear, arenatest.Stone), 30)
	sameTournamentAsLocal(t, runner, o, crowd)

	o = arenatest.Options(t, "94", 1000, 1)
	o.Runner = runner
	long := strings.Repeat("dat 1, 1\n", 100)
	_, err := arena.Play(t.Context(), arenatest.Programs(t, o, long, long), o)
	fixture.WantError(t, err, "max_payload")
}

// dieMidway takes a job as a worker would, plays and reports a part of it, and then
// dies without a word.
func (r *rig) dieMidway(consumer jetstream.Consumer, l *link) {
	message := arenatest.Must(consumer.Next(jetstream.FetchMaxWait(20 * time.Second)))
	work := arenatest.Must(decodeJob(message.Headers(), message.Data()))
	work.Batches = work.Batches[:1]
	work.Batches[0].To -= (work.Batches[0].To - work.Batches[0].From) / 2
	subject := repliesPrefix + strings.TrimPrefix(message.Subject(), jobsPrefix)
	out := &outbox{link: l, subject: subject, work: work, fail: func(err error) { r.Error(err) }}
	send := func(report arena.Report) { out.add(r.Context(), report) }
	fixture.NoError(r, arena.Local{Cores: 1}.Run(r.Context(), work, send))
	out.finish(r.Context())
	l.conn.Close()
}

func TestAWorkerThatDiesMidwayLosesNothing(t *testing.T) {
	t.Parallel()
	for _, rival := range []string{arenatest.Clear, arenatest.Learner} {
		r := newRig(t)
		w := &worker{link: r.link()}
		consumer := arenatest.Must(w.join(t.Context(), 0))
		var match sync.WaitGroup
		match.Go(func() { sameAsLocal(t, r.runner(), heavy(t, 2000, 1), arenatest.Stone, rival) })
		r.dieMidway(consumer, w.link)
		r.worker("heir")
		match.Wait()
	}
}

func TestAWorkerThatIsStoppedHandsItsJobOn(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	stop := r.worker("a")
	r.worker("b")
	sameAsLocal(t, r.runner(), afterFirstRounds(heavy(t, 5000, 1), stop), arenatest.Stone, arenatest.Clear)
}

func TestARestartedServerLosesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.worker("a")
	r.worker("b")
	runner, restarted := r.runner(), false
	sameAsLocal(t, runner, afterFirstRounds(heavy(t, 20_000, 1), func() {
		r.stop()
		r.start()
		restarted = true
	}), arenatest.Stone, arenatest.Clear)
	sameAsLocal(t, runner, heavy(t, 2000, 2), arenatest.Stone, arenatest.Clear)
	if !restarted {
		t.Error("the server was not restarted")
	}
}

func TestJobsDeliveredTwiceCountOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.worker("a")
	r.worker("b")
	echo := r.link().conn
	arenatest.Must(echo.Subscribe(jobsPrefix+">", func(job *nats.Msg) {
		if job.Header.Get("Copy") == "" {
			job.Header.Set("Copy", "yes")
			_ = echo.PublishMsg(&nats.Msg{Subject: job.Subject, Header: job.Header, Data: job.Data})
		}
	}))
	fixture.NoError(t, echo.Flush())
	o := heavy(t, 4000, 1)
	sameAsLocal(t, r.runner(), o, arenatest.Stone, arenatest.Clear)
	sameAsLocal(t, r.runner(), o, arenatest.Stone, arenatest.Learner)
	field := arenatest.Programs(t, o, arenatest.Stone, arenatest.Clear, arenatest.Sweeper)
	sameTournamentAsLocal(t, r.runner(), o, field)
}

func TestAcceptTakesEachRoundOnce(t *testing.T) {
	a := &assignment{work: arena.Work{Config: arenatest.Options(t, "nano", 1, 1).Config}}
	a.add(0, arena.Batch{Warriors: []int{0, 1}, From: 10, To: 15})
	for _, want := range []int{5, 0} {
		if got := arenatest.Must(a.accept(piece{From: 10, Survivals: []int{5, 0, 0, 0}})); got.Tally.Rounds != want {
			t.Errorf("took %d rounds of a tally, not %d", got.Tally.Rounds, want)
		}
	}
	for _, bad := range []piece{{Batch: 1}, {Survivals: []int{1}}} {
		if _, err := a.accept(bad); !errors.Is(err, errBadReply) {
			t.Errorf("%+v gives %v", bad, err)
		}
	}
}

func TestALongJobIsHandedOutOnceAndStopEndsIt(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.worker("a")
	r.worker("b")
	ctx, stop := context.WithCancel(t.Context())
	wait := endless(ctx, t, r.runner())
	fixture.Await(r, "the job", func() bool { return r.queued() == 1 })
	time.Sleep(r.settings.ticks(2 * silenceTicks))
	// The server may also expire the job.
	fixture.NoError(t, arenatest.Must(r.link().queue(t.Context(), 0)).Purge(t.Context()))
	time.Sleep(r.settings.ticks(silenceTicks + 2*auditTicks))
	if a, b := r.status("a"), r.status("b"); a.Busy+b.Busy != 1 || min(a.Rounds, b.Rounds) != 0 {
		t.Errorf("workers: %+v and %+v", a, b)
	}
	stop()
	if err := wait(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	fixture.Await(r, "idle workers", func() bool { return r.status("a").Busy+r.status("b").Busy == 0 })
}

func TestStopEmptiesTheQueue(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.settings.tick = time.Minute // nothing expires or times out
	ctx, stop := context.WithCancel(t.Context())
	wait := endless(ctx, t, r.runner())
	fixture.Await(r, "the job", func() bool { return r.queued() == 1 })
	stop()
	if err := wait(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	fixture.Await(r, "an empty queue", func() bool { return r.queued() == 0 })
}

func TestAVanishedClientLeavesNothing(t *testing.T) {
	t.Parallel()
	for _, withWorker := range []bool{true, false} {
		r := newRig(t)
		if withWorker {
			r.worker("a")
		} else {
			quick := Settings{URL: r.settings.URL, tick: 2 * time.Second / expiryTicks}
			l := arenatest.Must(connect(t.Context(), quick))
			fixture.Await(r, "the queue", func() bool { _, err := l.queue(t.Context(), 0); return err == nil })
			l.conn.Close()
		}
		runner := r.runner()
		wait := endless(t.Context(), t, runner)
		fixture.Await(r, "the job", func() bool { return r.queued() == 1 })
		runner.Close()
		fixture.Await(r, "an empty queue", func() bool { return r.queued() == 0 && r.status("a").Busy == 0 })
		if wait() == nil {
			t.Error("a closed runner finished")
		}
	}
}

func TestClientsShareTheWorkers(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.worker("a")
	r.worker("b")
	shared := r.runner()
	var clients sync.WaitGroup
	for seed, runner := range []*Runner{r.runner(), shared, shared} {
		clients.Go(func() { sameAsLocal(t, runner, heavy(t, 4000, uint64(seed)), arenatest.Stone, arenatest.Clear) })
	}
	clients.Wait()
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	t.Parallel()
	for want, prepare := range map[string]func() *rig{
		"no worker is connected": func() *rig { return newRig(t) },
		"start it with -js":      func() *rig { return newRig(t, func(o *server.Options) { o.JetStream = false }) },
		"cannot connect": func() *rig {
			r := newRig(t)
			r.stop()
			return r
		},
	} {
		fixture.WantError(t, endless(t.Context(), t, prepare().runner())(), want)
	}
}

func TestWhatGoesMissingIsNamed(t *testing.T) {
	t.Parallel()
	for _, want := range []string{"no worker is connected", "is lost"} {
		r := newRig(t)
		stop := r.worker("a")
		wait := endless(t.Context(), t, r.runner())
		fixture.Await(r, "play", func() bool { return r.status("a").Rounds > 0 })
		if want == "is lost" {
			r.stop()
		}
		stop()
		fixture.WantError(t, wait(), want)
	}
}

func TestBadJobsAreRefusedOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	l := r.link()
	o := heavy(t, 1, 1)
	job := func(change func(*arena.Work)) *nats.Msg {
		work := &arena.Work{Config: o.Config, Programs: arenatest.Programs(t, o, arenatest.Imp)}
		work.Batches = []arena.Batch{{Warriors: []int{0, 0}, To: 1}}
		change(work)
		return arenatest.Must(encodeJob(jobsPrefix+"test.1", work))
	}
	replies := r.subscribe(repliesPrefix + "test.*")
	refused := func(want string) {
		t.Helper()
		select {
		case reply := <-replies:
			if got := reply.Header.Get(refusalHeader); !strings.Contains(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		case <-time.After(30 * time.Second):
			t.Fatalf("no refusal with %q", want)
		}
		fixture.Await(r, "an empty queue", func() bool { return r.queued() == 0 })
	}

	consumer := arenatest.Must((&worker{link: l}).join(t.Context(), 0))
	arenatest.Must(l.js.PublishMsg(t.Context(), job(func(*arena.Work) {})))
	for range maxDeliveries {
		fixture.NoError(t, arenatest.Must(consumer.Next()).Nak())
	}
	r.worker("a")
	refused("5 workers began it")

	future, damaged := job(func(*arena.Work) {}), job(func(*arena.Work) {})
	future.Header.Set(formatHeader, "corebook-job-99")
	damaged.Data = damaged.Data[:len(damaged.Data)/2]
	for want, message := range map[string]*nats.Msg{
		`format "corebook-job-1", not "corebook-job-99"`: future,
		"damaged":           damaged,
		"core size must be": job(func(w *arena.Work) { w.Config.CoreSize = mars.MaxCoreSize + 1 }),
		"not assembled":     job(func(w *arena.Work) { w.Programs[0].Code[0].B = 80 }),
		"names warrior 7":   job(func(w *arena.Work) { w.Batches[0].Warriors[1] = 7 }),
		"not a part":        job(func(w *arena.Work) { w.Batches[0].To = 1 << 40 }),
	} {
		arenatest.Must(l.js.PublishMsg(t.Context(), message))
		refused(want)
	}

	o.Rounds, o.Runner = 5000, r.runner()
	misfit := []redcode.Program{{Code: []redcode.Instruction{{A: 80}}}}
	_, err := arena.Count(t.Context(), slices.Repeat(misfit, 2), o)
	fixture.WantError(t, err, `worker "a" refused`)
}

func ExampleNewRunner() {
	runner := NewRunner(Settings{URL: "nats://teacher:secret@127.0.0.1:4222"})
	defer runner.Close()
	config, _ := mars.Preset("94")
	imp, _ := config.Assemble(redcode.Source{Text: "mov 0, 1"}, 2, 10)
	// Ten rounds are not worth sending, so this needs no server.
	tally, _ := arena.Count(context.Background(), []redcode.Program{imp.Program, imp.Program},
		arena.Options{Config: config, Rounds: 10, Runner: runner})
	fmt.Println(runner, tally.Ties())
	// Output: 127.0.0.1:4222 10
}
