package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"golang.org/x/net/websocket"
)

// A firefox is one tab of a headless Firefox, driven by WebDriver BiDi.
type firefox struct {
	testing.TB
	socket *websocket.Conn
	tab    string
}

func newFirefox(t testing.TB) *firefox {
	t.Helper()
	const origin = "http://localhost"
	profile := t.TempDir()
	process := exec.Command(tool(t, "firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port=0", "--remote-allow-origins="+origin)
	fixture.NoError(t, process.Start())
	f := &firefox{TB: t}
	t.Cleanup(func() {
		// Asked to close, it ends its child processes, which would go on writing to the profile.
		goodbye := object{"id": 0, "method": "browser.close", "params": object{}}
		if f.socket == nil || websocket.JSON.Send(f.socket, goodbye) != nil {
			_ = process.Process.Kill()
		}
		defer time.AfterFunc(fixture.Patience, func() { _ = process.Process.Kill() }).Stop()
		_ = process.Wait()
	})

	var server struct {
		Port int `json:"ws_port"`
	}
	listens := func() bool {
		text, _ := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json")) // It may not be written yet.
		return json.Unmarshal(text, &server) == nil && server.Port != 0
	}
	fixture.Await(t, "Firefox to start", listens)
	var err error
	f.socket, err = websocket.Dial(fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), "", origin)
	fixture.NoError(t, err)
	f.call("session.new", object{"capabilities": object{}})
	f.tab = f.call("browsingContext.create", object{"type": "tab"}).Context
	return f
}

// A firefoxResult has those fields of each command's result that the tests need.
type firefoxResult struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails *struct{ Text string }
}

func (f *firefox) call(method string, params object) firefoxResult {
	f.Helper()
	fixture.NoError(f, f.socket.SetDeadline(time.Now().Add(fixture.Patience)))
	fixture.NoError(f, websocket.JSON.Send(f.socket, object{"id": 1, "method": method, "params": params}))
	var reply struct {
		Message string
		Result  firefoxResult
	}
	fixture.NoError(f, websocket.JSON.Receive(f.socket, &reply))
	if reply.Message != "" || reply.Result.ExceptionDetails != nil {
		f.Fatalf("%s %v: %s %v", method, params, reply.Message, reply.Result.ExceptionDetails)
	}
	return reply.Result
}

func (f *firefox) open(address string) {
	f.Helper()
	f.call("browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"})
}

// text returns the value of a JavaScript expression in the page, awaited, which must be a string.
func (f *firefox) text(expression string) string {
	f.Helper()
	params := object{"expression": expression, "awaitPromise": true, "target": object{"context": f.tab}}
	return f.call("script.evaluate", params).Result.Value
}

func (f *firefox) press(keys string) {
	f.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)})
		actions = append(actions, object{"type": "keyUp", "value": string(key)})
	}
	keyboard := object{"type": "key", "id": "keyboard", "actions": actions}
	f.call("input.performActions", object{"context": f.tab, "actions": []object{keyboard}})
}
