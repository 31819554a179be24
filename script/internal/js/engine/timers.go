package engine

import (
	"container/heap"
	"math"
	"slices"
	"time"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// Timers belong to the cell that set them, which ends when the last has fired:
// otherwise their output would land in whichever cell ran next.
//
// They are ordered on a clock that moves only from one timer to the next, so
// their order does not depend on how fast the machine is.
type timers struct {
	queue     timerQueue
	live      map[int64]bool
	lastID    int64
	now       time.Duration
	scheduled int // how many so far, to order timers that are due together
}

type timer struct {
	id        int64
	due       time.Duration // on the timers' clock
	order     int
	notBefore time.Time // on the real clock
	delay     time.Duration
	repeats   bool
	fire      func() error
}

func (e *Engine) installTimers() {
	start := func(name string, hasDelay, repeats bool) {
		e.builtin(name, func(call goja.FunctionCall) goja.Value {
			t := &timer{repeats: repeats}
			rest := call.Arguments[min(1, len(call.Arguments)):]
			if hasDelay {
				if ms := call.Argument(1).ToFloat(); ms > 0 {
					t.delay = time.Duration(min(ms, math.MaxInt32) * float64(time.Millisecond))
				}
				rest = rest[min(1, len(rest)):]
			}
			t.fire = e.callback(name, call.Argument(0), slices.Clone(rest))
			e.timers.lastID++
			t.id = e.timers.lastID
			e.timers.schedule(t)
			return e.Runtime.ToValue(t.id)
		})
	}
	start("setTimeout", true, false)
	start("setInterval", true, true)
	start("setImmediate", false, false)
	for _, name := range []string{"clearTimeout", "clearInterval", "clearImmediate"} {
		e.builtin(name, func(call goja.FunctionCall) goja.Value {
			delete(e.timers.live, call.Argument(0).ToInteger())
			return goja.Undefined()
		})
	}
	e.builtin("queueMicrotask", func(call goja.FunctionCall) goja.Value {
		e.callback("queueMicrotask", call.Argument(0), nil) // throws if it is no function
		promise, resolve, _ := e.Runtime.NewPromise()
		native.Must(native.Call(e.Runtime.ToValue(promise), "then", call.Argument(0)))
		if err := resolve(goja.Undefined()); err != nil {
			panic(err)
		}
		return goja.Undefined()
	})
}

func (e *Engine) builtin(name string, function native.Func) {
	native.Define(e.Runtime, e.Runtime.GlobalObject(), name, function)
}

func (e *Engine) callback(caller string, v goja.Value, arguments []goja.Value) func() error {
	function, ok := goja.AssertFunction(v)
	if !ok {
		panic(e.Runtime.NewTypeError("%s needs a function as its first argument", caller))
	}
	return func() error {
		_, err := function(goja.Undefined(), arguments...)
		return err
	}
}

func (ts *timers) schedule(t *timer) {
	if t.repeats {
		t.delay = max(t.delay, time.Millisecond) // or the clock would stand still
	}
	if ts.live == nil {
		ts.live = map[int64]bool{}
	}
	ts.scheduled++
	t.order = ts.scheduled
	t.due = ts.now + max(t.delay, time.Microsecond)
	t.notBefore = time.Now().Add(t.delay)
	ts.live[t.id] = true
	heap.Push(&ts.queue, t)
}

// runTimers fires timers until none is left, one throws, or a promise is rejected unhandled.
func (e *Engine) runTimers() error {
	for {
		if promise := e.rejected.first(); promise != nil {
			_, thrown := e.rethrow(nil, promise.Result())
			return thrown
		}
		if len(e.timers.queue) == 0 {
			return nil
		}
		next := heap.Pop(&e.timers.queue).(*timer)
		if !e.timers.live[next.id] {
			continue
		}
		if wait := time.Until(next.notBefore); wait > 0 {
			select {
			case <-time.After(wait):
			case <-e.ctx.Done():
			}
		}
		if err := e.ctx.Err(); err != nil {
			return err
		}
		e.timers.now = next.due
		if next.repeats {
			e.timers.schedule(next)
		} else {
			delete(e.timers.live, next.id)
		}
		if err := next.fire(); err != nil {
			return err
		}
	}
}

// A timerQueue is a heap.Interface with the next timer first.
type timerQueue []*timer

func (q timerQueue) Len() int      { return len(q) }
func (q timerQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *timerQueue) Push(t any)   { *q = append(*q, t.(*timer)) }

func (q timerQueue) Less(i, j int) bool {
	return q[i].due < q[j].due || q[i].due == q[j].due && q[i].order < q[j].order
}

func (q *timerQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
