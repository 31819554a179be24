package engine

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

// maxFrames keeps the report of a deep stack on one screen.
const maxFrames = 12

// A place is one frame of the user's own code.
type place struct {
	function, source string
	line, column     int // from 1; the column counts bytes
	text             string
}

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

// advise improves on one of goja's messages, if it can.
func (e *Engine) advise(name, message string, at place) string {
	if word, ok := strings.CutSuffix(message, " is not defined"); ok && name == "ReferenceError" {
		others := slices.DeleteFunc(e.Globals(), func(s string) bool { return s == word })
		if nearest, ok := suggest.Nearest(word, others); ok {
			return message + ". Did you mean " + nearest + "?"
		}
	}
	if strings.HasPrefix(message, "match timeout after") { // and then the whole text that was searched
		return fmt.Sprintf("A regular expression searched for more than %v. "+
			"Is there a repetition inside a repetition, as in (a+)+?", guard.MaxSearch)
	}
	before, after := at.split()
	callee := syntax.Scan(before)
	if name == "TypeError" && isNotCallable(message) && callee.Word != "" && strings.HasPrefix(after, "(") {
		if hint, ok := e.NotCallable(callee); ok {
			return callee.Word + " is not a function" + hint
		}
	}
	return message
}

// isNotCallable knows goja's messages that name the value that was called, and not the expression.
func isNotCallable(message string) bool {
	starts := []string{"Not a function", "Object has no member", "Value is not an object", "Value is not callable"}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(message, start) })
}

// Globals lists the names in scope at the top level, the newest first.
func (e *Engine) Globals() []string {
	names := slices.Concat(e.Runtime.GlobalObject().GetOwnPropertyNames(), e.declared)
	slices.Reverse(names) // of two equally near a misspelt name, the newer is the likelier
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "<") })
}

// places keeps the frames whose text we have: no native ones, and none of eval's.
func (e *Engine) places(stack []goja.StackFrame) []place {
	var places []place
	for _, frame := range stack {
		position := frame.Position()
		text, ok := e.sources.text(position.Filename)
		if !ok {
			continue
		}
		p := place{function: frame.FuncName(), source: e.label(position.Filename)}
		p.line, p.column = position.Line, position.Column
		if p.function == "<anonymous>" {
			if p.line == 1 && p.column == 1 && len(places) > 0 && !strings.HasPrefix(position.Filename, cellPrefix) {
				continue // the function that gives a script its local variables
			}
			p.function = ""
		}
		if last := len(places) - 1; last >= 0 && places[last].source == p.source && places[last].line == p.line {
			p.text = places[last].text
		} else {
			p.text = lineOf(text, p.line)
		}
		places = append(places, p)
	}
	return places
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		number--
		if number == 0 {
			return strings.TrimRight(line, "\r\n")
		}
	}
	return ""
}

func (e *Engine) syntaxError(fault *cell.SyntaxError, name, code string) error {
	at := place{source: e.label(name), line: fault.Line, column: fault.Column, text: lineOf(code, fault.Line)}
	message := fault.Message
	if words := strings.Fields(at.text); len(words) > 0 && (words[0] == "import" || words[0] == "export") {
		message += `. There is no import or export: use require("./file.js") and module.exports`
	}
	if number := groupedNumberAt(at); number != "" {
		message += ". Write " + number + " in digits alone: " + strings.Join(strings.FieldsFunc(number, isNoDigit), "")
	}
	return newError("SyntaxError", message, []place{at})
}

// groupedNumberAt finds a number such as 4,000 or 4 000 at a place, or just before it.
func groupedNumberAt(at place) string {
	grouped := regexp.MustCompile(`\b\d{1,3}([,.'\pZ]\d{3})+\b`)
	for _, span := range grouped.FindAllStringIndex(at.text, -1) {
		number := at.text[span[0]:span[1]]
		_, err := strconv.ParseFloat(number, 64) // 1.250 is a number as it stands
		if err != nil && span[0] < at.column && at.column <= span[1]+1 {
			return number
		}
	}
	return ""
}

func isNoDigit(r rune) bool { return !unicode.IsDigit(r) }

// Failure is the report of an error that has no place in JavaScript.
func Failure(name, message string) *display.Error { return newError(name, message, nil) }

func newError(name, message string, places []place) *display.Error {
	lines := strings.Split(strings.TrimSuffix(name+": "+message, ": "), "\n")
	if len(places) > 0 {
		if len(lines) > 1 {
			lines = append(lines, "")
		}
		lines = append(lines, places[0].excerpt()...)
	}
	for shown := 0; len(places) > 0; shown++ {
		if shown == maxFrames {
			lines = append(lines, "    … and "+text.Plural(len(places), "more call"))
			break
		}
		repeats := 1
		for repeats < len(places) && places[repeats].String() == places[0].String() {
			repeats++
		}
		line := "    at " + places[0].String()
		if repeats > 1 && places[0].function != "" {
			line += ", " + text.Count(repeats) + " times"
		}
		lines = append(lines, line)
		places = places[repeats:]
	}
	return &display.Error{Name: name, Message: message, Traceback: lines}
}

// split returns the line's text before the place and from it on.
func (p place) split() (before, after string) {
	offset := min(max(p.column-1, 0), len(p.text))
	return p.text[:offset], p.text[offset:]
}

func (p place) String() string {
	before, _ := p.split()
	where := fmt.Sprintf("%s:%d:%d", p.source, p.line, len([]rune(before))+1)
	if strings.HasSuffix(p.source, " cell") {
		where = fmt.Sprintf("line %d of %s", p.line, p.source)
	}
	if p.function == "" {
		return where
	}
	return p.function + " (" + where + ")"
}

// excerpt is the place's line, and a caret under it.
func (p place) excerpt() []string {
	const reach = 70 // of a long line, to each side
	before, after := p.split()
	if strings.HasPrefix(after, "(") { // goja points at a call's bracket, and people at its name
		p.column -= len(syntax.Scan(before).Word)
		before, after = p.split()
	}
	if runes := []rune(before); len(runes) > reach {
		before = "…" + string(runes[len(runes)-reach:])
	}
	if runes := []rune(after); len(runes) > reach {
		after = string(runes[:reach]) + "…"
	}
	margin := fmt.Sprintf("%4d | ", p.line)
	indent := display.Width(strings.Map(blankControl, before))
	return []string{
		margin + strings.Map(blankControl, before+after),
		strings.Repeat(" ", len(margin)-2) + "| " + strings.Repeat(" ", indent) + "^",
	}
}

func blankControl(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
