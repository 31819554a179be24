// Package kernel speaks version 5.4 of the Jupyter messaging protocol on behalf
// of an [Interpreter]. It knows nothing of the language in the cells.
//
// Sockets are in internal/transport, signed frames in internal/wire, and the
// shaping of a cell's output in internal/output. This package decides what
// each message means. A [Server] takes messages over ZeroMQ, and a [Port] from
// the web page that it runs in.
package kernel

import (
	"context"
	"log"
	"os"
	"sync"

	"github.com/corebook/corebook/kernel/internal/output"
	"github.com/corebook/corebook/kernel/internal/wire"
)

const maxWaitingRequests = 256 // beyond this, a sender waits its turn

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
	iopub       publisher
	stdin       router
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

// A router sends frames to one front end, and reports whether it is connected.
type router interface {
	Send(identity string, frames [][]byte) bool
}

// A publisher sends frames to all front ends.
type publisher interface {
	Publish(frames [][]byte)
}

func newKernel(session *wire.Session, interpreter Interpreter, info Info) *Kernel {
	return &Kernel{
		interpreter: interpreter,
		info:        info,
		log:         log.New(os.Stderr, info.Implementation+": ", 0),
		session:     session,
		requests:    make(chan *request, maxWaitingRequests),
		answers:     make(chan *request, maxWaitingRequests),
		cancelCell:  func() {},
	}
}

// takeAnswer passes a message of the stdin channel to the cell that waits for one.
func (k *Kernel) takeAnswer(r *request) {
	select {
	case k.answers <- r:
	default: // nobody asked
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

// serveShell answers the shell's requests in turn, until ctx is done.
func (k *Kernel) serveShell(ctx context.Context) {
	for ctx.Err() == nil {
		var r *request
		if len(k.backlog) > 0 {
			r = k.backlog[0]
			k.backlog[0] = nil // lets go of its content
			k.backlog = k.backlog[1:]
		} else {
			select {
			case r = <-k.requests:
			case <-ctx.Done():
				return
			}
		}
		k.handle(r, func(r *request) (any, error) { return k.onShell(ctx, r) })
	}
}
