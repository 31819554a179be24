package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// queuedPerCore is how many jobs a run keeps out: one being played, one waiting.
// A short queue lets clients take turns, and leaves little behind one that vanishes.
const queuedPerCore = 2

// A run is one call of Runner.Run.
type run struct {
	*client
	id      string
	cutter  cutter
	report  func(arena.Report)
	cut     int                    // jobs so far
	pending map[string]*assignment // by RUN.JOB

	met         bool      // whether any worker has answered
	contact     time.Time // when the wait for a sign of a worker began
	serverErr   error     // the first failure of the server since the last good audit
	serverErrAt time.Time // when that was, or when a worker reported in spite of it
}

func (c *client) run(ctx context.Context, cutter cutter, report func(arena.Report)) error {
	r := &run{client: c, id: rand.Text(), cutter: cutter, report: report, contact: time.Now()}
	r.pending = map[string]*assignment{}
	// Each core waits for its reply to be confirmed, so this many is never reached.
	replies := make(chan *nats.Msg, maxCores)
	subscription, err := c.conn.ChanSubscribe(repliesPrefix+r.id+".*", replies)
	if err != nil {
		return c.explain(err)
	}
	defer r.withdraw(ctx, subscription)
	r.noteServerError(c.roster.call())
	audits := time.NewTicker(c.settings.ticks(auditTicks))
	defer audits.Stop()
	for {
		if err := r.fill(ctx); err != nil {
			return err
		}
		if len(r.pending) == 0 && r.cutter.done() {
			return nil
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case reply := <-replies:
			err = r.receive(reply)
		case <-audits.C:
			err = r.audit(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// fill queues new jobs until there are enough for the workers.
func (r *run) fill(ctx context.Context) error {
	cores := r.roster.cores()
	for !r.cutter.done() && len(r.pending) < queuedPerCore*max(cores, 1) && r.serverErr == nil {
		a, err := r.cutter.next(cores, r.room())
		if err != nil {
			return err
		}
		r.cut++
		name := r.id + "." + strconv.Itoa(r.cut)
		r.pending[name] = a
		r.noteServerError(r.publish(ctx, name))
	}
	return nil
}

func (r *run) publish(ctx context.Context, name string) error {
	message, err := encodeJob(jobsPrefix+name, &r.pending[name].work)
	if err != nil {
		return err
	}
	ctx, cancel := r.withAnswerTimeout(ctx)
	defer cancel()
	_, err = r.js.PublishMsg(ctx, message, jetstream.WithRetryAttempts(0))
	return r.explain(err)
}

// noteServerError remembers a failure of the server, which ends the run only if it lasts.
func (r *run) noteServerError(err error) {
	if err != nil && r.serverErr == nil {
		r.serverErr, r.serverErrAt = err, time.Now()
	}
}

// receive reports the new rounds of a reply and confirms it.
func (r *run) receive(reply *nats.Msg) error {
	if refusal := reply.Header.Get(refusalHeader); refusal != "" {
		return errors.New(refusal)
	}
	pieces, err := decode[[]piece](reply.Data)
	if err != nil {
		return errBadReply
	}
	r.met, r.contact = true, time.Now()
	r.serverErrAt = r.contact // a queue that is full, say, is no reason to give up while it drains
	// If this is lost, the worker drops the job and an audit queues it again.
	_ = reply.Respond(nil)

	name := strings.TrimPrefix(reply.Subject, repliesPrefix)
	a, ok := r.pending[name]
	if !ok {
		return nil // it was played twice
	}
	a.heard = r.contact
	for _, p := range pieces {
		report, err := a.accept(p)
		if err != nil {
			return err
		}
		if !r.cutter.work.Keep {
			report.Outcomes.Bytes = nil
		}
		if report.Tally.Rounds > 0 {
			r.report(report)
		}
	}
	if a.missing == 0 {
		delete(r.pending, name)
	}
	return nil
}

// audit replaces lost jobs, and gives up if the server or all workers stay away.
func (r *run) audit(ctx context.Context) error {
	if err := r.broken(); err != nil {
		return err
	}
	serverWait, workerWait := r.patience()
	if err := r.replaceLost(ctx); err != nil {
		r.noteServerError(err)
		if time.Since(r.serverErrAt) > serverWait {
			return err
		}
		return nil
	}
	switch {
	case len(r.roster.since(r.contact)) > 0:
		r.met, r.contact = true, time.Now()
	case r.serverErr != nil:
		r.contact = time.Now() // the workers have to reconnect too
	case time.Since(r.contact) > workerWait:
		return fmt.Errorf("no worker is connected to the NATS server at %s: start one with \"corebook worker --nats URL\"", r.settings)
	}
	r.serverErr = nil
	return r.roster.call()
}

// patience is how long the server and the workers may stay away. It is short until
// a worker has answered, so that a mistake in setting up shows soon.
func (r *run) patience() (server, workers time.Duration) {
	ticks := r.settings.ticks
	switch {
	case r.clustered && r.met:
		return ticks(failoverTicks), ticks(failoverTicks)
	case r.clustered:
		return ticks(failoverTicks), ticks(reconnectTicks)
	case r.met:
		return ticks(reconnectTicks), ticks(reconnectTicks)
	}
	return ticks(firstTicks), ticks(firstTicks)
}

// replaceLost queues again each job that is neither in the queue nor being played.
func (r *run) replaceLost(ctx context.Context) error {
	if !r.conn.IsConnected() {
		return r.lost()
	}
	var failing time.Duration
	if r.serverErr != nil {
		failing = time.Since(r.serverErrAt)
	}
	stream, err := r.queue(ctx, failing)
	if err != nil {
		return err
	}
	brief, cancel := r.withAnswerTimeout(ctx)
	defer cancel()
	info, err := stream.Info(brief, jetstream.WithSubjectFilter(r.jobs()))
	if err != nil {
		return r.explain(err)
	}
	for name, a := range r.pending {
		if info.State.Subjects[jobsPrefix+name] == 0 && time.Since(a.heard) > r.settings.ticks(silenceTicks) {
			if err := r.publish(ctx, name); err != nil {
				return err
			}
		}
	}
	return nil
}

// jobs is the subject of all this run's jobs.
func (r *run) jobs() string { return jobsPrefix + r.id + ".*" }

// withdraw stops listening, which makes workers drop this run's jobs, and takes
// the rest off the queue. Should that fail, they expire.
func (r *run) withdraw(ctx context.Context, subscription *nats.Subscription) {
	_ = subscription.Unsubscribe()
	if len(r.pending) > 0 {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), defaultTick)
		defer cancel()
		_ = r.stream.Purge(ctx, jetstream.WithPurgeSubject(r.jobs()))
	}
}
