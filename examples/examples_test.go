// The scripts in this folder are examples for "corebook run".
package examples_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/cli"
)

func TestScripts(t *testing.T) {
	const dwarf, imp = "../notebooks/classics/dwarf.red", "../notebooks/classics/imp.red"
	dir := t.TempDir()
	out := func(name string) string { return filepath.Join(dir, name) }
	untested, _ := filepath.Glob("*.js")
	for _, test := range []struct {
		args   []string
		code   int
		prints string
		writes map[string]string // a text that each file holds
	}{
		{args: []string{"gnom.js"}, prints: "4,798"},
		{args: []string{"duel.js", dwarf, imp, "50"}, prints: "Dwarf wins"},
		{args: []string{"duel.js", imp, dwarf, "50"}, code: 1, prints: "Imp was killed by Dwarf's bomb"},
		{args: []string{"duel.js", imp}, code: 1, prints: "Usage"},
		{
			args: []string{"grade.js", "../notebooks/submissions", out("grades.csv")}, prints: "Tournament of 6",
			writes: map[string]string{"grades.csv": "is not an opcode"},
		},
		{
			args: []string{"tune.js", dwarf, "step", out("tuned.red"), "20"}, prints: "for Dwarf: step = ",
			writes: map[string]string{"tuned.red": ";name Dwarf"},
		},
		{
			args: []string{"selfplay.js", "2", "3", out("champion.red")}, prints: "3  Imp", // Both champions beat it.
			writes: map[string]string{"champion.red": ";redcode-nano\n;name Era 2"},
		},
		{
			args: []string{"film.js", dir}, prints: "Paper wins",
			writes: map[string]string{"battle.html": "<script", "battle.gif": "GIF89a", "spacetime.png": "PNG"},
		},
	} {
		untested = slices.DeleteFunc(untested, func(script string) bool { return script == test.args[0] })
		var printed strings.Builder
		code := cli.Main(append([]string{"corebook", "run"}, test.args...), strings.NewReader(""), &printed, &printed)
		if code != test.code || !strings.Contains(printed.String(), test.prints) {
			t.Errorf("%q: want exit code %d and %q, but got %d and:\n%s", test.args, test.code, test.prints, code, &printed)
		}
		for name, want := range test.writes {
			if data, err := os.ReadFile(out(name)); !strings.Contains(string(data), want) {
				t.Errorf("%q: %s lacks %q (%v)", test.args, name, want, err)
			}
		}
	}
	if len(untested) > 0 {
		t.Errorf("no test runs %q", untested)
	}
}
