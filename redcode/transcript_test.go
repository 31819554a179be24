package redcode_test

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/redcode"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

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
		archives[file] = txtar.Parse([]byte(fixture.ReadText(t, file)))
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
			fixture.WriteFile(t, file, txtar.Format(archive))
		}
	}
}
