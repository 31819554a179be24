package script

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

// failures remembers the cells that ended in an error. Their variables keep the
// values of an earlier run, which an exercise must not take for the answer.
type failures struct {
	variables map[string]bool // that a failed cell was to set, and that no cell has set since
	latest    bool            // the latest cell that could be an answer failed
}

// fail notes the failure of a cell that was to set those variables.
func (f *failures) fail(variables ...string) {
	f.latest = true
	f.markStale(variables)
}

func (f *failures) markStale(variables []string) {
	for _, name := range variables {
		f.variables[name] = true
	}
}

// succeed notes a cell that has set those variables.
func (f *failures) succeed(variables ...string) {
	f.latest = false
	for _, name := range variables {
		delete(f.variables, name)
	}
}

// These patterns read the text, because a cell that fails may not parse.
var (
	callsCheck = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(exercise|assert)[.(]`) })
	setsName   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?:(?:const|let|var|class|(?:async )?function) +([\pL\d_$]+)|([\pL\d_$]+) *=[^=>])`)
	})
)

// attempt runs a cell of JavaScript, and notes whether it fails.
//
// A cell with a check is no answer to the next check, but it may hold the answer to its own.
// So its variables are good while it runs, and still after a failed assertion, which is a verdict.
func (f *failures) attempt(code string, run func() error) error {
	anyFailed := f.latest || len(f.variables) > 0
	if anyFailed && callsCheck().MatchString(code) && len(variablesSetBy(code)) > 0 {
		f.succeed(variablesSetBy(code)...)
	}
	err := errors.New("the cell panicked") // unless run returns
	defer func() {
		switch {
		case err == nil && anyFailed && !callsCheck().MatchString(code):
			f.succeed(variablesSetBy(code)...)
		case err == nil:
		case !callsCheck().MatchString(code):
			f.fail(variablesSetBy(code)...)
		case !isFailedAssertion(err):
			f.markStale(variablesSetBy(code))
		}
	}()
	err = run()
	return err
}

func variablesSetBy(code string) (variables []string) {
	for _, match := range setsName().FindAllStringSubmatch(strings.TrimSpace(code), -1) {
		if name := match[1] + match[2]; syntax.IsName(name) {
			variables = append(variables, name)
		}
	}
	return variables
}

func isFailedAssertion(err error) bool {
	thrown, ok := errors.AsType[*goja.Exception](err)
	if !ok {
		return false
	}
	object, ok := thrown.Value().(*goja.Object)
	return ok && fmt.Sprint(object.Get("name")) == assertionErrorName
}

func (s *session) RestsOnFailure(check func()) (rests bool) {
	stale := maps.Clone(s.failures.variables)
	// A cell that has just failed may have been meant for any variable. But under
	// a grader, one failed answer must not cost the marks of another.
	if s.failures.latest && !s.graded && !s.inScript {
		for _, name := range s.Globals() {
			stale[name] = true
		}
	}
	for name := range stale {
		if !s.isBuiltIn(name) {
			stop := cell.Watch(s.Runtime, name, func() { rests = true })
			defer stop()
		}
	}
	check()
	return rests
}
