package kernel

import (
	"context"
	"errors"
	"time"
)

// A front end's stdin socket may connect a moment after its shell socket.
const (
	stdinPatience = 2 * time.Second
	stdinRetry    = 10 * time.Millisecond
)

// ask gets a line from the front end that sent r.
func (k *Kernel) ask(ctx context.Context, r *request, prompt string, password bool) (string, error) {
	for len(k.answers) > 0 {
		<-k.answers // to a question that was interrupted
	}
	frames, id := k.session.Encode(r.Route, "input_request", r.Header, object{"prompt": prompt, "password": password})
	for start := time.Now(); ; time.Sleep(stdinRetry) {
		connected := k.stdin.Send(r.identity, frames)
		if connected {
			return k.awaitAnswer(ctx, r, id)
		}
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if time.Since(start) > stdinPatience {
			return "", errors.New("the front end is not connected to the kernel's stdin channel")
		}
	}
}

// awaitAnswer returns the reply to the question with an id, which r's cell has asked.
func (k *Kernel) awaitAnswer(ctx context.Context, r *request, id string) (string, error) {
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case answer := <-k.answers:
			// jupyter_client names no parent in its answers; JupyterLab does.
			current := answer.ParentID == "" || answer.ParentID == id || answer.ParentID == r.ID
			if answer.Type != "input_reply" || answer.identity != r.identity || !current {
				continue
			}
			var content struct{ Value string }
			err := answer.decode(&content)
			return content.Value, err
		}
	}
}
