package script

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGradeFindsEachFileOnce(t *testing.T) {
	h := newHost(t)
	run(t, h, `for (const f of ["a.red", "b.txt", "ann/c.red", "ann/old/d.red", ".git/e.red", "ann/.f.red"]) save("class/" + f, "MOV 0, 1")`)
	if err := os.Symlink(".", h.path("class/loop")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	for files, want := range map[string]string{
		"class":            "a.red ann/c.red ann/old/d.red b.txt loop!",
		"class/a.red":      "a.red",
		"class/*.red":      "a.red",
		"class/*/*.red":    "ann/c.red",
		"./class/**/*.red": "a.red ann/c.red ann/old/d.red",
	} {
		got := run(t, h, `grade("`+files+`", classics.imp, {rules: "nano"}).rows.map(r => r.file + (r.error ? "!" : "")).join(" ")`)
		if got != "'"+want+"'" {
			t.Errorf("%s: got %s, want %s", files, got, want)
		}
	}
}

func TestAFolderIsReadWhateverItsNamesAndLinks(t *testing.T) {
	h, home := newHost(t), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	run(t, h, `save("~/elsewhere/x.red", "MOV 0, 1"); save("class/notes.md", "Dear class")`)
	class := h.path("class")
	for _, name := range []string{"M\x81ller", "M\x94ller"} {
		if err := os.CopyFS(filepath.Join(class, name), os.DirFS(filepath.Join(home, "elsewhere"))); err != nil {
			t.Skip("this system takes only names in UTF-8:", err)
		}
	}
	if err := os.Symlink(filepath.Join(home, "elsewhere"), filepath.Join(class, "linked")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	const want = `[ 'x (M\\x81ller)', 'x (M\\x94ller)', 'x (linked)' ]`
	for _, code := range []string{`load("class")`, `grade("class", classics.imp, {rules: "nano"}).warriors`} {
		if got := run(t, h, code+".map(w => w.label)"); got != want {
			t.Errorf("%s: got %s", code, got)
		}
	}
}
