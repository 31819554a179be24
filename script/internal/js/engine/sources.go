package engine

import (
	"maps"
	"strconv"
	"strings"
	"weak"

	"github.com/dop251/goja/file"
)

// sources finds the text behind a stack frame. It holds each weakly: a cell is
// forgotten along with the last function that it defined.
type sources struct {
	files   map[string]weak.Pointer[file.File]
	sweepAt int
}

func (s *sources) add(source *file.File) {
	if s.files == nil {
		s.files = map[string]weak.Pointer[file.File]{}
	}
	if len(s.files) >= s.sweepAt {
		maps.DeleteFunc(s.files, func(_ string, f weak.Pointer[file.File]) bool { return f.Value() == nil })
		s.sweepAt = 2*len(s.files) + 100
	}
	s.files[source.Name()] = weak.Make(source)
}

func (s *sources) text(name string) (string, bool) {
	source := s.files[name].Value()
	if source == nil {
		return "", false
	}
	return source.Source(), true
}

const cellPrefix = "<cell "

func cellName(n int) string { return cellPrefix + strconv.Itoa(n) + ">" }

// label names a source in a report. Cells go unnumbered, so that a stored error
// does not depend on how many were run before it.
func (e *Engine) label(name string) string {
	switch {
	case name == cellName(e.cells):
		return "this cell"
	case strings.HasPrefix(name, cellPrefix):
		return "an earlier cell"
	}
	return name
}
