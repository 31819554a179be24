package script

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/corebook/corebook/script/internal/js/syntax"
)

// failures remembers the cells that ended in an error. Their variables keep the
// values of an earlier run, which an exercise must not take for the answer.
type failures struct {
	variables map[string]bool // that a failed cell was to set, and that no cell has set since
	latest    bool            // the latest cell that could be an answer failed
}

// attempt notes a cell that is to set those variables. It counts as failed until succeeded is called.
func (f *failures) attempt(variables ...string) (succeeded func()) {
	f.latest = true
	for _, name := range variables {
		f.variables[name] = true
	}
	return func() { f.forget(variables) }
}

func (f *failures) forget(variables []string) {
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

// attemptJavaScript is attempt for a cell of JavaScript. A cell with a check is
// no answer to the next check, though it may hold the answer to its own.
func (h *Host) attemptJavaScript(code string) (succeeded func()) {
	var variables []string
	for _, match := range setsName().FindAllStringSubmatch(strings.TrimSpace(code), -1) {
		if name := match[1] + match[2]; syntax.IsName(name) && !slices.Contains(h.session.reserved, name) {
			variables = append(variables, name)
		}
	}
	if !callsCheck().MatchString(code) {
		return h.session.failures.attempt(variables...)
	}
	if len(variables) > 0 {
		h.session.failures.forget(variables)
	}
	return func() {}
}

func (s *session) RestsOnFailure(check func()) (rests bool) {
	stale := maps.Clone(s.failures.variables)
	// A cell that has just failed may have been meant for any variable. But under
	// a grader, one failed answer must not cost the marks of another.
	if s.failures.latest && !s.graded && !s.inScript {
		for _, name := range s.Globals() {
			if !slices.Contains(s.reserved, name) {
				stale[name] = true
			}
		}
	}
	for name := range stale {
		defer cell.Watch(s.Runtime, name, func() { rests = true })()
	}
	check()
	return rests
}
