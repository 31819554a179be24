package script

import (
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
)

func TestAWrongAnswerFailsOnlyAGradedCell(t *testing.T) {
	for _, graded := range []bool{false, true} {
		h := New(Options{Graded: graded})
		var stdout, stderr strings.Builder
		out := &display.Terminal{Out: &stdout, Err: &stderr}
		for check, solved := range map[string]bool{
			"true": true, "assert(1)": true, "[1].length": true,
			"false": false, "assert(0)": false, "[].length": false, "'a'.match(/b/)": false, "NaN": false, "missing": false,
		} {
			_, err := h.Execute(t.Context(), "var e = exercise('One', () => "+check+"); var after = 1", out)
			if failed := err != nil; failed != (graded && !solved) {
				t.Errorf("graded is %v, and %s ends with %v", graded, check, err)
			}
			if got := run(t, h, "e.solved && after === 1"); (got == "true") != solved {
				t.Errorf("%s is solved: %s", check, got)
			}
		}
		_, err := h.Execute(t.Context(), `assemble("DAT 0, 0\nMOV 0, 1")`, out)
		if err != nil || (stdout.Len() > 0) != graded || (stderr.Len() > 0) == graded {
			t.Errorf("graded is %v, and a warning gives %q, %q and %v", graded, &stdout, &stderr, err)
		}
		if _, err := h.Execute(t.Context(), "assert(Promise.resolve(false))", out); err == nil {
			t.Error("a promise passed for a true condition")
		}
	}
}
