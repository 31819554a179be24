// Package transport serves ZeroMQ sockets that no peer can stall or crash.
//
// zmq4's ready-made sockets shake hands on the accepting goroutine, trust the
// lengths that frames declare, and write to all subscribers in turn. Here each
// connection has its own goroutines, limits and queue, and zmq4 speaks ZMTP.
package transport

import (
	"errors"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

const (
	handshakeTime = 5 * time.Second
	flushTime     = 500 * time.Millisecond // for the last messages to leave
	acceptPause   = 50 * time.Millisecond  // when the process is out of descriptors
)

// A role is what a kind of socket does with its peers. Each call comes on the
// peer's own goroutine.
type role interface {
	join(*peer)
	receive(*peer, [][]byte)
	leave(*peer)
}

// A socket accepts connections and keeps them until they fail or it closes.
type socket struct {
	listener net.Listener
	kind     zmq4.SocketType
	role     role

	mu    sync.Mutex
	peers map[*peer]struct{} // nil once closed
}

func (s *socket) serve(listener net.Listener, kind zmq4.SocketType, r role) {
	s.listener, s.kind, s.role, s.peers = listener, kind, r, map[*peer]struct{}{}
	go func() {
		for {
			conn, err := listener.Accept()
			switch {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil:
				time.Sleep(acceptPause)
			default:
				go s.attend(conn)
			}
		}
	}()
}

// attend reads one connection to its end.
func (s *socket) attend(conn net.Conn) {
	p := newPeer(conn)
	defer p.drop()
	if err := p.greet(s.kind); err != nil {
		return
	}
	if err := s.add(p); err != nil {
		return
	}
	defer s.remove(p)
	go p.write()
	s.role.join(p)
	defer s.role.leave(p)
	for {
		frames, err := p.read()
		if err != nil {
			return
		}
		s.role.receive(p, frames)
	}
}

func (s *socket) add(p *peer) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.peers == nil {
		return net.ErrClosed
	}
	s.peers[p] = struct{}{}
	return nil
}

func (s *socket) remove(p *peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.peers, p)
}

// Close stops listening, gives queued messages a moment to leave, and hangs up.
func (s *socket) Close() {
	_ = s.listener.Close()
	s.mu.Lock()
	peers := s.peers
	s.peers = nil
	s.mu.Unlock()
	deadline := time.Now().Add(flushTime)
	for p := range peers {
		p.finish(deadline)
	}
	for p := range peers {
		<-p.written
	}
}
