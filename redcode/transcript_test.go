package redcode_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corebook/corebook/redcode"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

func standard(d redcode.Dialect) redcode.Environment {
	return redcode.Environment{
		Dialect: d, CoreSize: 8000, Cycles: 80000, Processes: 8000,
		Length: 100, Distance: 100, PSpace: 500, Rounds: 1, Warriors: 2,
	}
}

// outcome is the errors, or else the instructions with the entry marked, and the warnings.
func outcome(w *redcode.Warrior, err error) string {
	if err != nil {
		return err.Error() + "\n"
	}
	var out strings.Builder
	for i, in := range w.Code {
		mark := "  "
		if i == w.Start {
			mark = "> "
		}
		fmt.Fprintln(&out, mark+in.Format(w.CoreSize))
	}
	if w.PIN != nil {
		fmt.Fprintln(&out, "PIN", *w.PIN)
	}
	for _, warning := range w.Warnings {
		fmt.Fprintln(&out, "warning:", warning.Summary())
	}
	return out.String()
}

// A transcript is a dialect and a title, a source, "=>", and what it assembles to.
type transcript struct {
	dialect      redcode.Dialect
	source, want string
}

func parseTranscript(f txtar.File) transcript {
	dialect, _, _ := strings.Cut(f.Name, ":")
	source, want, _ := strings.Cut(string(f.Data), "=>\n")
	return transcript{redcode.Dialect(dialect), source, want}
}

func transcripts(t testing.TB) map[string]*txtar.Archive {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no transcripts")
	}
	archives := map[string]*txtar.Archive{}
	for _, file := range files {
		saved, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		archives[file] = txtar.Parse([]byte(strings.ReplaceAll(string(saved), "\r\n", "\n")))
	}
	return archives
}

func TestTranscripts(t *testing.T) {
	for file, archive := range transcripts(t) {
		for i, f := range archive.Files {
			test := parseTranscript(f)
			got := outcome(redcode.Assemble(redcode.Source{Text: test.source}, standard(test.dialect)))
			archive.Files[i].Data = []byte(test.source + "=>\n" + got)
			if got != test.want && !*update {
				t.Errorf("%s, %s:\n%s=>\n%swant:\n%s", file, f.Name, test.source, got, test.want)
			}
		}
		if *update {
			if err := os.WriteFile(file, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}
