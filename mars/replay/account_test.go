package replay_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

func accountsOf(t *testing.T, setup replay.Setup, steps int) []replay.Account {
	return arenatest.Must(replaytest.Debug(setup).Trace(t.Context(), steps))
}

func told(account replay.Account) string {
	var lines []string
	for _, sentence := range account.Sentences() {
		lines = append(lines, sentence.Text)
	}
	return strings.Join(lines, "\n")
}

func TestAStepIsToldInOrderAndInItsDialect(t *testing.T) {
	const source = ";redcode-86\nstart MOV #6, <aim ; fire\nJMP start\naim DAT 9"
	account := accountsOf(t, replaytest.Setup(t, "86", source), 1)[0]
	want := "`#6` is just the number 6.\n" +
		"`<2` counts from here to cell 2, the pointer, and first takes 1 from its B-field. " +
		"What is left, 8, counts from there to cell 10.\n" +
		"Cell 2: `DAT 9` → `DAT 8`\n" +
		"`MOV` writes a `DAT 6` into cell 10.\n" +
		"Cell 10: `DAT 0` → `DAT 6`\n" +
		"The process goes on to cell 1."
	if got := told(account); got != want || account.Source() != "start MOV #6, <aim" {
		t.Errorf("%q is told as\n%s", account.Source(), got)
	}
}

func TestEachModeLeadsThroughItsPointer(t *testing.T) {
	for mode, want := range map[string]replay.Way{
		"#": {0, 0}, "$": {1, 1}, "*": {1, 31}, "{": {1, 30}, "}": {1, 31}, "@": {1, 51}, "<": {1, 50}, ">": {1, 51},
	} {
		account := accountsOf(t, replaytest.Setup(t, "94", "MOV.I 1, "+mode+"1\nDAT 30, 50"), 1)[0]
		if got := account.Ways()[1]; got != want {
			t.Errorf("%s goes %v, not %v", mode, got, want)
		}
	}
}

func TestASequelSaysWhatTheInstructionDid(t *testing.T) {
	for source, want := range map[string]string{
		"JMP 1": "jumps to 1", "SEQ 1, 2": "skips to 2", "SNE 1, 2": "on to 1", "JMZ 2, 1": "jumps to 2",
		"JMN 2, 1": "on to 1", "SPL 5": "splits to 1 and 5", "DAT 0": "dies", "DIV #0, 1": "dies: division by zero",
	} {
		if _, got := accountsOf(t, replaytest.Setup(t, "94", source), 1)[0].Briefly(); got != want {
			t.Errorf("%s %s", source, got)
		}
	}
}

func TestInAMixedRoundEachCellKeepsItsDialect(t *testing.T) {
	setup := replaytest.Setup(t, "94", "MOV.I 1, 4001\nDAT.F $0, $3", ";redcode-86\nJMP 1\nJMP -1")
	accounts := accountsOf(t, setup, 2)
	changes, _ := accounts[0].Briefly()
	if changes != "4001: JMP -1 → DAT.F $0, $3" || accounts[1].Text() != "JMP 1" {
		t.Errorf("%q, and then %q", changes, accounts[1].Text())
	}
}

func TestAnEditedCellHasNoSourceLine(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "top JMP top"))
	replaytest.Step(t, d, 1)
	_ = d.Fill(d.Cells(0, 0), redcode.Instruction{Opcode: redcode.JMP})
	replaytest.Step(t, d, 1)
	if history, _ := d.History(t.Context(), 2); history[0].Source() != "top JMP top" || history[1].Source() != "" {
		t.Errorf("the lines are %q and %q", history[0].Source(), history[1].Source())
	}
}

// The words name fields and pointers by tables of their own, so they are held to what the engine did.
func TestAccountsAgreeWithTheEngine(t *testing.T) {
	names := map[mars.Parts]string{
		mars.FieldA: "the A-field of cell", mars.FieldB: "the B-field of cell",
		mars.FieldA | mars.FieldB: "both fields of cell", mars.WholeCell: "to cell",
	}
	for seed := range uint64(300) {
		for _, account := range accountsOf(t, replaytest.Random(seed), 60) {
			text, ways := told(account), account.Ways()
			if strings.Contains(text, "%") {
				t.Fatalf("a blank is left in\n%s", text)
			}
			for i, operand := range account.Wording().Operands() {
				read := ways[i].Pointer == account.PC || slices.Contains(account.Reads, ways[i].Pointer)
				if operand.Field != "" && !read {
					t.Fatalf("seed %d: %s did not read the pointer at %d", seed, account.Text(), ways[i].Pointer)
				}
			}
			for _, write := range account.Writes {
				// A division by zero leaves out a field that the instruction is meant for.
				if write.Cause == mars.ByOpcode && account.Death == mars.NoDeath && !strings.Contains(text, names[write.Parts]) {
					t.Fatalf("seed %d: parts %b were written, but\n%s", seed, write.Parts, text)
				}
			}
		}
	}
}
