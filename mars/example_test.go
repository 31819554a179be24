package mars_test

import (
	"fmt"
	"log"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An observer watches a lone Dwarf drop its first bombs.
func ExampleMachine() {
	rules, _ := mars.Preset("94")
	dwarf, err := rules.Assemble(redcode.Source{Text: "ADD #4, 3\nMOV 2, @2\nJMP -2\nDAT #0, #0"}, 1, 1)
	if err != nil {
		log.Fatal(err)
	}
	machine, err := mars.NewMachine(rules, []redcode.Program{dwarf.Program}, mars.Placement{At: []int{0}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	bombs := mars.ObserverFunc(func(step *mars.Step) {
		if step.Instruction.Opcode == redcode.MOV {
			fmt.Println("cycle", step.Cycle, "bombs", step.B)
		}
	})
	for machine.Cycle() < 9 {
		machine.Step(bombs)
	}
	// Output:
	// cycle 2 bombs 7
	// cycle 5 bombs 11
	// cycle 8 bombs 15
}
