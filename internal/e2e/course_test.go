package e2e

import (
	"path"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/notebooks"
)

func TestNbconvertRunsTheCourse(t *testing.T) {
	for _, lesson := range notebooks.Lessons() {
		t.Run(lesson, func(t *testing.T) {
			w := newWorkspace(t, "jupyter-nbconvert")
			t.Parallel()
			w.writeCourse()
			w.run("jupyter-nbconvert", "--execute", "--to=notebook", "--output=ran", lesson)
			ran := w.notebook(path.Join(path.Dir(lesson), "ran.ipynb"))
			for _, difference := range ipynb.Compare(w.notebook(lesson), ran) {
				t.Error(difference)
			}
		})
	}
}

func TestNbconvertRunsTheGnomLesson(t *testing.T) {
	w := newWorkspace(t, "jupyter-nbconvert")
	w.writeCourse()
	w.run("jupyter-nbconvert", "--execute", "--to=notebook", "--output=ran", gnomLesson)
	nb := w.notebook("ran.ipynb")
	fixture.WantAll(t, textOf(nb.Cells...), "3,594", "4,798", "11,986")
	snapshots := 0
	for _, cell := range nb.Cells {
		n := len(cell.Outputs)
		if n > 0 && strings.Contains(string(cell.Source), ".snapshot(") && cell.Outputs[n-1].Bundle().PNG != nil {
			snapshots++
			if n := len(fixture.Areas(t, cell.Outputs[n-1].Bundle().PNG)); n < 4 {
				t.Errorf("a snapshot has only %d colours", n)
			}
		}
	}
	if snapshots == 0 {
		t.Error("no snapshot was shown")
	}
	w.run(w.corebook, "run", "--check", "ran.ipynb")
}

func TestNbvalPassesOnLessons(t *testing.T) {
	w := newWorkspace(t)
	python := w.python("nbval")
	w.writeCourse()
	w.writeNotebook("busy.ipynb", busyCell)
	w.run("jupyter-nbconvert", "--execute", "--inplace", "busy.ipynb")
	fixture.WantAll(t, w.run(python, "-m", "pytest", "--nbval", gnomLesson, "12-steps.ipynb", "busy.ipynb"), " passed")
}
