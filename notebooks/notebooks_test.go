package notebooks_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/install"
	"github.com/corebook/corebook/internal/cli"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/kernel/ipynb"
	"github.com/corebook/corebook/notebooks"
	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "store fresh outputs in the lessons")

func ExampleLessons() {
	fmt.Println(notebooks.Lessons()[:3])
	// Output: [01-core.ipynb 02-addressing.ipynb 03-gnom.ipynb]
}

// eachLesson tests each lesson in a student's copy of the course, where its file is.
func eachLesson(t *testing.T, test func(t *testing.T, lesson, file string)) {
	for _, lesson := range notebooks.Lessons() {
		t.Run(lesson, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			fixture.NoError(t, install.Course(notebooks.Course, dir))
			test(t, lesson, filepath.Join(dir, lesson))
		})
	}
}

func corebook(t *testing.T, args ...string) {
	t.Helper()
	var out strings.Builder
	if code := cli.Main(append([]string{"corebook"}, args...), strings.NewReader(""), &out, &out); code != 0 {
		t.Fatalf("corebook %s exits with %d:\n%s", strings.Join(args, " "), code, &out)
	}
}

func read(t *testing.T, file string) *ipynb.Notebook {
	t.Helper()
	data, err := os.ReadFile(file)
	fixture.NoError(t, err)
	nb, err := ipynb.Parse(data)
	fixture.NoError(t, err)
	return nb
}

// run returns a notebook with fresh outputs.
func run(t *testing.T, file string) *ipynb.Notebook {
	t.Helper()
	out := t.TempDir()
	corebook(t, "run", file, "--out", out)
	return read(t, filepath.Join(out, filepath.Base(file)))
}

func TestOutputsAreTheStoredOnes(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson, file string) {
		if *update {
			stamp := regexp.MustCompile(`.*"corebook_digest".*\n`)
			fixture.NoError(t, os.WriteFile(lesson, stamp.ReplaceAll(run(t, file).Bytes(), nil), 0o644))
			return
		}
		out := t.TempDir()
		corebook(t, "run", "--check", file, "--out", out)
		// A check passes on outputs that look as they once did, but lessons show today's.
		stored, fresh := read(t, file), read(t, filepath.Join(out, filepath.Base(file)))
		if stored.Stamped() {
			t.Error("run --out would replace a student's copy of this lesson")
		}
		for i, cell := range fresh.Cells {
			if diff := cmp.Diff(texts(stored.Cells[i]), texts(cell)); diff != "" {
				t.Errorf("cell %d reads otherwise; if that is right, run the test with -update:\n%s", i+1, diff)
			}
		}
	})
}

// texts leaves out pictures and scripts, whose bytes depend on the release of Go that compressed them.
func texts(cell *ipynb.Cell) (all []ipynb.Text) {
	for _, output := range cell.Outputs {
		all = append(all, output.Text, output.Data["text/plain"], output.Data["text/html"], output.Data["text/latex"])
	}
	return all
}

// solutionsOf gives solutions a name of their own, which tells their tab from the lesson's.
func solutionsOf(lesson string) string {
	suffix := "-solutions.ipynb"
	if path.Dir(lesson) == "de" {
		suffix = "-loesungen.ipynb"
	}
	return path.Join("solutions", strings.TrimSuffix(lesson, ".ipynb")+suffix)
}

func TestLinksLeadIntoTheCourse(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)\s]+\.(?:ipynb|md))\)`)
	var linked []string
	for _, lesson := range notebooks.Lessons() {
		for _, page := range []string{lesson, solutionsOf(lesson)} {
			text, err := notebooks.Course.ReadFile(page)
			fixture.NoError(t, err)
			for _, match := range link.FindAllSubmatch(text, -1) {
				target := path.Join(path.Dir(page), string(match[1]))
				if _, err := fs.Stat(notebooks.Course, target); err != nil {
					t.Errorf("%s: %v", page, err)
				}
				if page == lesson {
					linked = append(linked, target)
				}
			}
		}
	}
	for _, lesson := range notebooks.Lessons() {
		if !slices.Contains(linked, lesson) || !slices.Contains(linked, solutionsOf(lesson)) {
			t.Errorf("no lesson links to %s, or none to its solutions", lesson)
		}
	}
}

func TestLessonsAreSmallEnoughToReadOnline(t *testing.T) {
	const limit = 400_000
	for _, lesson := range notebooks.Lessons() {
		info, err := fs.Stat(notebooks.Course, lesson)
		fixture.NoError(t, err)
		if info.Size() > limit {
			t.Errorf("%s has %d bytes, over %d", lesson, info.Size(), limit)
		}
	}
}
