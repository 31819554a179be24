package output

import (
	"errors"
	"strings"

	"github.com/corebook/corebook/display"
)

// AsksForHelp reports whether a cell is "name?" or "?name", whose value is a
// page for the front end to show and not a result.
func AsksForHelp(code string) bool {
	words := strings.Fields(code)
	return len(words) == 1 && !strings.Contains(code, "//") && strings.Trim(words[0], "?") != words[0]
}

// ToError returns any failure with a traceback, which is all that front ends show.
func ToError(err error) display.Error {
	e := display.Error{Name: "Error", Message: err.Error()}
	if known, ok := errors.AsType[*display.Error](err); ok {
		e = *known
	}
	if len(e.Traceback) == 0 {
		e.Traceback = strings.Split(e.Error(), "\n")
	}
	return e
}
