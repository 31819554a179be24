package pmars_test

import (
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/pmars"
)

func run(stdin string, args ...string) (stdout, stderr string, code int) {
	var out, errs strings.Builder
	code = pmars.Main(args, strings.NewReader(stdin), &out, &errs)
	return out.String(), errs.String(), code
}

const (
	dwarf = ";redcode\n;name Dwarf\n;author Dewdney\nadd #4, 3\nmov 2, @2\njmp -2\ndat #0, #0\n"
	duck  = ";redcode\n;name Duck\ndat #0\ngo jmp 0\nend go\n"
)

func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"dwarf": dwarf, "duck": duck, "broken": "move 0, 1", "suicide": "dat 0",
		"gnom":   ";redcode-86\ndat -1\nstart mov #0, @-1",
		"folded": "mov 2, 130\njmp 29\njmp 0",
		"opts":   "; a comment with -z in it\n-r 3 -F 4000 ;more\n-= \"W + S\" -b",
		"loop":   "-@ loop",
	} {
		fixture.WriteFile(t, name, text)
	}
}

func TestOutput(t *testing.T) {
	inFolder(t)
	for _, test := range []struct{ args, stdin, want string }{
		{"-r 0 duck", "", "Program \"Duck\" (length 2) by \"Anonymous\"\n\n       ORG      START\n" +
			"       DAT.F  #     0, #     0     \nSTART  JMP.B  $     0, $     0     \n\n"},
		{"-8 -r 0 duck", "", "Program \"Duck\" (length 2) by \"Anonymous\"\n\n" +
			"       DAT    #     0, #     0     \nSTART  JMP    $     0, $     0     \n       END      START\n\n"},
		{"-r 0 gnom", "", "Program \"Unknown\" (length 2) by \"Anonymous\"\n\n       ORG      START\n" +
			"START  DAT.F  #     0, $    -1     \n       MOV.AB #     0, @    -1     \n\n"},
		{"-b -F 4002 duck dwarf", "", "Duck by Anonymous scores 0\nDwarf by Dewdney scores 3\nResults: 0 1 0\n"},
		{"-bo -F 4002 duck dwarf", "", "Dwarf by Dewdney scores 3\nDuck by Anonymous scores 0\nResults: 1 0 0\n"},
		{"-bkF 4002 2-", duck + dwarf, "0 0\n1 0\n"},
		{"-@ -", "-bk -F 4002 - - $\n" + duck + dwarf, "0 0\n1 0\n"},
		{"-bkf -r 5 duck duck suicide", "", "20 0 5 0 0\n20 0 5 0 0\n0 0 0 0 5\n"},
		{"-b duck duck suicide", "", "Duck by Anonymous scores 4\n  Results: 0 1 0 0\nDuck by Anonymous scores 4\n  Results: 0 1 0 0\n" +
			"Unknown by Anonymous scores 0\n  Results: 0 0 0 1\n"},
		{"-@ opts duck duck", "", "Duck by Anonymous scores 12\nDuck by Anonymous scores 12\nResults: 0 0 3\n"},
		{"-bkP -s 80 -l 5 -c 10 duck duck", "", "0 142\n0 142\n"},
		{"-bk folded", "", "0 0 1\n"},
		{"-bk -W 100 folded", "", "0 1 0\n"},
	} {
		if got, stderr, code := run(test.stdin, strings.Fields(test.args)...); got != test.want || code != 0 {
			t.Errorf("%s: exit %d, %s\ngot  %q\nwant %q", test.args, code, stderr, got, test.want)
		}
	}
}

func TestExitCodes(t *testing.T) {
	inFolder(t)
	for _, test := range []struct {
		args   string
		code   int
		stderr string
	}{
		{"--help", 0, ""},
		{"", 2, "no warrior"},
		{"-e duck", 2, "debug(a, b)"},
		{"-v 104 duck", 2, "battle(a, b)"},
		{"-z duck", 2, "unknown option -z"},
		{"-r5 duck", 2, "after a space"},
		{"duck -r", 2, "needs a value"},
		{"-s 99999999 duck", 2, "limit of 1048576"},
		{"-f -F 200 duck duck", 2, "only one"},
		{"-F 50 duck duck", 2, "least distance"},
		{"-s 150 duck duck", 2, "too small"},
		{"-P duck", 2, "two warriors"},
		{"-R 7 duck", 2, "does not divide"},
		{"-= 1/0 duck", 2, "divides by zero"},
		{"-@ loop duck", 2, "include itself"},
		{"37-", 2, "36 warriors"},
		{"missing", 3, "missing"},
		{"duck broken", 3, "broken:1:1: `move` is not an opcode"},
		{"-Q 1000", 92, ""},
		{"-o -Q 101 -F 4002 duck dwarf", 2, ""},
		{"-Q 2 -F 4002 duck dwarf", 3, ""},
	} {
		_, stderr, code := run("", strings.Fields(test.args)...)
		if code != test.code || !strings.Contains(stderr, test.stderr) || test.stderr == "" && stderr != "" {
			t.Errorf("%s: exit %d with %q, want %d with %q", test.args, code, stderr, test.code, test.stderr)
		}
	}
}

func TestSlipsThatPMARSLetsThrough(t *testing.T) {
	for source, length := range map[string]string{
		"":                      "length 0",
		"x1 nop 1\nx1 nop 2":    "length 1",
		"for 3\nnop 1":          "length 1",
		"a1 nop 1\njump a1":     "length 1",
		"nop 1\nnop 2\nend 100": "length 2",
	} {
		stdout, stderr, code := run(source, "-")
		if code != 0 || !strings.Contains(stdout, length) || !strings.Contains(stderr, "warning") {
			t.Errorf("%q: exit %d, %q, %q", source, code, stdout, stderr)
		}
	}
}
