package site

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/corebook/corebook/install"
	"github.com/corebook/corebook/internal/fixture"
	"github.com/google/go-cmp/cmp"
)

func TestGatherLeavesOutWhatIsPrivate(t *testing.T) {
	const source = `{"metadata": {"nbgrader": {}}, "source": "// BEGIN SOLUTION"}`
	folder := fstest.MapFS{
		"b.ipynb": {}, "a/first.ipynb": {}, "c.ipynb": {}, "resolution.red": {},
		".env": {}, "a/.ipynb_checkpoints/first.ipynb": {}, ".git/config": {},
		"old/" + manifestFile: {}, "old/index.html": {},
		"a/Solutions/1.md": {}, "week1-solution.ipynb": {}, "source/task.ipynb": {Data: []byte(source)},
		"elsewhere": {Mode: os.ModeSymlink, Data: []byte("../secret")},
	}
	public := []string{"a/first.ipynb", "b.ipynb", "c.ipynb", "resolution.red"}
	for withSolutions, want := range map[bool][]string{
		false: public,
		true:  slices.Concat([]string{"a/Solutions/1.md"}, public, []string{"source/task.ipynb", "week1-solution.ipynb"}),
	} {
		c, err := Gather(folder, withSolutions)
		fixture.NoError(t, err)
		if diff := cmp.Diff(want, slices.Sorted(maps.Keys(c.Files))); diff != "" {
			t.Errorf("with solutions %v: %s", withSolutions, diff)
		}
		if len(c.Files)+len(c.Solutions) != 7 || !slices.Equal(c.Links, []string{"elsewhere"}) {
			t.Errorf("with solutions %v, it says that it left out %q and %q", withSolutions, c.Solutions, c.Links)
		}
		if first := c.firstNotebook(); first != "b.ipynb" {
			t.Errorf("the first notebook is %q", first)
		}
	}
}

func TestSolutionsAreKnownHoweverTheirNameIsJoined(t *testing.T) {
	for name, want := range map[string]bool{
		"solution1.ipynb": true, "week1solutions.md": true, "Task (solution).ipynb": true, "TaskSolution.red": true,
		"SOLUTIONS": true, "Resolution.red": false, "dissolutions.md": false,
	} {
		if got := namesSolutions(name); got != want {
			t.Errorf("%s names solutions: %v", name, got)
		}
	}
}

// folderOf makes a folder in which each file holds its own name.
func folderOf(t *testing.T, names ...string) string {
	t.Helper()
	dir, files := t.TempDir(), install.Files{}
	for _, name := range names {
		files[name] = []byte(name)
	}
	fixture.NoError(t, files.Write(dir))
	return dir
}

func publish(out, built string) error {
	earlier, err := earlierFiles(out)
	if err != nil {
		return err
	}
	return replace(out, earlier, built)
}

func TestANewSiteReplacesOnlyTheOld(t *testing.T) {
	out := folderOf(t, ".git/HEAD")
	fixture.NoError(t, publish(out, folderOf(t, "index.html", "files/solutions/1.md", "files/a/b")))
	fixture.NoError(t, install.Files{"CNAME": nil}.Write(out))
	fixture.NoError(t, publish(out, folderOf(t, "index.html", "files/a")))
	got, _ := listFiles(out)
	want := []string{".git/HEAD", ".nojekyll", "CNAME", manifestFile, "files/a", "index.html"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAManifestCannotLeadOutside(t *testing.T) {
	dir := folderOf(t, "thesis.txt")
	out := filepath.Join(dir, "site")
	fixture.NoError(t, writeManifest(out, []string{"../thesis.txt"}))
	fixture.WantError(t, publish(out, folderOf(t, "index.html")), "thesis.txt")
	if _, err := os.Stat(filepath.Join(dir, "thesis.txt")); err != nil {
		t.Error(err)
	}
}
