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

// An object is the content of an outgoing message.
type object = map[string]any

// handle answers a request between a busy and an idle status.
func (k *Kernel) handle(r *request, answer func(*request) error) {
	k.publish(r, "status", object{"execution_state": "busy"})
	if err := guard(func() error { return answer(r) }); err != nil {
		k.log.Printf("%s: %v", r.Type, err)
		if strings.HasSuffix(r.Type, "_request") {
			k.reply(r, failure(err))
		}
	}
	k.publish(r, "status", object{"execution_state": "idle"})
	if r.Type == "shutdown_request" {
		k.stop() // only now, so that the last idle is queued before the sockets close
	}
}

// onControl answers what cannot wait for a cell.
func (k *Kernel) onControl(r *request) error {
	switch r.Type {
	case "kernel_info_request":
		k.reply(r, struct {
			Status   string   `json:"status"`
			Protocol string   `json:"protocol_version"`
			Debugger bool     `json:"debugger"`
			Features []string `json:"supported_features"`
			Info
		}{"ok", wire.Version, false, []string{}, k.info})
	case "interrupt_request":
		k.Interrupt()
		k.reply(r, object{"status": "ok"})
	case "shutdown_request":
		var content struct{ Restart bool }
		if err := r.decode(&content); err != nil {
			return err
		}
		reply := object{"status": "ok", "restart": content.Restart}
		k.reply(r, reply)
		k.publish(r, "shutdown_reply", reply)
	default:
		return fmt.Errorf("this kernel does not take %s on this channel", r.Type)
	}
	return nil
}

func (k *Kernel) onShell(ctx context.Context, r *request) error {
	switch r.Type {
	case "execute_request":
		return k.execute(ctx, r)
	case "complete_request":
		return k.complete(r)
	case "inspect_request":
		return k.inspect(r)
	case "is_complete_request":
		return k.isComplete(r)
	case "history_request":
		var query historyQuery
		if err := r.decode(&query); err != nil {
			return err
		}
		k.reply(r, object{"status": "ok", "history": k.history.find(query)})
	case "comm_info_request":
		k.reply(r, object{"status": "ok", "comms": object{}})
	case "comm_open": // there are no targets, which the protocol says by closing
		var content struct {
			ID string `json:"comm_id"`
		}
		if err := r.decode(&content); err != nil {
			return err
		}
		k.publish(r, "comm_close", object{"comm_id": content.ID, "data": object{}})
	case "comm_msg", "comm_close":
	default:
		return k.onControl(r)
	}
	return nil
}

func (r *request) decode(content any) error {
	if err := json.Unmarshal(r.Content, content); err != nil {
		return fmt.Errorf("malformed content: %w", err)
	}
	return nil
}

func (k *Kernel) reply(r *request, content any) {
	frames, _ := k.session.Encode(r.Route, strings.TrimSuffix(r.Type, "_request")+"_reply", r.Header, content)
	r.router.Send(r.identity, frames)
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
func guard(work func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	return work()
}
