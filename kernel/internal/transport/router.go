package transport

import (
	"crypto/rand"
	"net"
	"sync"

	"github.com/go-zeromq/zmq4"
)

// A Router is a ROUTER socket: it knows each peer by an identity.
type Router struct {
	socket
	handle func(r *Router, identity string, frames [][]byte)

	routing sync.Mutex
	routes  map[string]*peer
}

// NewRouter serves a listener. It calls handle for each message on the sender's
// own goroutine, so a call that waits holds up only that peer.
func NewRouter(listener net.Listener, handle func(r *Router, identity string, frames [][]byte)) *Router {
	r := &Router{handle: handle, routes: map[string]*peer{}}
	r.serve(listener, zmq4.Router, r)
	return r
}

// Send queues a message for a peer, and reports whether there is such a peer.
func (r *Router) Send(identity string, frames [][]byte) bool {
	r.routing.Lock()
	p := r.routes[identity]
	r.routing.Unlock()
	if p != nil {
		p.send(frames)
	}
	return p != nil
}

// join gives an identity to the newest connection that claims it, as a client
// that reconnects may do so before its old connection is seen to be dead. The
// old one stays open: two live ones would otherwise evict each other forever.
func (r *Router) join(p *peer) {
	if p.identity == "" {
		p.identity = rand.Text()
	}
	r.routing.Lock()
	defer r.routing.Unlock()
	r.routes[p.identity] = p
}

func (r *Router) receive(p *peer, frames [][]byte) { r.handle(r, p.identity, frames) }

func (r *Router) leave(p *peer) {
	r.routing.Lock()
	defer r.routing.Unlock()
	if r.routes[p.identity] == p {
		delete(r.routes, p.identity)
	}
}
