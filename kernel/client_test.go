package kernel_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel"
	"github.com/corebook/corebook/kernel/internal/wire"
	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

type object = map[string]any

// parrot is an interpreter whose cells are a verb and a word. Any other cell is
// its own value.
type parrot struct{}

func (parrot) Execute(ctx context.Context, code string, out display.Output) (*display.Bundle, error) {
	switch verb, word, _ := strings.Cut(code, " "); verb {
	case "print":
		out.Print(display.Stdout, word)
		return nil, nil
	case "show":
		out.Display("id", display.Bundle{Text: word, PNG: []byte("png"), Alt: "a core", Width: 40})
		return nil, nil
	case "update":
		out.Update("id", display.Bundle{Text: word})
		return nil, nil
	case "flood":
		for range 1700 {
			out.Print(display.Stdout, strings.Repeat("x", 1800)+"\n")
			out.Print(display.Stderr, "y\n")
		}
	case "fail":
		return nil, &display.Error{Name: "Oops", Message: word}
	case "panic":
		panic(word)
	case "wait":
		out.Print(display.Stdout, "waiting")
		<-ctx.Done()
		return nil, &display.Error{Name: "Interrupted"}
	case "ask":
		answer, err := out.Input(word, true)
		return &display.Bundle{Text: answer}, err
	}
	return &display.Bundle{Text: code}, nil
}

// Complete offers the word before the cursor, doubled.
func (parrot) Complete(code string, cursor int) ([]display.Completion, int, int) {
	from := strings.LastIndex(code[:cursor], " ") + 1
	return []display.Completion{{Text: strings.Repeat(code[from:cursor], 2)}}, from, cursor
}

func (parrot) Inspect(code string, cursor int) *display.Bundle {
	if cursor == 0 {
		return nil
	}
	return &display.Bundle{Text: code[:cursor]}
}

func (parrot) IsComplete(code string) (string, string) { return code, "  " }

// A client is a front end, connected to a kernel of its own.
type client struct {
	*testing.T
	kernel                                  *kernel.Server
	session                                 *wire.Session
	shell, control, stdin, iopub, heartbeat *zmq4.Conn
	ended                                   chan struct{}
}

func ipc(t *testing.T) kernel.Connection {
	dir, err := os.MkdirTemp("", "ipc") // the test's own folder is too long for a socket
	fixture.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return kernel.Connection{
		Transport: "ipc", IP: filepath.Join(dir, "k"), Key: "secret",
		ShellPort: 1, ControlPort: 2, StdinPort: 3, IOPubPort: 4, HeartbeatPort: 5,
	}
}

func tcp(t *testing.T) kernel.Connection {
	c := kernel.Connection{Transport: "tcp", IP: "127.0.0.1", Key: "secret"}
	for _, port := range []*int{&c.ShellPort, &c.ControlPort, &c.StdinPort, &c.IOPubPort, &c.HeartbeatPort} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		fixture.NoError(t, err)
		defer func() { _ = listener.Close() }()
		*port = listener.Addr().(*net.TCPAddr).Port
	}
	return c
}

func start(t *testing.T, connection kernel.Connection) *client {
	c := connect(t, connection)
	c.subscribe()
	return c
}

func (c *client) subscribe() {
	c.sendFrames(c.iopub, [][]byte{{1}})
	c.expect(c.iopub, "", `iopub_welcome {"subscription":""}`)
}

func connect(t *testing.T, connection kernel.Connection) *client {
	k, err := kernel.Listen(connection, parrot{}, kernel.Info{Implementation: "parrot"})
	fixture.NoError(t, err)
	c := &client{T: t, kernel: k, ended: make(chan struct{})}
	go func() {
		defer close(c.ended)
		k.Serve(t.Context())
	}()
	t.Cleanup(func() { <-c.ended })
	c.session, err = wire.NewSession("", connection.Key)
	fixture.NoError(t, err)
	open := func(port int, kind zmq4.SocketType) *zmq4.Conn {
		network, address := "tcp", net.JoinHostPort(connection.IP, strconv.Itoa(port))
		if connection.Transport == "ipc" {
			network, address = "unix", fmt.Sprint(connection.IP, "-", port)
		}
		conn, err := net.Dial(network, address)
		fixture.NoError(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		fixture.NoError(t, conn.SetDeadline(time.Now().Add(5*time.Minute))) // after which a test has hung
		socket, err := zmq4.Open(conn, null.Security(), kind, zmq4.SocketIdentity("client"), false, nil)
		fixture.NoError(t, err)
		return socket
	}
	c.shell = open(connection.ShellPort, zmq4.Dealer)
	c.control = open(connection.ControlPort, zmq4.Dealer)
	c.stdin = open(connection.StdinPort, zmq4.Dealer)
	c.iopub, c.heartbeat = open(connection.IOPubPort, zmq4.Sub), open(connection.HeartbeatPort, zmq4.Req)
	return c
}

func (c *client) sendFrames(socket *zmq4.Conn, frames [][]byte) {
	c.Helper()
	fixture.NoError(c, socket.SendMsg(zmq4.NewMsgFrom(frames...)))
}

func (c *client) send(socket *zmq4.Conn, msgType string, content object) (id string) {
	c.Helper()
	frames, id := c.session.Encode(nil, msgType, nil, content)
	c.sendFrames(socket, frames)
	return id
}

func (c *client) execute(code string) (id string) {
	c.Helper()
	return c.send(c.shell, "execute_request", object{"code": code, "allow_stdin": true})
}

func (c *client) receive(socket *zmq4.Conn) *wire.Message {
	c.Helper()
	msg, err := socket.RecvMsg()
	fixture.NoError(c, err)
	message, err := c.session.Decode(msg.Frames)
	fixture.NoError(c, err)
	return message
}

// expect reads a message for each pattern: a type, and some fields of its content.
func (c *client) expect(socket *zmq4.Conn, parent string, patterns ...string) {
	c.Helper()
	for _, pattern := range patterns {
		msgType, fields, _ := strings.Cut(pattern, " ")
		message := c.receive(socket)
		var got, want map[string]json.RawMessage
		fixture.NoError(c, json.Unmarshal(message.Content, &got))
		fixture.NoError(c, json.Unmarshal([]byte(fields), &want))
		ok := message.Type == msgType && message.ParentID == parent
		for name := range want {
			ok = ok && string(got[name]) == string(want[name])
		}
		if !ok {
			c.Fatalf("got %s %s for %q\nwant %s for %q", message.Type, message.Content, message.ParentID, pattern, parent)
		}
	}
}

const (
	busy = `status {"execution_state":"busy"}`
	idle = `status {"execution_state":"idle"}`
)
