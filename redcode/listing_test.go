package redcode_test

import (
	"fmt"
	"testing"

	"github.com/corebook/corebook/redcode"
)

func ExampleWarrior_Listing() {
	source := redcode.Source{Name: "Trap", Text: "MOV 2, -1\nstart JMP -1"}
	w, _ := redcode.Assemble(source, redcode.Environment{CoreSize: 8000, Length: 100})
	fmt.Print(w.Listing())
	// Output:
	// ;redcode-94
	// ;name Trap
	// ;assert CORESIZE == 8000
	//         ORG START
	// START   MOV.I $2, $-1
	//         JMP.B $-1, $0  ; the label `start` is here, but is not the entry; `ORG start` would make it so
}

func TestAStatementHasItsLabelAndNoComment(t *testing.T) {
	w := assemble(t, redcode.Source{Text: "top:  ADD #4,   far ; aim\nback\n  JMP top\nfar DAT 0"})
	for offset, want := range []string{"top: ADD #4, far", "back JMP top", "far DAT 0"} {
		if got := w.Statement(offset); got != want {
			t.Errorf("offset %d is %q, not %q", offset, got, want)
		}
	}
}
