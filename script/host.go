// Package script is Corebook's interpreter. A [Host] runs cells of JavaScript or
// Redcode, and whole scripts, with the Core War API in scope.
//
// The files named api_*.go each declare a part of that API, in the one table that
// also feeds help, completion, the reference page and corebook.d.ts. The packages
// under internal hold the language machinery and know nothing of Core War, except
// report, which lays out results and knows nothing of JavaScript.
package script

import (
	"context"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strconv"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/corebook/corebook/script/internal/js/standard"
	"github.com/dop251/goja"
)

// Options say what surrounds a Host. The zero Options will do.
type Options struct {
	Args    []string     // what scripts see as args
	Dir     string       // where relative paths start; "" is the process's working folder
	Stdin   io.Reader    // what readFile(0) reads; nil is nothing
	Runner  arena.Runner // plays the rounds; nil is this machine's cores
	MaxHeap uint64       // bytes in use at which a cell is stopped; 0 is 1 GB, or half of GOMEMLIMIT
}

// A Host is one session: its variables last from cell to cell. Call its methods
// one at a time.
type Host struct {
	options  Options
	engine   *engine.Engine
	modules  *engine.Modules
	table    *api.Table
	binder   *api.Binder
	builtins *goja.Object // the API's globals, whatever cells declare
	reserved []string     // every global that was there before the first cell

	runner     arena.Runner
	random     rand.PCG
	assemblies assemblies
	out        *cellOutput // of the running cell

	// The options that many functions share.
	rulesOption *api.Param[mars.Config]
	seedOption  *api.Param[int]
}

// New returns a Host that has run nothing yet.
func New(options Options) *Host {
	h := &Host{options: options, engine: engine.New(), runner: options.Runner, out: &cellOutput{}}
	if h.runner == nil {
		h.runner = arena.Local{}
	}
	if options.MaxHeap > 0 {
		h.engine.MaxHeap = options.MaxHeap
	}
	runtime := h.engine.Runtime
	standard.Install(runtime)
	h.restartRandom(0)
	runtime.SetRandSource(h.randomFraction)
	h.modules = h.engine.NewModules(h.path, h.readText)
	h.rulesOption, h.seedOption = newRulesOption(), newSeedOption()

	h.table = h.newTable()
	h.binder, h.builtins = h.table.Bind(runtime)
	h.binder.Cell = func() (context.Context, display.Output) { return h.engine.Context(), h.out }
	h.binder.Annotate = h.annotate
	h.engine.Printer.Custom = func(object *goja.Object) (text, class string) { return api.Brief(object), api.ClassName(object) }
	h.engine.NotCallable = h.notCallable
	h.reserved = h.engine.Globals()
	return h
}

// An Exit is the error of a script that ended itself with that exit code.
type Exit int

func (code Exit) Error() string { return "exit with code " + strconv.Itoa(int(code)) }

// Execute runs a cell and returns its value, or nil if it has none to show.
// Cancelling ctx stops it, and keeps the variables. A failure is a *display.Error.
func (h *Host) Execute(ctx context.Context, code string, out display.Output) (*display.Bundle, error) {
	return h.do(ctx, out, func() (*display.Bundle, error) {
		switch cell := classify(code); cell.language {
		case redcodeCell:
			return h.runRedcode(cell)
		case helpCell:
			return h.helpOn(cell.text)
		case unknownCell:
			return nil, cell.unknownMagic()
		default:
			return h.shown(h.engine.RunCell(cell.text))
		}
	})
}

// RunScript runs a whole file of JavaScript, as Execute does a cell. The name is
// its path, which errors show and require starts from. If the script sets an
// exit code, the error is an Exit.
func (h *Host) RunScript(ctx context.Context, name, source string, out display.Output) (*display.Bundle, error) {
	return h.do(ctx, out, func() (*display.Bundle, error) {
		bundle, err := h.shown(h.engine.RunScript(filepath.ToSlash(name), source, h.modules.Main(name)...))
		if code := h.exitCode(); err == nil && code != 0 {
			return bundle, code
		}
		return bundle, err
	})
}

// do runs a job in the engine, with out as the output for as long as do waits for it.
func (h *Host) do(ctx context.Context, out display.Output, job func() (*display.Bundle, error)) (*display.Bundle, error) {
	output := &cellOutput{out: out}
	defer output.close()
	result := make(chan *display.Bundle, 1)
	err := h.engine.Do(ctx, func() error {
		h.out = output
		bundle, err := job()
		result <- bundle
		return err
	})
	select {
	case bundle := <-result:
		return bundle, err
	default:
		return nil, err
	}
}

// shown returns what a cell with this value shows.
func (h *Host) shown(value goja.Value, err error) (*display.Bundle, error) {
	if err != nil || goja.IsUndefined(value) {
		return nil, err
	}
	bundle, err := h.show(h.binder.NewCall(), value)
	if err != nil {
		return nil, err
	}
	return &bundle, nil
}

// show returns a value's own look, or else Node's.
func (h *Host) show(c *api.Call, value goja.Value) (display.Bundle, error) {
	bundle, err := c.Show(value)
	if bundle == nil {
		return display.Bundle{Text: h.engine.Printer.Value(value)}, err
	}
	return *bundle, err
}

// inspect returns the text that console.log gives for a value that is no string.
func (h *Host) inspect(c *api.Call, value goja.Value) string {
	if text, ok := c.Text(value); ok {
		return text
	}
	return h.engine.Printer.Value(value)
}

// define sets a global variable to a Go value.
func (h *Host) define(name string, value any) { h.engine.Define(name, h.binder.Value(value)) }
