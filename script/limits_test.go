package script

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/dop251/goja"
)

// keepingHost returns a Host with a variable, for survives to look for.
func keepingHost(t *testing.T, options Options) *Host {
	h := New(options)
	run(t, h, "const kept = 42")
	return h
}

// survives checks that a session still has its variables, and can still await.
func survives(t *testing.T, h *Host) {
	t.Helper()
	if got := run(t, h, "await Promise.resolve(kept).then(n => [n].join())"); got != "'42'" {
		t.Errorf("afterwards, kept is %s", got)
	}
}

// endsOnlyTheCell checks that a cell fails with an error of that name, whose message has the words.
func endsOnlyTheCell(t *testing.T, h *Host, code, name, words string) {
	t.Helper()
	if failure := fails(t, h, code); failure.Name != name || !strings.Contains(failure.Message, words) {
		t.Errorf("%s: got %v", code, failure)
	}
	survives(t, h)
}

func TestWhatWouldKillTheProcessIsRefused(t *testing.T) {
	const deep = "let deep = []; for (let i = 0; i < 5000; i++) deep = [deep]; "
	const doubled = `let s = "x".repeat(40); for (let i = 0; i < 40; i++) { const same = s; s += same }; `
	h := keepingHost(t, Options{Dir: t.TempDir()})
	for code, want := range map[string]string{
		`(function f() { f() })()`:                "call stack",
		`"x".repeat(1e12)`:                        "string length",
		`"x".padStart(1e12)`:                      "string length",
		`"x".padEnd(2 ** 31, "ab")`:               "string length",
		`let t = "x"; for (;;) t += t`:            "string length",
		`let t = "x"; for (;;) t = t + "," + t`:   "string length",
		`const o = {t: "x"}; for (;;) o.t += o.t`: "string length",
		`(function grow(t) { grow(t + t) })("x")`: "string length",
		"let t = 'x'.repeat(1e8); t = `${t}${t}`": "string length",
		doubled + `console.log(s)`:                "string length",
		doubled + `save("s.txt", s)`:              "string length",
		`Array(1e9).fill(0)`:                      "array length",
		`Array(1e9).join()`:                       "array length",
		`[...Array(1e9)]`:                         "array length",
		`[...Array(1e9).keys()]`:                  "array length",
		`Array.from({length: 1e9})`:               "array length",
		`Math.max(...Array(1e9))`:                 "array length",
		`range(1e10)`:                             "array length",
		`new Float64Array(1e11)`:                  "typed array length",
		`new ArrayBuffer(1e12)`:                   "typed array length",
		deep + `structuredClone(deep)`:            "nested",
		`("a".repeat(50) + "cb").split(/(a+)+b/)`: "regular expression",
	} {
		endsOnlyTheCell(t, h, code, "RangeError", want)
	}
	run(t, h, doubled)
	h.Complete("s.", 2)
	if got := run(t, h, "s"); !strings.HasPrefix(got, "<a string of") {
		t.Errorf("a string too long to make shows as %.40s", got)
	}
}

// goja takes a second or two to unwind each of these, so there is one of each kind.
func TestRecursionThroughNativeCodeEndsTheCell(t *testing.T) {
	h := keepingHost(t, Options{Dir: t.TempDir()})
	for _, code := range []string{
		`({get x() { return this.x }}).x`,
		`class A { constructor() { new A } }; new A`,
		`"" + {toString() { return "" + this }}`,
		`await (async function f() { await f() })()`,
		`[...(function* f() { yield* f() })()]`,
		`(function f() { [1].forEach(f) })()`,
	} {
		endsOnlyTheCell(t, h, code, "RangeError", "call stack")
	}
}

func TestWhatIsWithinTheLimitsRuns(t *testing.T) {
	h := newHost(t)
	for code, want := range map[string]string{
		`[...(function* f(n) { yield* n ? f(n - 1) : [7] })(1000)]`:                         "[ 7 ]",
		`Math.max(-1, ...range(1e6), ...new Set([2]))`:                                      "999999",
		`new Uint8Array(...[2]).length + new Int32Array([1, 2]).length`:                     "4",
		`try { Uint8Array(2) } catch (e) { e.name }`:                                        "'TypeError'",
		`(function f(n) { return n && f(n - 1) + 1 })(9000)`:                                "9000",
		`await (async function f(n) { return n && await f(n - 1) + 1 })(1000)`:              "1000",
		`({get strict() { "use strict"; return (function () { return !this })() }}).strict`: "true",
	} {
		if got := run(t, h, code); got != want {
			t.Errorf("%s: got %s", code, got)
		}
	}
}

func TestAGrowingHeapEndsTheCell(t *testing.T) {
	for _, element := range []string{"{n: all.length}", "0"} {
		runtime.GC() // the limit is on the heap of the whole process
		h := keepingHost(t, Options{MaxHeap: 64 << 20})
		endsOnlyTheCell(t, h, "const all = []; for (;;) all.push("+element+")", "RangeError", "Out of memory")
		// Neither what that cell left nor mere garbage may stop another.
		run(t, h, `for (let i = 0; i < 300; i++) "x".repeat(1e3).repeat(1e3)`)
	}
}

func TestAGiantConstantIsNotWorkedOutBeforeItsCellRuns(t *testing.T) {
	for _, code := range []string{"2n ** 10n ** 8n", "1n << 10n ** 8n"} {
		var err error
		used := fixture.Allocated(func() { _, err = cell.Compile(cell.Cell, "", code) })
		if err != nil || used > 5e6 {
			t.Errorf("%s: compiling took %d bytes: %v", code, used, err)
		}
	}
}

func TestAPanicOfTheHostEndsOnlyTheCell(t *testing.T) {
	h := keepingHost(t, Options{Dir: t.TempDir()})
	h.define("faulty", h.session.Runtime.ToValue(func(call goja.FunctionCall) goja.Value { return call.Arguments[9] }))
	for _, code := range []string{
		"faulty()", "try { [1].map(faulty) } catch {}", "await 0; faulty()", "setTimeout(faulty)",
	} {
		endsOnlyTheCell(t, h, code, "InternalError", "a fault in Corebook")
	}
}

func TestMemoryIsFlatOverManyCells(t *testing.T) {
	h := newHost(t)
	cells, padding := 0, strings.Repeat("-", 500)
	heapAfter := func(n int) int {
		for range n {
			cells++
			x := strconv.Itoa(cells % 999)
			run(t, h, "const x = ["+x+"]; function f() { return x }; class K {}; await f() //"+padding)
		}
		return fixture.LiveHeap()
	}
	before := heapAfter(1000)
	// To keep the text of each cell alone would take 5 MB.
	if after := heapAfter(10_000); after > before+1<<20 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
	runtime.KeepAlive(h)
}
