package script

import (
	"errors"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A session is the Host as its bindings see it: it implements api.Host.
type session struct {
	*engine.Engine
	binder   *api.Binder
	out      *cellOutput // of the running cell
	reserved []string    // every global that was there before the first cell
	failures failures
	graded   bool
	inScript bool
}

func (s *session) Output() display.Output { return s.out }

func (s *session) InScript() bool { return s.inScript }

func (s *session) Warn(warning string) {
	stream := display.Stderr
	if s.graded {
		stream = display.Stdout // A grader takes any text on stderr for a wrong answer.
	}
	s.out.warnOnce(stream, warning+"\n")
}

func (s *session) Unsolved(verdict string) {
	if s.graded && s.out.unsolved == nil {
		s.out.unsolved = engine.Failure("AssertionError", verdict)
	}
}

const redcodeErrorName = "RedcodeError"

// A namedError says what JavaScript calls it.
type namedError interface {
	error
	ErrorName() string
}

func (s *session) Annotate(thrown *goja.Object, err error) {
	set := func(name string, value any) { native.PutUnlisted(thrown, name, s.binder.Value(value)) }
	if diagnostics := game.Diagnostics(err); len(diagnostics) > 0 {
		set("name", redcodeErrorName)
		set("diagnostics", diagnostics)
	} else if named, ok := errors.AsType[namedError](err); ok {
		set("name", named.ErrorName())
	} else if file, ok := errors.AsType[*files.FileError](err); ok && file.Code() != "" {
		set("code", file.Code())
		set("path", file.Path)
	}
}
