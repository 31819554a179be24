package kernel

import (
	"context"
	"encoding/json"

	"github.com/corebook/corebook/kernel/internal/wire"
)

// A Port is a Kernel with one front end and no sockets, as in a web page. Each message
// is one JSON object, in the form that Jupyter's server uses on its WebSocket.
type Port struct {
	kernel *Kernel
	send   func(message []byte)
	queued chan struct{} // is closed once the last shell request is among the kernel's requests
}

type portMessage struct {
	Channel  string          `json:"channel"`
	Header   json.RawMessage `json:"header"`
	Parent   json.RawMessage `json:"parent_header"`
	Metadata json.RawMessage `json:"metadata"`
	Content  json.RawMessage `json:"content"`
}

// OpenPort starts a kernel that answers through send, until ctx is done or the front end asks for a shutdown.
func OpenPort(ctx context.Context, interpreter Interpreter, info Info, send func(message []byte)) *Port {
	session, _ := wire.NewSession("", "") // Only an unknown scheme is an error.
	k := newKernel(session, interpreter, info)
	p := &Port{kernel: k, send: send, queued: make(chan struct{})}
	close(p.queued)
	k.iopub, k.stdin = portChannel{p, "iopub"}, portChannel{p, "stdin"}
	ctx, k.stop = context.WithCancel(ctx)
	go k.serveShell(ctx)
	return p
}

// Receive takes the front end's messages, one at a time. It never waits for a cell,
// so a browser's event handler may call it.
func (p *Port) Receive(data []byte) error {
	k := p.kernel
	var m portMessage
	if err := json.Unmarshal(data, &m); err != nil {
		return err
	}
	message, err := k.session.Decode(wire.Unsigned(m.Header, m.Parent, m.Metadata, m.Content))
	if err != nil {
		return err
	}
	r := &request{Message: message, router: portChannel{p, m.Channel}}
	switch m.Channel {
	case "control":
		k.handle(r, k.onControl)
	case "stdin":
		k.takeAnswer(r)
	default:
		p.enqueue(r)
	}
	return nil
}

// enqueue keeps the order of requests, though there may be more than the kernel has room for.
func (p *Port) enqueue(r *request) {
	earlier, queued := p.queued, make(chan struct{})
	p.queued = queued
	go func() {
		<-earlier
		p.kernel.requests <- r
		close(queued)
	}()
}

// A portChannel stands in for one of a Server's sockets.
type portChannel struct {
	port *Port
	name string
}

func (c portChannel) Publish(frames [][]byte) {
	m := portMessage{Channel: c.name}
	m.Header, m.Parent, m.Metadata, m.Content = wire.Parts(frames)
	c.port.send(wire.Marshal(m))
}

func (c portChannel) Send(_ string, frames [][]byte) bool {
	c.Publish(frames)
	return true
}
