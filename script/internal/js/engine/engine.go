// Package engine runs JavaScript for people who make mistakes. It adds to goja
// what a notebook needs: cells, timers, require, Stop, a bound on memory, and
// errors that point at the user's own line. It knows nothing of Core War.
package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/corebook/corebook/internal/preempt"
	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/inspect"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

// maxCalls is about as deep as Node lets functions nest.
const maxCalls = 10_000

// patience is how long Do waits for a stopped job. Only a native call that
// cannot be interrupted, such as a regular expression, takes longer.
const patience = 100 * time.Millisecond

// An Engine is one JavaScript world. Apart from Do, its methods and its Runtime
// may be used only inside a job, or before the first.
type Engine struct {
	Runtime    *goja.Runtime
	Printer    *inspect.Printer
	Reflection native.Reflection
	// MaxHeap is how many bytes the process may hold before a job is stopped.
	MaxHeap uint64
	// NotCallable is asked about a failed call. It says whether the fault is that
	// the callee is no function, and may give advice to add to that.
	NotCallable func(callee syntax.Position) (advice string, ok bool)

	ctx      context.Context // of the running job
	busy     chan struct{}   // is full while a job runs, even one that Do gave up on
	rethrow  goja.Callable   // turns a value into the error of having thrown it
	sources  sources
	cells    int
	declared []string // by the running script, whose names are not globals
	timers   timers
	rejected rejections
}

// New returns an Engine with the standard library of JavaScript, and timers.
func New() *Engine {
	runtime := goja.New()
	runtime.SetMaxCallStackSize(maxCalls)
	runtime.SetParserOptions(parser.WithDisableSourceMaps)
	e := &Engine{
		Runtime: runtime, Reflection: native.Reflect(runtime), MaxHeap: defaultMaxHeap(),
		NotCallable: func(syntax.Position) (string, bool) { return "", false },
		ctx:         context.Background(), busy: make(chan struct{}, 1),
	}
	throw := func(call goja.FunctionCall) goja.Value { panic(call.Argument(0)) }
	e.rethrow, _ = goja.AssertFunction(runtime.ToValue(throw))
	runtime.SetPromiseRejectionTracker(e.rejected.track)
	e.Printer = inspect.New(runtime, e.Poll)
	cell.Prepare(runtime)
	guard.Install(runtime, &e.MaxHeap)
	e.installTimers()
	if preempt.Needed {
		e.installPreemption()
	}
	return e
}

// Context is that of the running job. It ends on Stop, and when memory runs out.
func (e *Engine) Context() context.Context { return e.ctx }

// Poll lets long native work be stopped: it panics if the job has been.
func (e *Engine) Poll() {
	if e.ctx.Err() != nil {
		e.Abort(context.Cause(e.ctx))
	}
}

// Abort ends the running job for a reason, past any catch block. It does not return.
func (e *Engine) Abort(reason error) {
	e.Runtime.Interrupt(reason)
	_, interrupted := e.Runtime.RunString("0") // only the interpreter can make the error
	panic(interrupted)
}

// Do runs a job, which cancelling ctx interrupts. Whatever goes wrong, panics
// included, the Engine lives on. The error is a *display.Error, joined by the
// reason of an Abort.
func (e *Engine) Do(ctx context.Context, job func() error) error {
	select {
	case e.busy <- struct{}{}:
	case <-ctx.Done():
		return stopped(context.Cause(ctx), nil)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	done := make(chan error, 1)
	go func() {
		endWatch := watchMemory(int64(e.MaxHeap), cancel) // it goes on even if Do gives up waiting
		err := e.do(ctx, job)
		endWatch()
		<-e.busy
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return stopped(context.Cause(ctx), nil)
	}
}

func (e *Engine) do(ctx context.Context, job func() error) error {
	e.ctx = preempt.Context(ctx)
	e.Runtime.ClearInterrupt()
	interrupted := make(chan struct{})
	disarm := context.AfterFunc(ctx, func() {
		e.Runtime.Interrupt(context.Cause(ctx))
		close(interrupted)
	})
	err := e.try(job)
	if err != nil {
		err = e.tryReport(err)
	}
	alreadyFired := !disarm()
	if alreadyFired {
		<-interrupted // or it would hit the next job
	}
	e.timers = timers{lastID: e.timers.lastID}
	e.rejected, e.declared = rejections{}, nil
	return err
}

// tryReport allows for a thrown value whose getters fail as it is described.
func (e *Engine) tryReport(failure error) error {
	var report error = Failure("Error", "the cell threw a value that cannot be shown")
	_ = e.try(func() error {
		report = e.report(failure)
		return nil
	})
	return report
}

// try turns all that f can panic with into an error.
func (e *Engine) try(f func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *goja.InterruptedError, *goja.StackOverflowError:
			err = cause.(error)
		default:
			err = Failure("InternalError", fmt.Sprintf("%v. This is a fault in Corebook; your variables are kept.", cause))
		}
	}()
	thrown := e.Runtime.Try(func() { err = f() })
	if thrown != nil {
		return thrown
	}
	return err
}

// RunCell runs a cell, and then its timers, and returns its value.
func (e *Engine) RunCell(code string) (goja.Value, error) {
	e.cells++
	return e.run(cell.Cell, cellName(e.cells), code, nil)
}

// RunScript is RunCell for a whole file, whose declarations stay its own. It has
// the given local variables.
func (e *Engine) RunScript(name, code string, locals ...Local) (goja.Value, error) {
	return e.run(cell.Script, name, code, locals)
}

// A Local is a variable that a script or module starts with.
type Local struct {
	Name  string
	Value goja.Value
}

func (e *Engine) run(kind cell.Kind, name, code string, locals []Local) (goja.Value, error) {
	value, compiled, err := e.call(kind, name, code, locals)
	if err == nil {
		err = e.runTimers()
	}
	if err != nil || !compiled.Async {
		return value, err
	}
	promise := value.Export().(*goja.Promise)
	if promise.State() == goja.PromiseStatePending {
		return nil, errors.New("await is waiting for a promise that nothing is left to resolve")
	}
	return promise.Result(), nil
}

// call compiles a source and runs it up to its first await.
func (e *Engine) call(kind cell.Kind, name, code string, locals []Local) (goja.Value, *cell.Compiled, error) {
	names, values := make([]string, len(locals)), make([]goja.Value, len(locals))
	for i, local := range locals {
		names[i], values[i] = local.Name, local.Value
	}
	compiled, err := cell.Compile(kind, name, code, names...)
	if fault, ok := errors.AsType[*cell.SyntaxError](err); ok {
		err = e.syntaxError(fault, name, code)
	}
	if err != nil {
		return nil, nil, err
	}
	e.sources.add(compiled.File)
	if kind == cell.Script {
		e.declared = compiled.Names
	}
	body, err := e.Runtime.RunProgram(compiled.Program)
	if err != nil {
		return nil, nil, err
	}
	function, _ := goja.AssertFunction(body)
	value, err := function(goja.Undefined(), values...)
	return value, compiled, err
}

// Define declares a global as let does, in place of any const of that name.
func (e *Engine) Define(name string, value goja.Value) { cell.Define(e.Runtime, name, value) }

// Globals lists the names in scope at the top level, the newest first.
func (e *Engine) Globals() []string {
	names := slices.Concat(e.Runtime.GlobalObject().GetOwnPropertyNames(), e.declared)
	slices.Reverse(names) // of two equally near a misspelt name, the newer is the likelier
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "<") })
}
