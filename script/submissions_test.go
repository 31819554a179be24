package script

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGradeFindsEachFileOnce(t *testing.T) {
	h := newHost(t)
	run(t, h, `for (const f of ["a.red", "b.txt", "ann/c.red", "ann/old/d.red", ".git/e.red", "ann/.f.red"]) save("class/" + f, "MOV 0, 1")`)
	if err := os.Symlink(".", filepath.Join(string(h.editor.Folder), "class", "loop")); err != nil {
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

func TestGradeCompletesFolders(t *testing.T) {
	h := newHost(t)
	run(t, h, `save("class/a.red", "MOV 0, 1")`)
	if words, _, _ := h.Complete(`grade("cl`, 9); len(words) != 1 || words[0].Text != "class/" {
		t.Errorf("got %v", words)
	}
}
