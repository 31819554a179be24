package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/corebook/corebook/kernel/internal/wire"
)

// A request is a verified message and the way back to its sender.
type request struct {
	*wire.Message
	router   router
	identity string
	aborted  bool // it waited behind a cell that failed
}

// handle answers a request between a busy and an idle status.
func (k *Kernel) handle(r *request, answer func(*request) (reply any, err error)) {
	k.publish(r, "status", object{"execution_state": "busy"})
	reply, err := guard(func() (any, error) { return answer(r) })
	if err != nil {
		k.log.Printf("%s: %v", r.Type, err)
		reply = failure(err)
	}
	if subject, ok := strings.CutSuffix(r.Type, "_request"); ok {
		frames, _ := k.session.Encode(r.Route, subject+"_reply", r.Header, reply)
		r.router.Send(r.identity, frames)
	}
	k.publish(r, "status", object{"execution_state": "idle"})
	if r.Type == "shutdown_request" {
		k.stop() // only now, so that the last idle is queued before the sockets close
	}
}

// onControl answers what cannot wait for a cell.
func (k *Kernel) onControl(r *request) (reply any, err error) {
	switch r.Type {
	case "kernel_info_request":
		return struct {
			Status   string   `json:"status"`
			Protocol string   `json:"protocol_version"`
			Debugger bool     `json:"debugger"`
			Features []string `json:"supported_features"`
			Info
		}{"ok", wire.Version, false, []string{}, k.info}, nil
	case "interrupt_request":
		k.Interrupt()
		return object{"status": "ok"}, nil
	case "shutdown_request":
		return withContent(r, func(content struct{ Restart bool }) object {
			reply := object{"status": "ok", "restart": content.Restart}
			k.publish(r, "shutdown_reply", reply)
			return reply
		})
	}
	return nil, fmt.Errorf("this kernel does not take %s on this channel", r.Type)
}

func (k *Kernel) onShell(ctx context.Context, r *request) (reply any, err error) {
	switch r.Type {
	case "execute_request":
		return k.execute(ctx, r)
	case "complete_request":
		return withContent(r, k.complete)
	case "inspect_request":
		return withContent(r, k.inspect)
	case "is_complete_request":
		return withContent(r, k.isComplete)
	case "history_request":
		return withContent(r, func(q historyQuery) object { return object{"status": "ok", "history": k.history.find(q)} })
	case "comm_info_request":
		return object{"status": "ok", "comms": object{}}, nil
	case "comm_open": // There are no targets, which the protocol says by closing.
		var content struct {
			ID string `json:"comm_id"`
		}
		if err := r.decode(&content); err != nil {
			return nil, err
		}
		k.publish(r, "comm_close", object{"comm_id": content.ID, "data": object{}})
		return nil, nil
	case "comm_msg", "comm_close":
		return nil, nil
	}
	return k.onControl(r)
}

// withContent answers a request from its content alone.
func withContent[T any](r *request, answer func(T) object) (object, error) {
	var content T
	if err := r.decode(&content); err != nil {
		return nil, err
	}
	return answer(content), nil
}

func (r *request) decode(content any) error {
	if err := json.Unmarshal(r.Content, content); err != nil {
		return fmt.Errorf("malformed content: %w", err)
	}
	return nil
}

func (k *Kernel) publish(r *request, msgType string, content object) {
	k.iopub.Publish(k.broadcast(r, msgType, content))
}

// broadcast returns the frames of a message for the IOPub channel.
func (k *Kernel) broadcast(r *request, msgType string, content object) [][]byte {
	frames, _ := k.session.Encode([][]byte{[]byte(msgType)}, msgType, r.Header, content)
	return frames
}

// guard turns a panic into an error, so that a fault costs one request and not
// the user's variables.
func guard[T any](work func() (T, error)) (result T, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	return work()
}
