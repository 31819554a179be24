//go:build !js

package kernel

import (
	"context"
	"sync"
	"time"

	"github.com/corebook/corebook/kernel/internal/transport"
	"github.com/corebook/corebook/kernel/internal/wire"
)

const lastCellTime = time.Second // for a running cell to end at shutdown

// A Server is a Kernel on ZeroMQ sockets.
type Server struct {
	*Kernel
	listeners listeners
}

// Listen opens the connection's sockets. The kernel answers once it is served.
func Listen(connection Connection, interpreter Interpreter, info Info) (*Server, error) {
	session, err := wire.NewSession(connection.SignatureScheme, connection.Key)
	if err != nil {
		return nil, err
	}
	listeners, err := connection.listen()
	if err != nil {
		return nil, err
	}
	return &Server{newKernel(session, interpreter, info), listeners}, nil
}

// Serve answers until a front end asks for a shutdown, ctx is done, or the
// Jupyter that started this process is gone. Then it closes the sockets.
func (k *Server) Serve(ctx context.Context) {
	ctx, k.stop = context.WithCancel(ctx)
	defer k.stop()
	go watchParent(ctx, k.stop)

	iopub := transport.NewPublisher(k.listeners.iopub, k.welcome)
	stdin := transport.NewRouter(k.listeners.stdin, k.verified(k.takeAnswer))
	k.iopub, k.stdin = iopub, stdin
	beforeFirstCell := sync.OnceFunc(func() { awaitSubscriber(ctx, iopub) })
	shell := transport.NewRouter(k.listeners.shell, k.verified(func(r *request) {
		if r.Type == "execute_request" {
			beforeFirstCell()
		}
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
		k.serveShell(ctx)
	}()
	<-ctx.Done()
	select {
	case <-idle:
	case <-time.After(lastCellTime):
	}

	var closing sync.WaitGroup
	for _, closeSocket := range []func(){iopub.Close, stdin.Close, shell.Close, control.Close, heartbeat.Close} {
		closing.Go(closeSocket)
	}
	closing.Wait()
}

// awaitSubscriber holds the first cell back until someone listens on IOPub. That socket
// can connect a few tenths of a second after the shell's, and a front end that
// does not wait for it, such as jupyter console, would miss the cell's output and end.
func awaitSubscriber(ctx context.Context, iopub *transport.Publisher) {
	const patience = 2 * time.Second // a client need not listen at all
	select {
	case <-iopub.Subscribed():
	case <-time.After(patience):
	case <-ctx.Done():
	}
}

// verified passes on only what is well formed, signed and new.
func (k *Server) verified(accept func(*request)) func(*transport.Router, string, [][]byte) {
	return func(router *transport.Router, identity string, frames [][]byte) {
		message, err := k.session.Decode(frames)
		if err != nil {
			k.log.Printf("dropped a message: %v", err)
			return
		}
		accept(&request{Message: message, router: router, identity: identity})
	}
}

func (k *Server) welcome(topic []byte) [][]byte {
	frames, _ := k.session.Encode([][]byte{topic}, "iopub_welcome", nil, object{"subscription": string(topic)})
	return frames
}
