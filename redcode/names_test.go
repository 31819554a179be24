package redcode_test

import (
	"fmt"
	"testing"

	"github.com/corebook/corebook/redcode"
)

func ExampleNames() {
	imp, second := &redcode.Warrior{Name: "Imp"}, &redcode.Warrior{Name: "Imp (2)"}
	wide := &redcode.Warrior{Name: "Imp", Source: redcode.Source{Values: map[string]int{"step": 10, "gap": 3}}}
	fmt.Printf("%q\n", redcode.Names(imp, imp, wide, second))
	// Output: ["Imp" "Imp (3)" "Imp (gap = 3, step = 10)" "Imp (2)"]
}

func TestALabelBesideOthersIsTheOneThatDistinctNamesGives(t *testing.T) {
	labels := []string{
		"Imp", "Imp (2)", "Imp (3)", "Imp (02)", "Imp (+2)", "Imp (2) (2)", "Imp (2", "Imp ()", "Imp (99)", "Imps (2)",
	}
	for subset := range 1 << len(labels) {
		var others []string
		for i, label := range labels {
			if subset>>i&1 == 1 {
				others = append(others, label)
			}
		}
		for _, name := range labels[:2] {
			want := redcode.DistinctNames(append(others, name))[len(others)]
			if got := (&redcode.Warrior{Name: name}).LabelBeside(others); got != want {
				t.Fatalf("beside %q: got %q, want %q", others, got, want)
			}
		}
	}
}
