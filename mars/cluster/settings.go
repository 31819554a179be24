package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// Settings say how to reach a NATS server. Only URL is required.
type Settings struct {
	URL string // or several, with commas; may hold user:password@ or token@

	User, Password string
	Token          string

	// Paths of files.
	Credentials string // a user's JWT and seed
	NKey        string // a seed
	CA          string // the authority that signed the server's certificate
	Cert, Key   string // this end's certificate

	tick time.Duration // replaces defaultTick, for tests
}

// Every wait is a number of ticks, so that tests can shorten them all alike.
const (
	defaultTick = 100 * time.Millisecond

	heartbeatTicks = 2   // between a worker's reports; also how soon it notices a Stop
	auditTicks     = 5   // between a client's looks at the workers and the queue
	answerTicks    = 20  // for the server to answer
	firstTicks     = 30  // for a first worker to answer
	silenceTicks   = 50  // until a silent worker's job is handed out again
	reconnectTicks = 100 // for a server or a worker to come back
	electionTicks  = 120 // for clustered servers to elect a leader, which they begin within 9 seconds
	failoverTicks  = 300 // for them to get over the loss of one, should the first election fail
	expiryTicks    = 600 // until the server forgets a job
)

func (s Settings) ticks(n int) time.Duration { return time.Duration(n) * cmp.Or(s.tick, defaultTick) }

// String names the servers, without any credentials.
func (s Settings) String() string {
	hosts, err := s.hosts()
	if err != nil {
		return "an invalid address"
	}
	return strings.Join(hosts, ", ")
}

// hosts returns each server's host and port. It refuses a URL in which part of a
// password could pass for a host, and so be looked up or shown in an error.
func (s Settings) hosts() ([]string, error) {
	var hosts []string
	for server := range strings.SplitSeq(s.URL, ",") {
		server = strings.TrimSpace(server)
		if !strings.Contains(server, "://") {
			server = "nats://" + server
		}
		u, err := url.Parse(server)
		if err != nil || u.Host == "" || (u.User != nil) != strings.Contains(s.URL, "@") {
			return nil, errors.New("the NATS address must look like nats://host:4222 or nats://user:password@host:4222, " +
				"with any punctuation in the password percent-encoded")
		}
		hosts = append(hosts, u.Host)
	}
	return hosts, nil
}

func (s Settings) options() ([]nats.Option, error) {
	options := []nats.Option{
		nats.Name("corebook"),
		nats.UserInfo(s.User, s.Password),
		nats.Token(s.Token),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(s.ticks(auditTicks)),
		// A server that loses power closes no connection. By default that shows only after six minutes.
		nats.PingInterval(s.ticks(answerTicks)),
		nats.MaxPingsOutstanding(2),
		nats.NoCallbacksAfterClientClose(),
		// The default handler writes to standard error, which may be a notebook's.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}
	if s.Credentials != "" {
		options = append(options, nats.UserCredentials(s.Credentials))
	}
	if s.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(s.NKey)
		if err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	if s.CA != "" {
		options = append(options, nats.RootCAs(s.CA))
	}
	if (s.Cert == "") != (s.Key == "") {
		return nil, errors.New("a TLS certificate and its key must be given together")
	}
	if s.Cert != "" {
		options = append(options, nats.ClientCert(s.Cert, s.Key))
	}
	return options, nil
}

// dial is nats.Connect, but it can be cancelled.
func (s Settings) dial(ctx context.Context, extra ...nats.Option) (*nats.Conn, error) {
	if _, err := s.hosts(); err != nil {
		return nil, err
	}
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	var conn *nats.Conn
	done := make(chan error)
	go func() {
		var err error
		conn, err = nats.Connect(s.URL, append(options, extra...)...)
		select {
		case done <- err:
		case <-ctx.Done():
			conn.Close()
		}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, fmt.Errorf("cannot connect to the NATS server at %s: %w", s, err)
		}
		return conn, nil
	}
}
