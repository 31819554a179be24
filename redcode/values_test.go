package redcode_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/corebook/corebook/redcode"
	"github.com/google/go-cmp/cmp"
)

func TestValues(t *testing.T) {
	w := assemble(t, redcode.Source{Text: dwarf + "far EQU (step*2)\nhere EQU loop+1", Values: map[string]int{"step": -5}})
	if got := w.Code[0].Format(8000); got != "ADD.AB #-5, $3" {
		t.Errorf("got %s", got)
	}
	want := []redcode.Constant{
		{Name: "step", Text: "-5", Value: -5, Numeric: true},
		{Name: "far", Text: "(step*2)", Value: -10, Numeric: true},
		{Name: "here", Text: "loop+1"},
	}
	if diff := cmp.Diff(want, w.Constants()); diff != "" {
		t.Error(diff)
	}
	if !strings.Contains(w.Text(), "\nstep EQU -5 ; cells\n") {
		t.Errorf("the value is not in the text:\n%s", w.Text())
	}
	for name, want := range map[string]string{
		"stpe": "did you mean `step`?", "loop": "it has step", "CORESIZE": "no EQU named",
	} {
		got := refusal(redcode.Source{Text: dwarf, Values: map[string]int{name: 1}}).Error()
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestWithChangesOnlyTheNumber(t *testing.T) {
	for source, want := range map[string]string{
		"n EQU #4\nADD n, 3":              "ADD.AB #7, $3",
		"JMP 0, n\nn EQU < -4":            "JMP.B $0, <7",
		"n EQU #(2+3)\nADD n*2, 3":        "ADD.AB #14, $3",
		"n EQU 2+3\nDAT n, 1+n":           "DAT.F $7, $8",
		"n EQU CORESIZE/2\nJMP n":         "JMP.B $7, $0",
		";redcode-86\nn EQU #4\nMOV n @1": "MOV #7, @1",
	} {
		w := assemble(t, redcode.Source{Text: source})
		changed, err := w.With(map[string]int{"n": 7})
		if _, listed := w.Values()["n"]; err != nil || !listed || changed.Code[0].Format(8000) != want {
			t.Fatalf("%q: listed %v, got %s, want %s", source, listed, outcome(changed, err), want)
		}
		if saved := assemble(t, redcode.Source{Text: changed.Saved()}); saved.Code[0] != changed.Code[0] {
			t.Errorf("%q is saved as %q", source, changed.Saved())
		}
	}
}

func TestWithRefusesWhatIsNoPlainConstant(t *testing.T) {
	for source, want := range map[string]string{
		"n EQU 2+3\nDAT 0, 10*n":              "write `(2+3)`",
		"n EQU 9/2\nm EQU 2*n\nDAT m":         "write `(9/2)`",
		"n EQU (ptr+2093)\nptr JMP n":         "an address",
		"n EQU far\nfar EQU ptr\nptr JMP n":   "an address",
		";redcode-86\nn EQU *+2\nJMP n":       "an address",
		"n EQU CURLINE+1\nJMP n":              "not a number",
		"n EQU (x=x+1)\nDAT n, n":             "not a number",
		"n EQU #1, <2\nMOV n":                 "not a number",
		"n EQU JMP 0\nn":                      "not a number",
		"m EQU #4\nn EQU m\nADD n, 1":         "not a number",
		"n EQU SPL 1\nEQU SPL 1\nn\nMOV 0, 1": "not an EQU of one line",
	} {
		w := assemble(t, redcode.Source{Text: source})
		_, err := w.With(map[string]int{"n": 7})
		if _, listed := w.Values()["n"]; listed || err == nil || !strings.Contains(err.Error(), "`n` is not") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q: listed %v, got %v, want %q", source, listed, err, want)
		}
	}
}

func TestItsOwnValuesKeepAWarriorTheSame(t *testing.T) {
	check := func(t *testing.T, warriors []*redcode.Warrior) {
		for _, w := range warriors {
			same, err := w.With(w.Values())
			if err != nil || !reflect.DeepEqual(same.Program, w.Program) {
				t.Fatalf("%s: With gives %s", w.Source.File, outcome(same, err))
			}
			// A search sets the values in the source, and saves the best.
			source := w.Source
			source.Values = w.Values()
			same, err = redcode.Inspect(source, w.Environment)
			if err == nil {
				same, err = redcode.Inspect(redcode.Source{Text: same.Saved(), Dialect: w.Dialect}, w.Environment)
			}
			if err != nil || !reflect.DeepEqual(same.Program, w.Program) {
				t.Errorf("%s: its values give %s", w.Source.File, outcome(same, err))
			}
		}
	}
	t.Run("classics", func(t *testing.T) { check(t, classicWarriors()) })
	t.Run("archive", func(t *testing.T) { check(t, archiveWarriors(t)) })

	half := assemble(t, redcode.Source{Text: "far EQU CORESIZE/2\nJMP far"})
	if same, err := half.With(half.Values()); err != nil || same.Text() != half.Text() {
		t.Errorf("the constant no longer follows the rules: %s", outcome(same, err))
	}
}
