package transport

import (
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const (
	// A peer this far behind has stopped reading. It is disconnected, which
	// its ZeroMQ library mends, rather than sent a stream with holes.
	maxQueuedBytes = 64 << 20
	frameOverhead  = 64 // so that small frames count too
)

// A peer is one connection, with the messages that wait to go down it.
type peer struct {
	link     *link
	zmtp     *zmq4.Conn
	identity string
	writing  sync.Mutex    // zmq4 answers a PING from the reading goroutine
	written  chan struct{} // closed when write returns

	mu          sync.Mutex
	changed     sync.Cond
	queue       [][][]byte
	queuedBytes int
	ended       bool
}

func newPeer(conn net.Conn) *peer {
	p := &peer{link: newLink(conn), written: make(chan struct{})}
	p.changed.L = &p.mu
	return p
}

func (p *peer) greet(kind zmq4.SocketType) (err error) {
	defer func() {
		// zmq4 panics on a malformed READY, and on a socket type it does not know.
		if r := recover(); r != nil {
			err = fmt.Errorf("malformed handshake: %v", r)
		}
	}()
	if err := p.link.SetDeadline(time.Now().Add(handshakeTime)); err != nil {
		return err
	}
	p.zmtp, err = zmq4.Open(p.link, null.Security(), kind, nil, true, nil)
	if err != nil {
		return err
	}
	p.identity = p.zmtp.Peer.Meta["Identity"]
	return p.link.SetDeadline(time.Time{})
}

// read returns the next message that is not a command.
func (p *peer) read() ([][]byte, error) {
	for {
		command, err := p.link.fetch()
		if err != nil {
			return nil, err
		}
		if !command {
			msg, err := p.zmtp.RecvMsg()
			return msg.Frames, err
		}
		if err := p.answerCommand(); err != nil {
			return nil, err
		}
	}
}

// answerCommand lets zmq4 read a command, such as a PING, and sends what it answers.
func (p *peer) answerCommand() error {
	p.writing.Lock()
	defer p.writing.Unlock()
	if _, err := p.zmtp.RecvMsg(); err != nil {
		return err
	}
	return p.link.out.Flush()
}

// send queues a message and never waits.
func (p *peer) send(frames [][]byte) {
	p.mu.Lock()
	stalled := p.queuedBytes > maxQueuedBytes
	if !stalled && !p.ended {
		p.queue = append(p.queue, frames)
		for _, frame := range frames {
			p.queuedBytes += len(frame) + frameOverhead
		}
		p.changed.Signal()
	}
	p.mu.Unlock()
	if stalled {
		p.drop()
	}
}

// write empties the queue until the peer has ended.
func (p *peer) write() {
	defer close(p.written)
	defer p.drop()
	for {
		batch := p.dequeue()
		err := p.writeAll(batch)
		if len(batch) == 0 || err != nil {
			return
		}
	}
}

func (p *peer) dequeue() [][][]byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) == 0 && !p.ended {
		p.changed.Wait()
	}
	batch := p.queue
	p.queue, p.queuedBytes = nil, 0
	return batch
}

func (p *peer) writeAll(batch [][][]byte) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	for _, frames := range batch {
		if err := p.zmtp.SendMsg(zmq4.NewMsgFrom(frames...)); err != nil {
			return err
		}
	}
	return p.link.out.Flush()
}

// finish lets what is queued leave until the deadline, and takes no more.
func (p *peer) finish(deadline time.Time) {
	_ = p.link.SetWriteDeadline(deadline) // fails only if already closed
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended = true
	p.changed.Signal()
}

// drop hangs up at once.
func (p *peer) drop() {
	_ = p.link.Close()
	p.finish(time.Time{})
}
