package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The names on the server. They stay the same in every format, so that a client
// and a worker that differ can tell each other.
const (
	streamName     = "COREBOOK"
	consumerName   = "workers"
	jobsPrefix     = "corebook.jobs."    // then RUN.JOB
	repliesPrefix  = "corebook.replies." // then RUN.JOB
	workersSubject = "corebook.workers"  // every worker answers with its Status
)

// A link is a connection to a server that has the work queue.
type link struct {
	settings Settings
	conn     *nats.Conn
	js       jetstream.JetStream

	clustered bool // whether other servers can take over from this one
}

func connect(ctx context.Context, settings Settings, extra ...nats.Option) (*link, error) {
	conn, err := settings.dial(ctx, extra...)
	if err != nil {
		return nil, err
	}
	l := &link{settings: settings, conn: conn, clustered: conn.ConnectedClusterName() != ""}
	l.js, err = jetstream.New(conn)
	if err != nil {
		conn.Close()
		return nil, err
	}
	return l, nil
}

// withAnswerTimeout bounds the wait for one answer from the server.
func (l *link) withAnswerTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, l.settings.ticks(answerTicks))
}

// sleep waits so many ticks, unless ctx ends first.
func (l *link) sleep(ctx context.Context, ticks int) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(l.settings.ticks(ticks)):
		return nil
	}
}

// persist calls try until it succeeds, if it fails as it would while a cluster gets over
// the loss of a server. It tells try how long it has been failing.
func (l *link) persist(ctx context.Context, try func(failing time.Duration) error) error {
	began := time.Now()
	for {
		err := try(time.Since(began))
		if !l.clustered || !isPassing(err) || time.Since(began) > l.settings.ticks(failoverTicks) {
			return err
		}
		if err := l.sleep(ctx, heartbeatTicks); err != nil {
			return err
		}
	}
}

// broken returns an error if waiting cannot help: the connection is closed for
// good, or the server has refused a permission, which else shows only as silence.
func (l *link) broken() error {
	last := l.conn.LastError()
	if l.conn.IsClosed() || errors.Is(last, nats.ErrPermissionViolation) {
		return fmt.Errorf("the NATS server at %s: %w", l.settings, cmp.Or(last, nats.ErrConnectionClosed))
	}
	return nil
}

func (l *link) lost() error {
	return fmt.Errorf("the connection to the NATS server at %s is lost", l.settings)
}

// explain names the server in an error, and the deeper cause if there is one.
func (l *link) explain(err error) error {
	if err == nil {
		return nil
	}
	if broken := l.broken(); broken != nil {
		return broken
	}
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && isLimit(refusal) {
		return limitError{l.settings.String(), refusal}
	}
	if l.clustered && isLeaderless(err) {
		return fmt.Errorf("the NATS servers at %s have no leader: more than half of them must be running (%w)",
			l.settings, err)
	}
	return fmt.Errorf("the NATS server at %s: %w", l.settings, err)
}

// room is how many bytes of jobs or results one message can hold, once headers
// and gob's description of the types are paid for.
func (l *link) room() int { return int(l.conn.MaxPayload()) - 1536 }
