package redcode_test

import (
	"testing"

	"github.com/corebook/corebook/redcode"
)

func TestAnInstructionIsShownAsItWasWritten(t *testing.T) {
	historic := []string{"DAT -3", "JMP @4", "SPL 2", "MOV #6, <2", "MOV 0, 1", "ADD #1, -5", "CMP -3, #9", "JMZ 2, 0"}
	for dialect, lines := range map[redcode.Dialect][]string{
		"86": historic, "84": historic, "kdk": historic,
		"88": {"DAT #0, #5", "DAT <1, <2", "JMP -1", "JMP 0, <-3", "SPL 0", "MOV #0, @2", "DJN -1, #7"},
		"94": {"JMP.B $-1, $0", "DAT.F #0, $5"},
	} {
		for _, line := range lines {
			w := assemble(t, redcode.Source{Text: line, Dialect: dialect})
			if got := w.Code[0].FormatIn(dialect, 8000); got != line {
				t.Errorf("%s: %q is shown as %q", dialect, line, got)
			}
		}
	}
}

func TestADialectShowsWhatItCannotSay(t *testing.T) {
	for line, want := range map[string]string{
		"DAT.F $5, $4":  "DAT 4",
		"JMP.B $1, $-1": "JMP 1, -1",
		"MOV.AB #1, $2": "MOV.AB #1, $2", // in '86 that line would write a whole DAT
		"MOV.X $1, $2":  "MOV.X $1, $2",
		"MOV.I }1, $2":  "MOV.I }1, $2",
		"NOP.F $0, $0":  "NOP.F $0, $0",
	} {
		if got := assemble(t, redcode.Source{Text: line}).Code[0].FormatIn("86", 8000); got != want {
			t.Errorf("%q is shown as %q, not %q", line, got, want)
		}
	}
}
