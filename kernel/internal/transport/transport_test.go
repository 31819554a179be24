package transport

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	fixture.NoError(t, err)
	return listener
}

func echoRouter(t *testing.T) *Router {
	r := NewRouter(listen(t), func(r *Router, identity string, frames [][]byte) { r.Send(identity, frames) })
	t.Cleanup(r.Close)
	return r
}

func publisher(t *testing.T) *Publisher {
	pub := NewPublisher(listen(t), func(topic []byte) [][]byte { return [][]byte{topic, []byte("welcome")} })
	t.Cleanup(pub.Close)
	return pub
}

func dial(t *testing.T, s *socket) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", s.listener.Addr().String())
	fixture.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(fixture.Patience))
	return conn
}

func open(t *testing.T, s *socket, kind zmq4.SocketType, identity string) *zmq4.Conn {
	t.Helper()
	conn, err := zmq4.Open(dial(t, s), null.Security(), kind, zmq4.SocketIdentity(identity), false, nil)
	fixture.NoError(t, err)
	return conn
}

func send(t *testing.T, conn *zmq4.Conn, text string) {
	t.Helper()
	fixture.NoError(t, conn.SendMsg(zmq4.NewMsg([]byte(text))))
}

func expect(t *testing.T, conn *zmq4.Conn, want string) {
	t.Helper()
	msg, err := conn.RecvMsg()
	if got := string(msg.Bytes()); err != nil || got != want {
		t.Fatalf("received %.40q, %v; want %.40q", got, err, want)
	}
}

func echoes(t *testing.T, conn *zmq4.Conn) {
	t.Helper()
	send(t, conn, "ping")
	expect(t, conn, "ping")
}

func subscribe(t *testing.T, pub *Publisher, topic string) *zmq4.Conn {
	t.Helper()
	conn := open(t, &pub.socket, zmq4.Sub, "")
	send(t, conn, "\x01"+topic)
	expect(t, conn, topic+"welcome")
	return conn
}

func expectHangUp(t *testing.T, conn net.Conn) {
	t.Helper()
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection was left open")
	}
}

func greeting() []byte {
	g := make([]byte, greetingBytes)
	g[0], g[9], g[10] = 0xff, 0x7f, 3
	copy(g[12:], "NULL")
	return g
}

func command(body string) []byte { return append([]byte{flagCommand, byte(len(body))}, body...) }

func TestSilentPeersDelayNobodyAndAreDropped(t *testing.T) {
	t.Parallel()
	r := echoRouter(t)
	silent, half := dial(t, &r.socket), dial(t, &r.socket)
	_, _ = half.Write(greeting()[:20])
	polite := open(t, &r.socket, zmq4.Dealer, "")
	echoes(t, polite)

	// They were still connected when the other was answered.
	_ = silent.SetReadDeadline(time.Now().Add(10 * time.Millisecond))
	if _, err := io.Copy(io.Discard, silent); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("the silent peer was dropped before the other was served: %v", err)
	}
	expectHangUp(t, half)
	echoes(t, polite) // the deadline is for the handshake only
}

func TestGarbledPeersAreDropped(t *testing.T) {
	ready := command("\x05READY\x0bSocket-Type\x00\x00\x00\x06DEALER")
	declare := func(size uint64) []byte { return binary.BigEndian.AppendUint64([]byte{flagLong}, size) }
	for name, parts := range map[string][][]byte{
		"not ZMTP":            {bytes.Repeat([]byte("GET / HTTP/1.1\r\n"), 8)},
		"malformed READY":     {greeting(), command("\x05READY\x03ab")},
		"READY cut short":     {greeting(), command("\x05READY\x02ab\x00")},
		"unknown socket type": {greeting(), command("\x05READY\x0bSocket-Type\x00\x00\x00\x03ODD")},
		"huge READY":          {greeting(), declare(1 << 62)},
		"huge frame":          {greeting(), ready, declare(1 << 62)},
		"frame just too long": {greeting(), ready, declare(maxMessageBytes + 1)},
		"too many frames":     {greeting(), ready, bytes.Repeat([]byte{flagMore, 0}, maxFrames+1)},
		"empty command":       {greeting(), ready, command("")},
	} {
		t.Run(name, func(t *testing.T) {
			r := echoRouter(t)
			conn := dial(t, &r.socket)
			_, _ = conn.Write(bytes.Join(parts, nil))
			expectHangUp(t, conn)
			echoes(t, open(t, &r.socket, zmq4.Dealer, ""))
		})
	}
}

func TestLargeMessage(t *testing.T) {
	conn, text := open(t, &echoRouter(t).socket, zmq4.Dealer, ""), string(bytes.Repeat([]byte("cell"), 1<<20))
	send(t, conn, text)
	expect(t, conn, text)
}

func TestNewestConnectionWinsAnIdentity(t *testing.T) {
	r := echoRouter(t)
	old := open(t, &r.socket, zmq4.Dealer, "lab")
	echoes(t, old)
	newer := open(t, &r.socket, zmq4.Dealer, "lab")
	echoes(t, newer)
	send(t, old, "from the old")
	expect(t, newer, "from the old")
	_ = old.Close()
	echoes(t, newer)
	if r.Send("nobody", [][]byte{nil}) {
		t.Error("sent to an identity that nobody has")
	}
}

func TestPongsDoNotCutIntoMessages(t *testing.T) {
	conn := open(t, &echoRouter(t).socket, zmq4.Dealer, "")
	const n = 300
	text := string(bytes.Repeat([]byte("x"), 10_000))
	go func() {
		for range n {
			_ = conn.SendMsg(zmq4.NewMsgFrom([]byte(text), []byte(text)))
			_ = conn.SendCmd(zmq4.CmdPing, []byte{0, 0})
		}
	}()
	pongs := 0
	for range 2 * n {
		switch msg, err := conn.RecvMsg(); {
		case err == nil && msg.Type == zmq4.CmdMsg:
			pongs++
		case err != nil || string(msg.Bytes()) != text+text:
			t.Fatalf("a damaged message: %v", err)
		}
	}
	if pongs != n {
		t.Errorf("%d pongs for %d pings", pongs, n)
	}
}

func TestTopics(t *testing.T) {
	pub := publisher(t)
	all, some := subscribe(t, pub, ""), subscribe(t, pub, "st")
	pub.Publish([][]byte{[]byte("error")})
	pub.Publish([][]byte{[]byte("status")})
	expect(t, all, "error")
	expect(t, all, "status")
	expect(t, some, "status")

	send(t, some, "\x00st")
	send(t, some, "\x01err")
	expect(t, some, "errwelcome")
	pub.Publish([][]byte{[]byte("status")})
	pub.Publish([][]byte{[]byte("error")})
	expect(t, some, "error")
}

func TestStalledSubscriberIsDroppedAndStarvesNobody(t *testing.T) {
	pub := publisher(t)
	stalled, reader := subscribe(t, pub, ""), subscribe(t, pub, "")
	megabyte := make([]byte, 1<<20)
	const n = 3 * maxQueuedBytes >> 20
	for i := range n {
		pub.Publish([][]byte{[]byte(strconv.Itoa(i)), megabyte})
		if msg, err := reader.RecvMsg(); err != nil || string(msg.Frames[0]) != strconv.Itoa(i) {
			t.Fatalf("message %d is missing: %v", i, err)
		}
	}
	for i := range n {
		msg, err := stalled.RecvMsg()
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			return
		}
		if err != nil || string(msg.Frames[0]) != strconv.Itoa(i) {
			t.Fatalf("message %d was dropped silently: %v", i, err)
		}
	}
	t.Error("everything was kept for a peer that did not read")
}

func TestCloseDeliversTheLastMessageAndDoesNotHang(t *testing.T) {
	pub := publisher(t)
	subscribe(t, pub, "bulk") // and never reads
	reader := subscribe(t, pub, "n")
	for range 30 {
		pub.Publish([][]byte{[]byte("bulk"), make([]byte, 1<<20)})
	}
	for i := range 1000 {
		pub.Publish([][]byte{fmt.Append(nil, "n", i)})
	}
	pub.Close()
	for i := range 1000 {
		expect(t, reader, fmt.Sprint("n", i))
	}
}
