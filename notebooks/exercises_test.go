package notebooks_test

import (
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/script"
	"github.com/rogpeppe/go-internal/txtar"
)

// An answer is what a student might put in the cell before a check.
type answer struct {
	kind string
	code string
	hint string // words that the verdict must have
}

// The kinds of answer.
const (
	starter  = "starter"
	solution = "solution"
	right    = "right"
	nearMiss = "near miss"
	cheat    = "cheat"
)

var (
	checkPattern    = regexp.MustCompile(`^exercise\("\pL+ (\d+\.\d+)`)
	solutionPattern = regexp.MustCompile("(?ms)\\A## \\pL+ (\\d+\\.\\d+).*?^```(?:js|redcode)\n(.*?)^```")
	answerPattern   = regexp.MustCompile(`^(\d+\.\d+) (right|near miss|cheat)(?:: (.+))?$`)
)

// answersTo returns a lesson's answers by the number of their exercise. A solution
// comes last, so that the rest of the lesson goes on from it.
func answersTo(t *testing.T, lesson string) map[string][]answer {
	t.Helper()
	answers := map[string][]answer{}
	archive, err := txtar.ParseFile(filepath.Join("testdata", strings.TrimSuffix(lesson, ".ipynb")+".txtar"))
	fixture.NoError(t, err)
	for _, file := range archive.Files {
		parts := answerPattern.FindStringSubmatch(file.Name)
		if parts == nil || parts[2] != right && parts[3] == "" {
			t.Fatalf(`%q is not like "1.2 right", "1.2 near miss: HINT" or "1.2 cheat: HINT"`, file.Name)
		}
		answers[parts[1]] = append(answers[parts[1]], answer{kind: parts[2], code: string(file.Data), hint: parts[3]})
	}
	for _, cell := range read(t, solutionsOf(lesson)).Cells {
		if parts := solutionPattern.FindStringSubmatch(string(cell.Source)); parts != nil {
			answers[parts[1]] = append(answers[parts[1]], answer{kind: solution, code: parts[2]})
		}
	}
	return answers
}

func wantEveryKind(t *testing.T, number string, answers []answer) {
	t.Helper()
	for _, kind := range []string{solution, right, nearMiss, cheat} {
		if !slices.ContainsFunc(answers, func(a answer) bool { return a.kind == kind }) {
			t.Errorf("exercise %s has no answer of the kind %q", number, kind)
		}
	}
	seen := map[string]bool{}
	for _, a := range answers {
		words := strings.Join(strings.Fields(a.code), " ")
		if seen[words] {
			t.Errorf("exercise %s has this answer twice:\n%s", number, a.code)
		}
		seen[words] = true
	}
}

// execute runs a cell, and returns the text of its value.
func execute(t *testing.T, host *script.Host, code string) (string, error) {
	value, err := host.Execute(t.Context(), code, &display.Terminal{Out: io.Discard, Err: io.Discard})
	if value == nil {
		return "", err
	}
	return value.Text, err
}

// try runs an answer and its check. A near miss may fail by itself, and its error is then part of the hint.
func (a answer) try(t *testing.T, host *script.Host, check string) {
	t.Helper()
	_, failure := execute(t, host, a.code)
	verdict, err := execute(t, host, check)
	fixture.NoError(t, err)
	mark := "✗"
	if a.kind == right || a.kind == solution {
		mark = "✓"
	}
	// An error's name would mean that the check itself has gone wrong.
	sound := strings.HasPrefix(verdict, mark) && (failure != nil || !strings.Contains(verdict, "Error"))
	if failure != nil {
		verdict = failure.Error() + "\n" + verdict
	}
	if !sound || !strings.Contains(verdict, a.hint) || failure != nil && a.kind == starter {
		t.Errorf("want %s %s for this %s:\n%s\nbut got:\n%s", mark, a.hint, a.kind, a.code, verdict)
	}
}

func isCheck(cell *ipynb.Cell) bool { return strings.HasPrefix(string(cell.Source), "exercise(") }

// One session goes through each lesson, and tries every answer when it comes to a check.
func TestExercisesJudgeAnswers(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson, file string) {
		answers, cells := answersTo(t, lesson), read(t, file).Cells
		host := script.New(script.Options{Dir: filepath.Dir(file)})
		for i, cell := range cells {
			code := string(cell.Source)
			if cell.Type != "code" || !slices.ContainsFunc(cells[i:], isCheck) {
				continue
			}
			if !isCheck(cell) {
				_, err := execute(t, host, code)
				fixture.NoError(t, err)
				continue
			}
			parts := checkPattern.FindStringSubmatch(code)
			if parts == nil {
				t.Fatalf("the title in cell %d has no number", i+1)
			}
			number := parts[1]
			all := append([]answer{{kind: starter, code: string(cells[i-1].Source)}}, answers[number]...)
			wantEveryKind(t, number, all)
			for _, a := range all {
				a.try(t, host, code)
			}
			delete(answers, number)
		}
		for number := range answers {
			t.Errorf("there are answers to %s, but no such exercise", number)
		}
	})
}
