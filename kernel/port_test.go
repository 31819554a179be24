package kernel_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel"
)

// A page is the front end of a Port.
type page struct {
	*testing.T
	port     *kernel.Port
	received chan []byte
	sent     int
}

func newPage(t *testing.T) *page {
	p := &page{T: t, received: make(chan []byte, 10_000)}
	p.port = kernel.OpenPort(t.Context(), parrot{}, kernel.Info{}, func(message []byte) { p.received <- message })
	return p
}

func (p *page) send(channel, msgType string, content object) {
	p.sent++
	message, err := json.Marshal(object{
		"channel": channel, "header": object{"msg_id": strconv.Itoa(p.sent), "msg_type": msgType},
		"parent_header": object{}, "metadata": object{}, "content": content,
	})
	fixture.NoError(p, err)
	fixture.NoError(p, p.port.Receive(message))
}

// next returns the content of the next message of a type, which must come on the given channel.
func (p *page) next(channel, msgType string) object {
	p.Helper()
	for {
		var message struct {
			Channel         string
			Header, Content object
		}
		fixture.NoError(p, json.Unmarshal(<-p.received, &message))
		if message.Header["msg_type"] != msgType {
			continue
		}
		if message.Channel != channel {
			p.Errorf("%s came on %s", msgType, message.Channel)
		}
		return message.Content
	}
}

func TestPortAsksAndIsInterrupted(t *testing.T) {
	p := newPage(t)
	p.send("shell", "execute_request", object{"code": "ask Name?", "allow_stdin": true})
	p.next("stdin", "input_request")
	p.send("stdin", "input_reply", object{"value": "Gnom"})
	if got := fmt.Sprint(p.next("iopub", "execute_result")["data"]); got != "map[text/plain:Gnom]" {
		t.Errorf("the answer came back as %s", got)
	}

	p.send("shell", "execute_request", object{"code": "wait"})
	p.next("iopub", "stream")
	const waiting = 1000 // more than the kernel's own queue holds
	for i := range waiting {
		p.send("shell", "is_complete_request", object{"code": strconv.Itoa(i)})
	}
	p.send("control", "interrupt_request", object{})
	if reply := p.next("shell", "execute_reply"); reply["ename"] != "Interrupted" {
		t.Errorf("the cell ended with %v", reply)
	}
	for i := range waiting {
		if reply := p.next("shell", "is_complete_reply"); reply["status"] != strconv.Itoa(i) {
			t.Fatalf("reply %d is %v", i, reply)
		}
	}
	if err := p.port.Receive([]byte(`{"channel": "shell"}`)); err == nil {
		t.Error("a message with no header was taken")
	}
}
