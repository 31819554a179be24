// Package kernel speaks version 5.4 of the Jupyter messaging protocol on behalf
// of an [Interpreter]. It knows nothing of the language in the cells.
//
// Sockets are in internal/transport, signed frames in internal/wire, and the
// shaping of a cell's output in internal/output. This package decides what
// each message means.
package kernel

import (
	"context"
	"log"
	"os"
	"sync"
	"time"

	"github.com/corebook/corebook/kernel/internal/output"
	"github.com/corebook/corebook/kernel/internal/transport"
	"github.com/corebook/corebook/kernel/internal/wire"
)

const (
	maxWaitingRequests = 256         // beyond this, a sender waits its turn
	lastCellTime       = time.Second // for a running cell to end at shutdown
)

// Info is what a kernel says of itself.
type Info struct {
	Implementation string   `json:"implementation"`
	Version        string   `json:"implementation_version"`
	Banner         string   `json:"banner"`
	Language       Language `json:"language_info"`
}

// Language describes the cells to front ends and exporters.
type Language struct {
	FileExtension string `json:"file_extension"`
	MIMEType      string `json:"mimetype"`
	Name          string `json:"name"`
	Version       string `json:"version"`
	// Release is the kernel's own version. Here it gets stored with a notebook.
	Release string `json:"corebook_release,omitempty"`
}

// A Kernel serves one interpreter to any number of front ends.
type Kernel struct {
	interpreter Interpreter
	info        Info
	log         *log.Logger
	session     *wire.Session
	listeners   listeners
	iopub       *transport.Publisher
	stdin       *transport.Router
	stop        context.CancelFunc
	requests    chan *request // from the shell channel
	answers     chan *request // from the stdin channel

	// Only the shell's goroutine uses these.
	backlog  []*request // taken from requests after a cell failed
	count    int
	displays output.Displays
	history  history

	mu         sync.Mutex
	cancelCell context.CancelFunc
}

// Listen opens the connection's sockets. The kernel answers once it is served.
func Listen(connection Connection, interpreter Interpreter, info Info) (*Kernel, error) {
	session, err := wire.NewSession(connection.SignatureScheme, connection.Key)
	if err != nil {
		return nil, err
	}
	listeners, err := connection.listen()
	if err != nil {
		return nil, err
	}
	return &Kernel{
		interpreter: interpreter,
		info:        info,
		log:         log.New(os.Stderr, info.Implementation+": ", 0),
		session:     session,
		listeners:   listeners,
		requests:    make(chan *request, maxWaitingRequests),
		answers:     make(chan *request, maxWaitingRequests),
		cancelCell:  func() {},
	}, nil
}

// Serve answers until a front end asks for a shutdown, ctx is done, or the
// Jupyter that started this process is gone. Then it closes the sockets.
func (k *Kernel) Serve(ctx context.Context) {
	ctx, k.stop = context.WithCancel(ctx)
	defer k.stop()
	go watchParent(ctx, k.stop)

	k.iopub = transport.NewPublisher(k.listeners.iopub, k.welcome)
	k.stdin = transport.NewRouter(k.listeners.stdin, k.verified(func(r *request) {
		select {
		case k.answers <- r:
		default: // nobody asked
		}
	}))
	shell := transport.NewRouter(k.listeners.shell, k.verified(func(r *request) {
		select {
		case k.requests <- r:
		case <-ctx.Done():
		}
	}))
	control := transport.NewRouter(k.listeners.control, k.verified(func(r *request) { k.handle(r, k.onControl) }))
	heartbeat := transport.NewRouter(k.listeners.heartbeat, func(r *transport.Router, identity string, frames [][]byte) {
		r.Send(identity, frames)
	})

	idle := make(chan struct{})
	go func() {
		defer close(idle)
		awaitListener := sync.OnceFunc(func() { k.awaitListener(ctx) })
		for r := k.next(ctx); r != nil; r = k.next(ctx) {
			if r.Type == "execute_request" {
				awaitListener()
			}
			k.handle(r, func(r *request) error { return k.onShell(ctx, r) })
		}
	}()
	<-ctx.Done()
	select {
	case <-idle:
	case <-time.After(lastCellTime):
	}

	var closing sync.WaitGroup
	for _, closeSocket := range []func(){k.iopub.Close, k.stdin.Close, shell.Close, control.Close, heartbeat.Close} {
		closing.Go(closeSocket)
	}
	closing.Wait()
}

// awaitListener holds the first cell back until someone listens on IOPub. That socket
// can connect a few tenths of a second after the shell's, and a front end that
// does not wait for it, such as jupyter console, would miss the cell's output and end.
func (k *Kernel) awaitListener(ctx context.Context) {
	const patience = 2 * time.Second // a client need not listen at all
	select {
	case <-k.iopub.Subscribed():
	case <-time.After(patience):
	case <-ctx.Done():
	}
}

// Interrupt stops the running cell, if there is one.
func (k *Kernel) Interrupt() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.cancelCell()
}

// interruptible returns the context of the cell that is about to run.
func (k *Kernel) interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	k.mu.Lock()
	defer k.mu.Unlock()
	ctx, k.cancelCell = context.WithCancel(ctx)
	return ctx, k.cancelCell
}

// next returns the shell request whose turn it is, or nil at shutdown.
func (k *Kernel) next(ctx context.Context) *request {
	if ctx.Err() != nil {
		return nil
	}
	if len(k.backlog) > 0 {
		r := k.backlog[0]
		k.backlog[0], k.backlog = nil, k.backlog[1:]
		return r
	}
	select {
	case r := <-k.requests:
		return r
	case <-ctx.Done():
		return nil
	}
}
