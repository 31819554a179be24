package script

import (
	"io"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
)

// lastVerdict runs cells, failing or not, and returns the last one's text or error.
func lastVerdict(t *testing.T, options Options, cells ...string) (verdict string) {
	h := New(options)
	for _, code := range cells {
		bundle, err := h.Execute(t.Context(), code, &display.Terminal{Out: io.Discard, Err: io.Discard})
		if err != nil {
			verdict = err.Error()
		} else if bundle != nil {
			verdict = bundle.Text
		}
	}
	return verdict
}

func TestAnExerciseKnowsWhatBecameOfItsAnswer(t *testing.T) {
	const (
		number, checkNumber = "const n = 7", `exercise("N", () => n === 7)`
		imp, checkImp       = "%%redcode imp\nMOV 0, 1", `exercise("Imp", () => imp.length === 1)`
		brokenImp           = "%%redcode imp\nMOVE 0, 1"
		solved, failed      = "Solved.", "ended in an error"
	)
	for name, c := range map[string]struct {
		graded bool
		cells  []string
		want   string
	}{
		"a syntax error":        {cells: []string{number, "const n = 7 7", checkNumber}, want: failed},
		"a late error":          {cells: []string{"const n = 7\nnull.x", checkNumber}, want: failed},
		"a misspelt keyword":    {cells: []string{number, "cosnt n = 7", checkNumber, checkNumber}, want: failed},
		"a misspelt magic":      {cells: []string{imp, "%%redcod imp\nMOV 0, 1", checkImp}, want: failed},
		"other cells between":   {cells: []string{imp, brokenImp, "MOV?", number, checkImp}, want: failed},
		"another answer":        {cells: []string{imp, brokenImp, number, checkNumber}, want: solved},
		"mended":                {cells: []string{imp, brokenImp, checkImp, imp, checkImp}, want: solved},
		"in the check's cell":   {cells: []string{"const n = 7 7", number + "\n" + checkNumber}, want: solved},
		"a check by itself":     {cells: []string{number, "null.x", `exercise("Sum", () => 1 + 1 === 2)`}, want: solved},
		"a failed test":         {cells: []string{number, "assert(false)", checkNumber}, want: solved},
		"an error by a test":    {cells: []string{number, "const n = fooo(); assert(n)", checkNumber}, want: failed},
		"a test that declares":  {cells: []string{number + "; assert(n > 7)", checkNumber}, want: solved},
		"a test that breaks":    {cells: []string{number, "const m = null.x; assert(m)", checkNumber}, want: solved},
		"a check in a function": {cells: []string{number, "const check = () => " + checkNumber, "check()"}, want: solved},
		"a value that cannot be shown": {
			cells: []string{number + "; ({get [Symbol.toStringTag]() { throw 1 }})", checkNumber}, want: failed,
		},
		"the old value stays":  {cells: []string{number, "const n = ?", "0", checkNumber, "n * 6"}, want: "42"},
		"and stays a constant": {cells: []string{number, "const n = ?", "0", checkNumber, "n++"}, want: "constant"},
		"nothing is declared":  {cells: []string{"const n = ?", "0", checkNumber, "n"}, want: "not defined"},
		"nothing was run":      {cells: []string{checkImp}, want: "Run the cells above"},
		"a blank that throws":  {cells: []string{`exercise("F", () => assert.throws(() => f(-1)))`}, want: "f is not"},
		"graded, and blank": {
			graded: true, cells: []string{imp, "%%redcode\n", `exercise("W", () => warrior.length)`}, want: failed,
		},
		"graded, and another": {graded: true, cells: []string{number, brokenImp, checkNumber}, want: solved},
	} {
		if got := lastVerdict(t, Options{Graded: c.graded}, c.cells...); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %q, but got %s", name, c.want, got)
		}
	}
}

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
