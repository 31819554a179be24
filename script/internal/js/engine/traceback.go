package engine

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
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

// newError writes a report: the message, the line at fault, and the calls that led there.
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
	before, after := p.split()
	if strings.HasPrefix(after, "(") { // goja points at a call's bracket, and people at its name
		p.column -= len(syntax.Scan(before).Word)
		before, after = p.split()
	}
	before, after = text.Around(before, after)
	margin := fmt.Sprintf("%4d | ", p.line)
	indent := display.Width(text.Printable(before))
	return []string{
		margin + text.Printable(before+after),
		strings.Repeat(" ", len(margin)-2) + "| " + strings.Repeat(" ", indent) + "^",
	}
}
