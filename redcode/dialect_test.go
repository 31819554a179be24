package redcode_test

import (
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// alone loads a source at address 0, with no opponent.
func alone(t *testing.T, rules, source string) *mars.Machine {
	o := arenatest.Options(t, rules, 1, 1)
	return arenatest.Must(mars.NewMachine(o.Config, arenatest.Programs(t, o, source), mars.Placement{At: []int{0}}, nil))
}

// Each row is a program, the instructions to run, and then what one cell holds.
func TestWorkedExamplesOfTheDialects(t *testing.T) {
	for _, test := range []struct {
		rules, source  string
		steps, address int
		want           string
	}{
		{"86", "DAT 8\nstart ADD #1, -1", 1, 0, "DAT.F $1, $9"},
		{"86", "CMP 5, -100\nstart ADD #1, -1", 1, 0, "CMP.I $6, $-99"},
		{"86", "DAT 15\nDAT 6\nstart SUB -1, -2", 1, 0, "DAT.F $0, $9"},
		{"86", "JMP 5\nstart SUB #2, -1", 1, 0, "JMP.B $3, $-2"},
		{"86", "JMP 5\nstart MOV #7, -1", 1, 0, "DAT.F $0, $7"},
		{"kdk", "JMP 5\nstart MOV #7 -1", 1, 0, "DAT.F $0, $7"},
		{"kdk", "DAT 8\nstart ADD #1 -1", 1, 0, "DAT.F $0, $9"},
		{"94", "JMP 5\nstart MOV #7, -1\nEND start", 1, 0, "JMP.B $5, $7"},
		{"94", "MOV.I <p, @p\nJMP 3\nJMP 4\np DAT 0, -1", 1, 1, "JMP.B $3, $0"},
		{"94", "MOV.I <p, @p\nJMP 3\nJMP 4\np DAT 0, -1", 1, 2, "JMP.B $4, $0"},
	} {
		m := alone(t, test.rules, test.source)
		m.RunTo(test.steps)
		if got := m.Cell(test.address).Format(8000); got != test.want {
			t.Errorf("%s %q: cell %d is %s, want %s", test.rules, test.source, test.address, got, test.want)
		}
	}
}

// Each row is a program, and its queue after one instruction.
func TestWhereTheDialectsGoNext(t *testing.T) {
	for _, test := range []struct {
		rules, source string
		want          []int
	}{
		{"86", "SPL 5", []int{1, 5}},
		{"kdk", "SPL 5", []int{5, 1}},
		{"86", "CMP 1, 9\nDAT #0", []int{2}},
		{"84", "CMP 1, 9\nDAT #0", []int{1}},
		{"86", "CMP 1, 2\nJMP 0\nSPL 0", []int{1}},
		{"86", "CMP #9, 1\nDAT 9", []int{2}},
		{"86", "CMP 1, #9\nDAT 9", []int{2}},
		{"86", "JMZ 5, 1\nJMP 7", []int{5}},
		{"86", "DJN 5, 1\nDAT 1", []int{1}},
		{"94", ";redcode-kdk\nSPL 5", []int{5, 1}},
	} {
		m := alone(t, test.rules, test.source)
		m.Step()
		if !slices.Equal(m.Processes(0), test.want) {
			t.Errorf("%s %q: queue %v, want %v", test.rules, test.source, m.Processes(0), test.want)
		}
	}
}

func TestHistoricHeadersInAnySpelling(t *testing.T) {
	for header, want := range map[string]redcode.Dialect{
		";redcode86": "86", ";redcode-'86": "86", ";Redcode ’84": "84", ";redcode_86": "86", ";redcode - 86": "86",
		";redcode-ICWS-1986": "86", ";redcode-icws86": "86", ";redcodeKDK": "kdk",
		";redcode-icws": "", ";redcode-860": "", ";redcode94": "",
	} {
		if got := (redcode.Source{Text: header + "\nMOV 0, 1"}).Header().Dialect; got != want {
			t.Errorf("%s names the dialect %q, want %q", header, got, want)
		}
	}
}
