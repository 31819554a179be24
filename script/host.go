// Package script is Corebook's interpreter. A [Host] runs cells of JavaScript or
// Redcode, and whole scripts, with the Core War API in scope.
//
// Under internal, js is the language machinery, which knows nothing of Core War;
// bindings declares the API, a package to a subject; and editor is completion and help.
package script

import (
	"context"
	"io"
	"path/filepath"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/experiments"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/bindings/helpers"
	"github.com/corebook/corebook/script/internal/bindings/output"
	"github.com/corebook/corebook/script/internal/bindings/process"
	"github.com/corebook/corebook/script/internal/bindings/tables"
	"github.com/corebook/corebook/script/internal/bindings/watching"
	"github.com/corebook/corebook/script/internal/editor"
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/corebook/corebook/script/internal/js/standard"
	"github.com/dop251/goja"
)

// Options say what surrounds a Host. The zero Options will do.
type Options struct {
	Args    []string     // what scripts see as args
	Dir     string       // where relative paths start; "" is the process's working folder
	Scratch string       // if set, takes all that is saved, so that no file of the user's changes
	Stdin   io.Reader    // what readFile(0) reads; nil is nothing
	Runner  arena.Runner // plays the rounds; nil is this machine's cores
	MaxHeap uint64       // bytes in use at which a cell is stopped; 0 is 1 GB, or half of GOMEMLIMIT
	Graded  bool         // a cell with an unsolved exercise fails at its end, and warnings go to stdout
}

// A Host is one session: its variables last from cell to cell. Call its methods
// one at a time.
type Host struct {
	session *session
	modules *engine.Modules
	editor  *editor.Editor
}

// New returns a Host that has run nothing yet.
func New(options Options) *Host {
	e := engine.New()
	if options.MaxHeap > 0 {
		e.MaxHeap = options.MaxHeap
	}
	standard.Install(e.Runtime)
	s := &session{Engine: e, out: &cellOutput{}, graded: options.Graded}
	s.failures.variables = map[string]bool{}
	folder, play := files.Folder{Dir: options.Dir, Scratch: options.Scratch}, game.NewSession(s.Warn)
	e.Runtime.SetRandSource(play.Random)
	h := &Host{
		session: s,
		modules: e.NewModules(folder.Path, folder.ReadText),
		editor:  &editor.Editor{Engine: e, Folder: folder},
	}

	// This is the whole API, in the order of the reference page. After changing it,
	// run `go test ./script -run Generated -update`.
	table := api.NewTable(slices.Concat(
		[]api.Section{play.Section(folder)},
		watching.Sections(play),
		experiments.Sections(play, options.Runner, folder),
		[]api.Section{
			tables.Section(), output.Display(), helpers.Section(play, h.editor.Help),
			folder.Section(options.Stdin, h.modules), process.Section(options.Args), output.Console(),
		},
	)...)
	s.binder = table.Bind(s, e.Runtime, e.Printer)
	h.editor.Binder = s.binder
	e.Printer.Custom = func(object *goja.Object) (text, class string) { return api.Brief(object), api.ClassName(object) }
	e.NotCallable = h.editor.NotCallable
	return h
}

// An Exit is the error of a script that ended itself with that exit code.
type Exit = process.Exit

// Execute runs a cell and returns its value, or nil if it has none to show.
// Cancelling ctx stops it, and keeps the variables. A failure is a *display.Error.
func (h *Host) Execute(ctx context.Context, code string, out display.Output) (*display.Bundle, error) {
	return do(ctx, h.session, out, func() (*display.Bundle, error) {
		switch cell := classify(code); cell.language {
		case redcodeCell:
			return h.runRedcode(cell)
		case helpCell:
			return h.editor.HelpOn(cell.text)
		case unknownCell:
			h.session.failures.fail()
			return nil, cell.unknownMagic()
		default:
			return h.runJavaScript(cell)
		}
	})
}

// RunScript runs a whole file of JavaScript, as Execute does a cell. The name is
// its path, which errors show and require starts from. If the script sets an
// exit code, the error is an Exit.
func (h *Host) RunScript(ctx context.Context, name, source string, out display.Output) (*display.Bundle, error) {
	return do(ctx, h.session, out, func() (*display.Bundle, error) {
		h.session.inScript = true
		defer func() { h.session.inScript = false }()
		bundle, err := h.shown(h.session.RunScript(filepath.ToSlash(name), source, h.modules.Main(name)...))
		if code := process.ExitCode(h.session.binder); err == nil && code != 0 {
			return bundle, code
		}
		return bundle, err
	})
}
