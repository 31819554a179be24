package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// replicas is the fewest copies of the queue that can elect a leader when one is lost.
const replicas = 3

// Errors of the server that the client library has no names for. An APIError is matched by its code.
var (
	errOffline     = &jetstream.APIError{ErrorCode: 10118} // every server that holds the stream is away
	errUnavailable = &jetstream.APIError{ErrorCode: 10008} // there is no leader
	errUnplaced    = &jetstream.APIError{ErrorCode: 10023} // a consumer has no servers, as while its stream is copied
)

// limitCodes are those with which a server says that something is more than it, or the account, allows.
var limitCodes = []jetstream.ErrorCode{
	10002, // the account is full
	10005, // too few servers are there, or have room
	10023, // the server is full
	10026, // too many consumers
	10027, // too many streams
	10028, // too little memory
	10047, // too little disk
	10074, // replicas without a cluster
	10077, // the stream is full
	10113, // a stream must state its size
	10120, // the account has no allowance for this number of replicas
	10122, // the stream's size is too great
}

// A limitError says what to do about a refusal with one of limitCodes.
type limitError struct {
	server  string
	refusal *jetstream.APIError
}

func (e limitError) Error() string {
	return fmt.Sprintf("the NATS server at %s has no room for the queue of jobs (%s): "+
		"allow the account one stream, one consumer and 4 MB of memory or disk", e.server, e.refusal.Description)
}

func (e limitError) Unwrap() error { return e.refusal }

func isLimit(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(limitCodes, refusal.ErrorCode)
}

// isLeaderless reports whether err is what a cluster gives during an election.
func isLeaderless(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errUnavailable) ||
		errors.Is(err, jetstream.ErrNoStreamResponse)
}

// isPassing reports whether err may end when a cluster has settled. A stream that
// was there a moment ago is not found if somebody is replacing it.
func isPassing(err error) bool {
	return isLeaderless(err) || errors.Is(err, errOffline) || errors.Is(err, errUnplaced) ||
		errors.Is(err, jetstream.ErrStreamNotFound)
}

// queue returns the work queue, which it makes if it is missing and replaces if it
// is out of reach. Nothing in it needs saving, as clients queue again what is lost.
// failing is how long the caller has been trying in vain.
func (l *link) queue(ctx context.Context, failing time.Duration) (jetstream.Stream, error) {
	stream, err := l.findQueue(ctx)
	stuck := l.clustered && isLeaderless(err) && failing > l.settings.ticks(electionTicks)
	if stuck || errors.Is(err, errOffline) {
		l.deleteQueue(ctx)
		stream, err = l.findQueue(ctx)
	}
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = l.createQueue(ctx)
	} else if err == nil {
		l.replicate(ctx, stream.CachedInfo().Config)
	}
	switch {
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return nil, fmt.Errorf("the NATS server at %s does not run JetStream: start it with -js", l.settings)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return nil, fmt.Errorf("this account may not use JetStream on the NATS server at %s: enable it there", l.settings)
	}
	return stream, l.explain(err)
}

func (l *link) findQueue(ctx context.Context) (jetstream.Stream, error) {
	ctx, cancel := l.withAnswerTimeout(ctx)
	defer cancel()
	return l.js.Stream(ctx, streamName)
}

// deleteQueue may well get no answer, as the servers that would give it are away.
func (l *link) deleteQueue(ctx context.Context) {
	ctx, cancel := l.withAnswerTimeout(ctx)
	defer cancel()
	_ = l.js.DeleteStream(ctx, streamName)
}

// createQueue makes the best queue that the servers and the account allow. It finds
// that by trying, as no one request tells the limits of both.
func (l *link) createQueue(ctx context.Context) (stream jetstream.Stream, err error) {
	for _, config := range l.queueConfigs() {
		brief, cancel := l.withAnswerTimeout(ctx)
		stream, err = l.js.CreateStream(brief, config)
		cancel()
		if !isLimit(err) {
			break
		}
	}
	if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return l.findQueue(ctx) // another client or worker was quicker
	}
	return stream, err
}

// queueConfigs lists the forms that the queue can take, the best first.
func (l *link) queueConfigs() (configs []jetstream.StreamConfig) {
	counts := []int{1}
	if l.clustered {
		counts = []int{replicas, 1}
	}
	for _, count := range counts {
		for _, storage := range []jetstream.StorageType{jetstream.MemoryStorage, jetstream.FileStorage} {
			// A stated size is reserved from the account whether it is used or not.
			for _, size := range []int64{-1, 32 << 20, 4 << 20, 256 << 10} {
				configs = append(configs, jetstream.StreamConfig{
					Name:      streamName,
					Subjects:  []string{jobsPrefix + "*.*"},
					Retention: jetstream.WorkQueuePolicy,
					Replicas:  count,
					Storage:   storage,
					MaxBytes:  size,
					MaxAge:    l.settings.ticks(expiryTicks),
					Discard:   jetstream.DiscardNew,
				})
			}
		}
	}
	return configs
}

// replicate asks for copies of a queue that has too few, such as one made while a
// server was away. The consumer follows its stream. If the answer is no, the queue
// still works, and is replaced should its server be lost.
func (l *link) replicate(ctx context.Context, config jetstream.StreamConfig) {
	if !l.clustered || config.Replicas >= replicas {
		return
	}
	config.Replicas = replicas
	ctx, cancel := l.withAnswerTimeout(ctx)
	defer cancel()
	_, _ = l.js.UpdateStream(ctx, config)
}
