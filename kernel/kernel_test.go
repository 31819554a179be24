package kernel_test

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel"
	"github.com/corebook/corebook/kernel/internal/wire"
)

func TestExecuteOverEachTransport(t *testing.T) {
	for _, connection := range []kernel.Connection{tcp(t), ipc(t)} {
		c := start(t, connection)
		id := c.execute("42")
		c.expect(c.shell, id, `execute_reply {"status":"ok","execution_count":1,"payload":[],"user_expressions":{}}`)
		c.expect(c.iopub, id, busy, `execute_input {"code":"42","execution_count":1}`,
			`execute_result {"data":{"text/plain":"42"},"metadata":{},"execution_count":1}`, idle)
	}
}

func TestKernelInfo(t *testing.T) {
	c := start(t, ipc(t))
	const want = `kernel_info_reply {"status":"ok","protocol_version":"5.4","implementation":"parrot"}`
	c.expect(c.shell, c.send(c.shell, "kernel_info_request", object{}), want)
	c.send(c.control, "kernel_info_request", object{})
	reply := string(c.receive(c.control).Content)
	if !strings.Contains(reply, "parrot") || strings.Contains(reply, "supported_encryption") {
		t.Error(reply)
	}
}

func TestOutputBelongsToItsCell(t *testing.T) {
	c := start(t, ipc(t))
	printing, showing, updating := c.execute("print a"), c.execute("show b"), c.execute("update c")
	c.expect(c.iopub, printing, busy, "execute_input {}", `stream {"name":"stdout","text":"a"}`, idle)
	c.expect(c.iopub, showing, busy, "execute_input {}", `display_data {"data":{"image/png":"cG5n","text/plain":"b"},`+
		`"metadata":{"image/png":{"alt":"a core","width":40},"corebook":{"format":1,"digest":"866119cf2269ca34"}},`+
		`"transient":{"display_id":"id"}}`, idle)
	c.expect(c.iopub, updating, busy, "execute_input {}", `update_display_data {"data":{"text/plain":"c"},"transient":{"display_id":"id"}}`, idle)
}

func TestSilentAndUserExpressions(t *testing.T) {
	c := start(t, ipc(t))
	id := c.send(c.shell, "execute_request",
		object{"code": "print a", "silent": true, "user_expressions": object{"a": "1", "b": "fail x"}})
	c.expect(c.shell, id, `execute_reply {"execution_count":0,"user_expressions":{"a":{"data":{"text/plain":"1"},"metadata":{},"status":"ok"},`+
		`"b":{"ename":"Oops","evalue":"x","status":"error","traceback":["Oops: x"]}}}`)
	c.expect(c.iopub, id, busy, idle)
}

func TestHelpIsAPage(t *testing.T) {
	c := start(t, ipc(t))
	c.expect(c.shell, c.execute("match?"), `execute_reply {"payload":[{"data":{"text/plain":"match?"},"source":"page","start":0}]}`)
	c.expect(c.shell, c.execute("1 // why?"), `execute_reply {"payload":[]}`)
}

func TestStopOnError(t *testing.T) {
	c := start(t, ipc(t))
	waiting, queued, info := c.execute("wait"), c.execute("1"), c.send(c.shell, "comm_info_request", object{})
	c.expect(c.iopub, waiting, busy, "execute_input {}", "stream {}")
	c.kernel.Interrupt()
	c.expect(c.shell, waiting, `execute_reply {"status":"error"}`)
	if reply := c.receive(c.shell); reply.ParentID != queued || string(reply.Content) != `{"status":"aborted"}` {
		t.Errorf("a cell that never ran got %s", reply.Content)
	}
	c.expect(c.shell, info, `comm_info_reply {"status":"ok","comms":{}}`)

	failing, next := c.send(c.shell, "execute_request", object{"code": "fail x", "stop_on_error": false}), c.execute("2")
	c.expect(c.shell, failing, `execute_reply {"status":"error","ename":"Oops","evalue":"x","execution_count":2}`)
	c.expect(c.shell, next, `execute_reply {"status":"ok","execution_count":3}`)
}

func TestAPanicCostsOneCell(t *testing.T) {
	c := start(t, ipc(t))
	c.expect(c.shell, c.execute("panic boom"), `execute_reply {"status":"error","evalue":"internal error: boom"}`)
	c.expect(c.shell, c.execute("1"), `execute_reply {"status":"ok"}`)
}

func TestControlAndHeartbeatAnswerDuringACell(t *testing.T) {
	c := start(t, ipc(t))
	c.kernel.Interrupt() // while idle, which must not stop the next cell
	id := c.execute("wait")
	c.expect(c.iopub, id, busy, "execute_input {}", "stream {}")
	c.sendFrames(c.heartbeat, [][]byte{{}, []byte("ping")})
	if echo, err := c.heartbeat.RecvMsg(); err != nil || len(echo.Frames) != 2 || string(echo.Bytes()) != "ping" {
		t.Errorf("the heartbeat gave %v, %v", echo, err)
	}
	c.expect(c.control, c.send(c.control, "interrupt_request", object{}), `interrupt_reply {"status":"ok"}`)
	c.expect(c.shell, id, `execute_reply {"ename":"Interrupted"}`)
}

func TestInput(t *testing.T) {
	c := start(t, ipc(t))
	id := c.execute("ask name:")
	c.expect(c.stdin, id, `input_request {"prompt":"name:","password":true}`)
	stale, _ := c.session.Encode(nil, "input_reply", []byte(`{"msg_id":"an older question"}`), object{"value": "late"})
	c.sendFrames(c.stdin, stale)
	c.send(c.stdin, "input_reply", object{"value": "Gnom"})
	c.expect(c.iopub, id, busy, "execute_input {}", `execute_result {"data":{"text/plain":"Gnom"}}`)
	c.receive(c.shell)

	id = c.execute("ask again:")
	c.receive(c.stdin)
	c.kernel.Interrupt()
	c.expect(c.shell, id, `execute_reply {"status":"error"}`)
	c.expect(c.shell, c.send(c.shell, "execute_request", object{"code": "ask nobody"}), `execute_reply {"status":"error"}`)
}

func TestCursorsCountCodePoints(t *testing.T) {
	c := start(t, ipc(t))
	at := func(position int) object { return object{"code": "😀ü größe", "cursor_pos": position} }
	c.expect(c.shell, c.send(c.shell, "complete_request", at(6)), `complete_reply {"matches":["grögrö"],"cursor_start":3,"cursor_end":6}`)
	c.expect(c.shell, c.send(c.shell, "complete_request", at(99)), `complete_reply {"cursor_end":8}`)
	c.expect(c.shell, c.send(c.shell, "inspect_request", at(2)), `inspect_reply {"found":true,"data":{"text/plain":"😀ü"}}`)
	c.expect(c.shell, c.send(c.shell, "inspect_request", at(-1)), `inspect_reply {"found":false,"data":{}}`)
	c.expect(c.shell, c.send(c.shell, "is_complete_request", object{"code": "incomplete"}),
		`is_complete_reply {"status":"incomplete","indent":"  "}`)
}

func TestHistory(t *testing.T) {
	c := start(t, ipc(t))
	for _, code := range []string{"a[1]", "print b", "a[1]", "a\n2"} {
		c.execute(code)
		c.receive(c.shell)
	}
	c.expect(c.shell, c.send(c.shell, "execute_request", object{"code": "a3", "store_history": false}),
		`execute_reply {"execution_count":4}`)
	for query, want := range map[string]string{
		`"tail","n":2`: `[[1,3,"a[1]"],[1,4,"a\n2"]]`,
		`"range","session":0,"start":1,"stop":3,"output":true`: `[[1,1,["a[1]","a[1]"]],[1,2,["print b",null]]]`,
		`"range","session":-1`:                                 `[]`,
		`"search","pattern":"a[?]"`:                            `[[1,1,"a[1]"],[1,3,"a[1]"]]`,
		`"search","pattern":"a*","unique":true`:                `[[1,3,"a[1]"],[1,4,"a\n2"]]`,
	} {
		var content object
		fixture.NoError(t, json.Unmarshal([]byte(`{"hist_access_type":`+query+`}`), &content))
		c.expect(c.shell, c.send(c.shell, "history_request", content), `history_reply {"history":`+want+`}`)
	}
}

func TestUnknownCommsAndRequestsAreRefused(t *testing.T) {
	c := start(t, ipc(t))
	c.expect(c.iopub, c.send(c.shell, "comm_open", object{"comm_id": "c1", "target_name": "widgets"}), busy,
		`comm_close {"comm_id":"c1"}`, idle)
	c.expect(c.control, c.send(c.control, "debug_request", object{}), `debug_reply {"status":"error"}`)
	for _, content := range []object{{}, {"code": 5}} {
		c.expect(c.shell, c.send(c.shell, "execute_request", content), `execute_reply {"status":"error"}`)
	}
}

func TestBadMessagesRunNothing(t *testing.T) {
	c := start(t, ipc(t))
	good, id := c.session.Encode(nil, "execute_request", nil, object{"code": "1"})
	c.sendFrames(c.shell, good)
	c.expect(c.shell, id, `execute_reply {"execution_count":1}`)
	c.sendFrames(c.shell, good)
	c.sendFrames(c.shell, good[:3])
	for _, key := range []string{"", "wrong"} {
		stranger, err := wire.NewSession("", key)
		fixture.NoError(t, err)
		frames, _ := stranger.Encode(nil, "execute_request", nil, object{"code": "1"})
		c.sendFrames(c.shell, frames)
		frames, _ = stranger.Encode(nil, "shutdown_request", nil, object{})
		c.sendFrames(c.control, frames)
	}
	c.expect(c.control, c.send(c.control, "kernel_info_request", object{}), "kernel_info_reply {}")
	c.expect(c.shell, c.execute("2"), `execute_reply {"execution_count":2}`)
}

func TestShutdownSendsTheLastIdle(t *testing.T) {
	c := start(t, ipc(t))
	id := c.send(c.control, "shutdown_request", object{"restart": true})
	<-c.ended
	c.expect(c.control, id, `shutdown_reply {"status":"ok","restart":true}`)
	c.expect(c.iopub, id, busy, "shutdown_reply {}", idle)
}

func TestShutdownEndsARunningCell(t *testing.T) {
	c := start(t, ipc(t))
	id := c.execute("wait")
	c.expect(c.iopub, id, busy, "execute_input {}", "stream {}")
	c.send(c.control, "shutdown_request", object{})
	<-c.ended
	c.expect(c.shell, id, `execute_reply {"ename":"Interrupted"}`)
}

func TestEndsWithItsParent(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there Jupyter passes a handle, not a process id")
	}
	parent := exec.Command(os.Args[0], "-test.run=^$")
	fixture.NoError(t, parent.Run())
	t.Setenv("JPY_PARENT_PID", strconv.Itoa(parent.Process.Pid))
	select {
	case <-start(t, ipc(t)).ended:
	case <-time.After(time.Minute):
		t.Error("the kernel outlived its parent")
	}
}

func TestAFloodStaysWithinTheServersLimits(t *testing.T) {
	t.Parallel()
	c := start(t, ipc(t))
	c.execute("flood")
	type sent struct {
		Date time.Time
		size int
	}
	var window []sent
	total, size := 0, 0
	for m := c.receive(c.iopub); m.Type != "execute_result"; m = c.receive(c.iopub) {
		latest := sent{size: 2*len(m.Header) + len(m.Content)} // with the parent's header
		fixture.NoError(t, json.Unmarshal(m.Header, &latest))
		window, size, total = append(window, latest), size+latest.size, total+1
		for ; latest.Date.Sub(window[0].Date) > 3*time.Second; window = window[1:] {
			size -= window[0].size
		}
		if len(window) > 3000 || size > 3_000_000 {
			t.Fatalf("%d messages of %d bytes in three seconds", len(window), size)
		}
	}
	if total < 3400 {
		t.Errorf("only %d messages arrived", total)
	}
}

func TestMemoryIsFlat(t *testing.T) {
	c := start(t, ipc(t))
	heapAfter := func(cells int) int {
		for i := range cells {
			c.execute(fmt.Sprint("print ", i, strings.Repeat(" ", 500)))
			c.receive(c.shell)
			for range 4 {
				_, err := c.iopub.RecvMsg()
				fixture.NoError(t, err)
			}
		}
		return fixture.LiveHeap()
	}
	// Each side remembers a few bytes a message, up to a bound, to refuse replays.
	if before := heapAfter(1000); heapAfter(10_000)-before > 1<<20 {
		t.Error("the heap grew by more than a megabyte")
	}
}

func TestListen(t *testing.T) {
	connection := ipc(t)
	stale, err := net.Listen("unix", connection.IP+"-1")
	fixture.NoError(t, err)
	stale.(*net.UnixListener).SetUnlinkOnClose(false)
	fixture.NoError(t, stale.Close())
	start(t, connection)

	for want, spoil := range map[string]func(*kernel.Connection){
		"not tcp or ipc": func(c *kernel.Connection) { c.Transport = "udp" },
		"hb_port":        func(c *kernel.Connection) { c.HeartbeatPort = 0 },
		"needs an ip":    func(c *kernel.Connection) { c.IP = "" },
		"hmac-sha256":    func(c *kernel.Connection) { c.SignatureScheme = "rot13" },
	} {
		connection := ipc(t)
		spoil(&connection)
		_, err := kernel.Listen(connection, parrot{}, kernel.Info{})
		fixture.WantError(t, err, want)
	}
}

func TestTheFirstCellWaitsForALateSubscriber(t *testing.T) {
	c := connect(t, tcp(t))
	id := c.execute("1")
	time.Sleep(200 * time.Millisecond) // as long as ZeroMQ may take to try a socket again
	c.subscribe()
	c.expect(c.iopub, id, busy, `execute_input {"code":"1"}`)
}
