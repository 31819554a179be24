package game

import (
	"errors"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A Diagnostic is a redcode.Diagnostic as scripts see it.
type Diagnostic struct {
	Line, Column int
	Message      string
}

// Diagnostics returns the problems in a source that err is about, if it is.
func Diagnostics(err error) []Diagnostic {
	problems, _ := errors.AsType[redcode.Diagnostics](err)
	list := make([]Diagnostic, len(problems))
	for i, problem := range problems {
		list[i] = Diagnostic{problem.Line, problem.Column, problem.Message}
	}
	return list
}

func (s *Session) showWarnings(w *redcode.Warrior) {
	for _, warning := range warningsUnderAnyRules(w) {
		s.warn("Warning: " + warning.Summary())
	}
}

// warningsUnderAnyRules returns the warnings that no choice of rules would remove.
func warningsUnderAnyRules(w *redcode.Warrior) redcode.Diagnostics {
	return slices.DeleteFunc(slices.Clone(w.Warnings), func(d redcode.Diagnostic) bool { return d.Misfit })
}
