package transport

import (
	"bytes"
	"net"
	"slices"
	"sync"

	"github.com/go-zeromq/zmq4"
)

// Front ends subscribe to one short topic, usually the empty one.
const (
	maxTopics     = 64
	maxTopicBytes = 255
)

// A Publisher is an XPUB socket that greets each subscription.
type Publisher struct {
	socket
	welcome func(topic []byte) [][]byte

	publishing sync.Mutex
	topics     map[*peer][][]byte
	subscribed chan struct{}
	announce   func() // closes subscribed, once
}

// NewPublisher serves a listener. The message that welcome returns is the first
// that a new subscription receives.
func NewPublisher(listener net.Listener, welcome func(topic []byte) [][]byte) *Publisher {
	pub := &Publisher{welcome: welcome, topics: map[*peer][][]byte{}, subscribed: make(chan struct{})}
	pub.announce = sync.OnceFunc(func() { close(pub.subscribed) })
	pub.serve(listener, zmq4.XPub, pub)
	return pub
}

// Subscribed is closed once any peer has subscribed.
func (pub *Publisher) Subscribed() <-chan struct{} { return pub.subscribed }

// Publish queues a message for each peer subscribed to a prefix of its first frame.
func (pub *Publisher) Publish(frames [][]byte) {
	pub.publishing.Lock()
	defer pub.publishing.Unlock()
	for p, topics := range pub.topics {
		if slices.ContainsFunc(topics, func(topic []byte) bool { return bytes.HasPrefix(frames[0], topic) }) {
			p.send(frames)
		}
	}
}

func (*Publisher) join(*peer) {}

// receive takes ZMTP 3.0's subscriptions: a byte for off or on, then the topic.
func (pub *Publisher) receive(p *peer, frames [][]byte) {
	if len(frames) != 1 || len(frames[0]) == 0 {
		return
	}
	action, topic := frames[0][0], frames[0][1:]
	pub.publishing.Lock()
	defer pub.publishing.Unlock()
	switch topics := pub.topics[p]; {
	case action == 0:
		pub.topics[p] = slices.DeleteFunc(topics, func(t []byte) bool { return bytes.Equal(t, topic) })
	case action == 1 && len(topics) < maxTopics && len(topic) <= maxTopicBytes:
		pub.topics[p] = append(topics, topic)
		p.send(pub.welcome(topic))
		pub.announce()
	}
}

func (pub *Publisher) leave(p *peer) {
	pub.publishing.Lock()
	defer pub.publishing.Unlock()
	delete(pub.topics, p)
}
