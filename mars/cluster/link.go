package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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
}

func connect(ctx context.Context, settings Settings, extra ...nats.Option) (*link, error) {
	conn, err := settings.dial(ctx, extra...)
	if err != nil {
		return nil, err
	}
	l := &link{settings: settings, conn: conn}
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

// queue returns the work queue, which it makes if the server is new or has
// restarted. It is kept in memory, as clients replace what is lost.
func (l *link) queue(ctx context.Context) (jetstream.Stream, error) {
	ctx, cancel := l.withAnswerTimeout(ctx)
	defer cancel()
	stream, err := l.js.Stream(ctx, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = l.js.CreateStream(ctx, jetstream.StreamConfig{
			Name:      streamName,
			Subjects:  []string{jobsPrefix + "*.*"},
			Retention: jetstream.WorkQueuePolicy,
			Storage:   jetstream.MemoryStorage,
			MaxAge:    l.settings.ticks(expiryTicks),
		})
	}
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		return nil, fmt.Errorf("the NATS server at %s does not run JetStream: start it with -js", l.settings)
	}
	return stream, l.explain(err)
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

// explain names the server in an error, and the deeper cause if there is one.
func (l *link) explain(err error) error {
	if err == nil {
		return nil
	}
	return cmp.Or(l.broken(), fmt.Errorf("the NATS server at %s: %w", l.settings, err))
}

// room is how many bytes of jobs or results one message can hold, once headers
// and gob's description of the types are paid for.
func (l *link) room() int { return int(l.conn.MaxPayload()) - 1536 }
