package e2e

import (
	"path"
	"testing"

	"github.com/corebook/corebook/install"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/notebooks"
)

func TestNbconvertRunsTheCourse(t *testing.T) {
	for _, lesson := range notebooks.Lessons() {
		t.Run(lesson, func(t *testing.T) {
			w := newWorkspace(t, "jupyter-nbconvert")
			t.Parallel()
			_, err := install.Course(notebooks.Course, w.dir)
			must(t, err)
			w.run("jupyter-nbconvert", "--execute", "--to=notebook", "--output=ran", lesson)
			ran := w.notebook(path.Join(path.Dir(lesson), "ran.ipynb"))
			for _, difference := range ipynb.Compare(w.notebook(lesson), ran) {
				t.Error(difference)
			}
		})
	}
}
