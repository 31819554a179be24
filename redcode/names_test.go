package redcode_test

import (
	"fmt"

	"github.com/corebook/corebook/redcode"
)

func ExampleNames() {
	imp, second := &redcode.Warrior{Name: "Imp"}, &redcode.Warrior{Name: "Imp (2)"}
	wide := &redcode.Warrior{Name: "Imp", Source: redcode.Source{Values: map[string]int{"step": 10, "gap": 3}}}
	fmt.Printf("%q\n", redcode.Names(imp, imp, wide, second))
	// Output: ["Imp" "Imp (3)" "Imp (gap = 3, step = 10)" "Imp (2)"]
}
