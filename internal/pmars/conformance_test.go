package pmars_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A recorded answer is what pMARS 0.9.2 printed for some arguments.
type recorded struct {
	Args    []string
	Scores  []string
	Listing *struct { // nil if pMARS refuses the file
		Start int
		Code  []string
	}
}

// answers reads a file of them, and changes to the folder of their warriors.
func answers(t *testing.T, file string) []recorded {
	root := os.Getenv("COREBOOK_CONFORMANCE")
	if root == "" {
		t.Skip("COREBOOK_CONFORMANCE does not name the answers recorded from pMARS")
	}
	lines, err := os.ReadFile(filepath.Join(root, file))
	if err != nil || len(lines) == 0 {
		t.Fatal("no answers:", err)
	}
	var all []recorded
	for line := range strings.Lines(string(lines)) {
		var r recorded
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	t.Chdir(filepath.Join(root, "warriors"))
	return all
}

func TestRecordedListings(t *testing.T) {
	instruction := regexp.MustCompile(`(?m)^(START)? +(\S+) +(\S) *(-?\d+), (\S) *(-?\d+) *$`)
	for _, want := range answers(t, "listings.jsonl") {
		stdout, stderr, exit := run("", want.Args...)
		if (exit == 0) != (want.Listing != nil) {
			t.Errorf("%v: exit %d, %s", want.Args, exit, stderr)
		} else if exit == 0 {
			var code []string
			start := 0
			for i, m := range instruction.FindAllStringSubmatch(stdout, -1) {
				if code = append(code, m[2]+" "+m[3]+m[4]+", "+m[5]+m[6]); m[1] != "" {
					start = i
				}
			}
			if start != want.Listing.Start || !slices.Equal(code, want.Listing.Code) {
				t.Errorf("%v: got\n%swant %v", want.Args, stdout, want.Listing)
			}
		}
	}
}

func TestRecordedBattles(t *testing.T) {
	for _, want := range answers(t, "battles.jsonl") {
		if stdout, stderr, _ := run("", want.Args...); stdout != strings.Join(want.Scores, "\n")+"\n" {
			t.Errorf("%v: got %q, want %q; %s", want.Args, stdout, want.Scores, stderr)
		}
	}
}
