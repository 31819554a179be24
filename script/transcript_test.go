package script

import (
	"errors"
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the transcripts and generated files")

// Each file testdata/*.txt is one session. A line that starts with "> " begins a
// cell, ". " continues it, and "# " is a comment. Any other is what the cell gave.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no transcripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			matchFile(t, path, transcribe(t, fixture.ReadText(t, path)))
		})
	}
}

func transcribe(t *testing.T, session string) string {
	h, out := newHost(t), &transcript{answers: []string{"Ada", "secret"}}
	var cell []string
	finish := func() {
		if cell == nil {
			return
		}
		bundle, err := h.Execute(t.Context(), strings.Join(cell, "\n"), out)
		if failure, ok := errors.AsType[*display.Error](err); ok {
			out.WriteString(strings.Join(failure.Traceback, "\n") + "\n")
		} else if bundle != nil {
			out.WriteString(bundle.Text + "\n")
		}
		cell = nil
	}
	for line := range strings.Lines(session) {
		code := strings.TrimSuffix(line[min(2, len(line)):], "\n")
		switch {
		case strings.HasPrefix(line, ". "):
			cell = append(cell, code)
		case strings.HasPrefix(line, "> "):
			finish()
			cell = []string{code}
		case strings.HasPrefix(line, "# "):
			finish()
		default:
			continue
		}
		out.WriteString(line)
	}
	finish()
	return out.String()
}

// matchFile checks that a file holds got or, with -update, makes it so.
func matchFile(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		fixture.WriteFile(t, path, got)
	}
	if diff := cmp.Diff(strings.Split(fixture.ReadText(t, path), "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("%s differs (-file +now); if that is right, run the test with -update:\n%s", path, diff)
	}
}
