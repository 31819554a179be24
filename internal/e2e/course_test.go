package e2e

import (
	"bytes"
	"image/color"
	"image/png"
	"path"
	"strings"
	"testing"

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

func colours(t *testing.T, data []byte) int {
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	seen := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			seen[picture.At(x, y)] = true
		}
	}
	return len(seen)
}

func TestNbconvertRunsTheGnomLesson(t *testing.T) {
	w := newWorkspace(t, "jupyter-nbconvert")
	w.writeCourse()
	w.run("jupyter-nbconvert", "--execute", "--to=notebook", "--output=ran", gnomLesson)
	nb := w.notebook("ran.ipynb")
	wantAll(t, textOf(nb.Cells...), "3,594", "4,798", "11,986")
	snapshots := 0
	for _, cell := range nb.Cells {
		n := len(cell.Outputs)
		if n > 0 && strings.Contains(string(cell.Source), ".snapshot(") && cell.Outputs[n-1].Bundle().PNG != nil {
			snapshots++
			if n := colours(t, cell.Outputs[n-1].Bundle().PNG); n < 4 {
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
	wantAll(t, w.run(python, "-m", "pytest", "--nbval", gnomLesson, "12-steps.ipynb", "busy.ipynb"), " passed")
}
