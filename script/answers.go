package script

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/corebook/corebook/script/internal/bindings/helpers"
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

func (f *failures) none() bool { return !f.latest && len(f.variables) == 0 }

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
	if !f.none() && callsCheck().MatchString(code) {
		if variables := variablesSetBy(code); len(variables) > 0 {
			f.succeed(variables...)
		}
	}
	err := errors.New("the cell panicked") // unless run returns
	defer func() { f.note(code, err) }()
	err = run()
	return err
}

// note records how a cell of JavaScript ended.
func (f *failures) note(code string, err error) {
	if err == nil && f.none() {
		return // To read a small cell takes longer than to run it.
	}
	switch isCheck, variables := callsCheck().MatchString(code), variablesSetBy(code); {
	case !isCheck && err == nil:
		f.succeed(variables...)
	case !isCheck:
		f.fail(variables...)
	case err != nil && !isFailedAssertion(err):
		f.markStale(variables)
	}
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
	return ok && fmt.Sprint(object.Get("name")) == helpers.AssertionError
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
