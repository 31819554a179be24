package e2e

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/google/go-cmp/cmp"
)

// The tests of the assignment. Their marks are powers of two, so a total says which of them passed.
var assignmentTests = []struct {
	marks  int
	source string
}{
	{1, `exercise("Survive", () => assert(match(runner, classics.imp, {rounds: 2}).ties > 0, "Run."))`},
	{2, `assert.equal(runner.code, ["MOV.I $0, $1"])`},
	{4, `exercise("Double", () => double(4) === 8)` + "\n" + `display.clear(); exercise("A later one", () => true)`},
	{8, "// BEGIN HIDDEN TESTS\nassert.equal(double(21), 42)\n// END HIDDEN TESTS"},
	{16, `assert(assemble("DAT 0, 0\nMOV 0, 1").warnings.length > 0 && double(1) === 2)`},
	{32, `assert.throws(() => assemble(runner.code[0] + "?"))`},
}

const (
	redcodeAnswer    = "%%redcode runner\n// BEGIN SOLUTION\nMOV 0, 1\n// END SOLUTION"
	javaScriptAnswer = "function double(n) {\n  // BEGIN SOLUTION\n  return n + n\n  // END SOLUTION\n}"
)

// writeAssignment writes a teacher's notebook, with the metadata that nbgrader's toolbar sets.
func (w *workspace) writeAssignment(name string) {
	w.Helper()
	var cells []object
	add := func(source string, isAnswer bool, marks int) {
		id := fmt.Sprint("cell", len(cells))
		nbgrader := object{"schema_version": 3, "grade_id": id, "solution": isAnswer, "grade": !isAnswer, "locked": !isAnswer}
		if !isAnswer {
			nbgrader["points"] = marks
		}
		cells = append(cells, codeCell(source, object{"nbgrader": nbgrader}))
	}
	add(redcodeAnswer, true, 0)
	add(javaScriptAnswer, true, 0)
	for _, test := range assignmentTests {
		add(test.source, false, test.marks)
	}
	w.writeCells(name, cells...)
}

// nbgraderConfig is the configuration that the manual gives.
func nbgraderConfig(t *testing.T) []byte {
	manual := fixture.ReadText(t, "../../docs/teaching.md")
	block := regexp.MustCompile("(?s)```python\n(# nbgrader_config.py.*?)```").FindStringSubmatch(manual)
	if block == nil {
		t.Fatal("the manual has no nbgrader_config.py")
	}
	return []byte(block[1])
}

func TestNbgraderMarksOnlyRightAnswers(t *testing.T) {
	w := newWorkspace(t, "nbgrader")
	fixture.NoError(t, os.Mkdir(filepath.Join(w.dir, "exchange"), 0o777))
	w.write("nbgrader_config.py", fmt.Appendf(nbgraderConfig(t), "c.Exchange.root = %q\nc.Exchange.cache = %q\n",
		filepath.Join(w.dir, "exchange"), filepath.Join(w.dir, "cache")))
	w.writeAssignment("source/week1/imps.ipynb")
	w.run("nbgrader", "generate_assignment", "week1")
	handout := string(w.read("release/week1/imps.ipynb"))
	const stub = "// YOUR CODE HERE"
	if strings.Count(handout, stub) != 2 || strings.Contains(handout, "n + n") || strings.Contains(handout, "double(21)") {
		t.Fatalf("the handout is:\n%s", handout)
	}

	// A student writes below the stub, and leaves it in.
	answer := func(redcode, javaScript string) []byte {
		parts := strings.SplitAfter(handout, stub)
		return []byte(parts[0] + `\n` + redcode + parts[1] + `\n` + javaScript + parts[2])
	}
	for student, notebook := range map[string][]byte{
		"blank": []byte(handout),
		"wrong": answer(`DAT 0, 0\nDAT 0, 0`, "return n * n + 5"),
		"half":  answer("MOV 0, 1", "return n"),
		"typo":  answer("MOV 0, 1", "return 2 * * n"),
	} {
		w.write("submitted/"+student+"/week1/imps.ipynb", notebook)
	}
	w.run("nbgrader", "release_assignment", "week1")
	w.run("nbgrader", "fetch_assignment", "week1")
	w.write("week1/imps.ipynb", answer("mov.i $0, $1", "return 2 * n"))
	w.run("nbgrader", "submit", "week1", "--student=right")
	w.run("nbgrader", "collect", "week1")

	w.run("nbgrader", "autograde", "week1")
	w.run("nbgrader", "export")
	want := map[string]string{"blank": "0.0", "wrong": "32.0", "half": "35.0", "typo": "35.0", "right": "63.0"}
	if diff := cmp.Diff(want, w.marks("grades.csv")); diff != "" {
		t.Error(diff)
	}
	fixture.WantAll(t, string(w.read("autograded/wrong/week1/imps.ipynb")), "Survive: Not solved yet.")
}

// marks reads each student's total from nbgrader's export.
func (w *workspace) marks(name string) map[string]string {
	w.Helper()
	rows, err := csv.NewReader(bytes.NewReader(w.read(name))).ReadAll()
	fixture.NoError(w, err)
	student, score := slices.Index(rows[0], "student_id"), slices.Index(rows[0], "score")
	marks := map[string]string{}
	for _, row := range rows[1:] {
		marks[row[student]] = row[score]
	}
	return marks
}
