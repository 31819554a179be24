package script

import (
	"context"
	"errors"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/bindings/helpers"
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A session is the Host as its bindings see it: it implements api.Host.
type session struct {
	*engine.Engine
	binder   *api.Binder
	out      *cellOutput // of the running cell
	failures failures
	graded   bool
	inScript bool
}

// do runs a job in the session's engine, with out as the output for as long as do waits for it.
func do[T any](ctx context.Context, s *session, out display.Output, job func() (T, error)) (T, error) {
	current := &cellOutput{out: out}
	defer current.close()
	result := make(chan T, 1) // A job that was stopped may go on after Do has returned.
	err := s.Do(ctx, func() error {
		s.out = current
		value, err := job()
		if err == nil && current.unsolved != nil {
			return current.unsolved
		}
		result <- value
		return err
	})
	select {
	case value := <-result:
		return value, err
	default:
		var none T
		return none, err
	}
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
		s.out.unsolved = engine.Failure(helpers.AssertionError, verdict)
	}
}

// isBuiltIn reports whether a name is one of the API, or still means what it does in JavaScript.
// Object.keys lists the globals that cells define, but none of the language's own.
func (s *session) isBuiltIn(name string) bool {
	key := s.Runtime.ToValue(name)
	ofAPI := s.Reflection.Descriptor(s.binder.Builtins, key)
	global := s.Reflection.Descriptor(s.Runtime.GlobalObject(), key)
	return global.Enumerable == goja.FLAG_FALSE || !ofAPI.Empty()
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
