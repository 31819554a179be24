package pmars_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"golang.org/x/tools/txtar"
)

var peer = flag.String("record", "", "rewrite the answers in testdata with those of this pMARS `program`")

// An answer is what pMARS 0.9.2 printed for some arguments. It holds nothing else if pMARS refused them.
type answer struct {
	Args    []string `json:"args"`
	Scores  []string `json:"scores,omitempty"`
	Listing listing  `json:"listing,omitzero"`
}

type listing struct {
	Start int      `json:"start"`
	Code  []string `json:"code"`
}

var (
	instructionLine = regexp.MustCompile(`(?m)^(START)? +(\S+) +(\S) *(-?\d+), (\S) *(-?\d+) *$`)
	// The rows of scores are all that -b -k prints.
	scoreLines = regexp.MustCompile(`^([\d ]+\n)+$`)
)

func parseAnswer(args []string, stdout string) answer {
	a := answer{Args: args}
	if scoreLines.MatchString(stdout) {
		a.Scores = strings.Split(strings.TrimSuffix(stdout, "\n"), "\n")
	}
	for i, m := range instructionLine.FindAllStringSubmatch(stdout, -1) {
		a.Listing.Code = append(a.Listing.Code, m[2]+" "+m[3]+m[4]+", "+m[5]+m[6])
		if m[1] != "" {
			a.Listing.Start = i
		}
	}
	return a
}

func TestRecordedAnswers(t *testing.T) {
	warriors := t.TempDir()
	edgeCases := arenatest.Must(txtar.FS(arenatest.Must(txtar.ParseFile("testdata/warriors.txt"))))
	fixture.NoError(t, os.CopyFS(warriors, edgeCases))
	fixture.NoError(t, os.CopyFS(filepath.Join(warriors, "classics"), os.DirFS("../../notebooks/classics")))
	checkAnswers(t, "testdata", warriors, *peer)
}

func TestRecordedAnswersForTheArchive(t *testing.T) {
	root := arenatest.Conformance(t)
	checkAnswers(t, root, filepath.Join(root, "warriors"), "")
}

// checkAnswers holds our answers against those in a folder. Given a pMARS, it first records them anew.
func checkAnswers(t *testing.T, folder, warriors, pmars string) {
	for _, kind := range []string{"listings", "battles"} {
		file := arenatest.Must(filepath.Abs(filepath.Join(folder, kind+".jsonl")))
		t.Run(kind, func(t *testing.T) {
			t.Chdir(warriors)
			if pmars != "" {
				record(t, file, pmars)
			}
			for _, want := range readAnswers(t, file) {
				stdout, stderr, exit := run("", want.Args...)
				refused := want.Scores == nil && want.Listing.Code == nil
				if got := parseAnswer(want.Args, stdout); refused != (exit != 0) || !reflect.DeepEqual(got, want) {
					t.Errorf("exit %d, %s\ngot  %v\nwant %v", exit, stderr, got, want)
				}
			}
		})
	}
}

func readAnswers(t *testing.T, file string) (all []answer) {
	for line := range bytes.Lines(arenatest.Must(os.ReadFile(file))) {
		var a answer
		fixture.NoError(t, json.Unmarshal(line, &a))
		all = append(all, a)
	}
	if len(all) == 0 {
		t.Fatal("no answers in", file)
	}
	return all
}

func record(t *testing.T, file, pmars string) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, old := range readAnswers(t, file) {
		command := exec.Command(pmars, old.Args...)
		stdout, err := command.Output()
		if exit := command.ProcessState.ExitCode(); exit != 0 && exit != 3 { // With 3, pMARS refuses a warrior.
			t.Fatal(old.Args, err)
		}
		fixture.NoError(t, encoder.Encode(parseAnswer(old.Args, string(stdout))))
	}
	fixture.WriteFile(t, file, lines.Bytes())
}
