package engine

import (
	"context"
	"errors"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/dop251/goja"
)

// report turns whatever ended a job into what the user should see.
func (e *Engine) report(err error) error {
	if interrupted, ok := errors.AsType[*goja.InterruptedError](err); ok {
		return stopped(interrupted.Unwrap(), e.places(interrupted.Stack()))
	}
	thrown, wasThrown := errors.AsType[*goja.Exception](err)
	overflow, overflowed := errors.AsType[*goja.StackOverflowError](err)
	shown, isReport := errors.AsType[*display.Error](err)
	switch {
	case e.ctx.Err() != nil && wasThrown:
		return stopped(context.Cause(e.ctx), e.places(thrown.Stack()))
	case e.ctx.Err() != nil:
		return stopped(context.Cause(e.ctx), nil)
	case overflowed:
		return newError("RangeError", guard.StackOverflow, e.places(overflow.Stack()))
	case wasThrown:
		return e.describe(thrown)
	case isReport:
		return shown
	}
	return explained{Failure("Error", err.Error()), err}
}

// An explained error is a report, and also the Go error behind it.
type explained struct {
	report *display.Error
	reason error
}

func (e explained) Error() string   { return e.report.Error() }
func (e explained) Unwrap() []error { return []error{e.report, e.reason} }

func stopped(reason error, places []place) error {
	switch {
	case errors.As(reason, new(outOfMemory)):
		return newError("RangeError", reason.Error(), places)
	case errors.Is(reason, context.Canceled), errors.Is(reason, context.DeadlineExceeded):
		return newError("Interrupted", "stopped before it finished", places)
	}
	return explained{newError("Interrupted", reason.Error(), places), reason}
}

func (e *Engine) describe(thrown *goja.Exception) *display.Error {
	places := e.places(thrown.Stack())
	object, ok := thrown.Value().(*goja.Object)
	if !ok || object.ClassName() != "Error" {
		return newError("Uncaught", e.Printer.Value(thrown.Value()), places)
	}
	name, message := e.Printer.ErrorParts(object)
	if len(places) > 0 {
		message = e.advise(name, message, places[0])
	}
	if cause := object.Get("cause"); cause != nil {
		message += "\nCaused by " + e.Printer.Value(cause)
	}
	return newError(name, message, places)
}

func (e *Engine) syntaxError(fault *cell.SyntaxError, name, code string) error {
	at := place{source: e.label(name), line: fault.Line, column: fault.Column, text: lineOf(code, fault.Line)}
	return newError("SyntaxError", adviseOnSyntax(fault.Message, at), []place{at})
}

// Failure is the report of an error that has no place in JavaScript.
func Failure(name, message string) *display.Error { return newError(name, message, nil) }
