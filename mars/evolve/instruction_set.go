package evolve

import (
	"fmt"
	"sync"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An instructionSet holds the instructions that a dialect before '94 can write, by
// their form. In each, a field that the source cannot set is 0 and any other is 1.
// The nil set is that of '94, which can write everything.
type instructionSet map[form]redcode.Instruction

type form struct {
	opcode redcode.Opcode
	a, b   redcode.Mode
}

func formOf(in redcode.Instruction) form {
	return form{in.Opcode.Written(), in.AMode, in.BMode}
}

// instructionSets holds those made so far, by dialect. To make one takes as long as a hundred mutations.
var instructionSets sync.Map

func instructionSetOf(dialect redcode.Dialect) instructionSet {
	if !dialect.Historic() && dialect != redcode.Dialect88 {
		return nil
	}
	set, made := instructionSets.Load(dialect)
	if !made {
		config, _ := mars.Preset(string(dialect)) // Each dialect has a preset of its name.
		set = newInstructionSet(config)
		instructionSets.Store(dialect, set)
	}
	return set.(instructionSet)
}

// newInstructionSet asks the assembler, so that no dialect's rules are stated twice.
func newInstructionSet(config mars.Config) instructionSet {
	set := instructionSet{}
	try := func(line string) {
		w, err := redcode.Assemble(redcode.Source{Text: line}, config.Environment(2, 1))
		if err != nil {
			return
		}
		if _, err := write(w.Program, evolvedName, config, 1); err == nil {
			set[formOf(w.Code[0])] = w.Code[0]
		}
	}
	for opcode := range redcode.LDP {
		for a := range redcode.IncrementB {
			try(fmt.Sprintf("%s %s1", opcode, a))
		}
		for a := range redcode.IncrementB {
			for b := range redcode.IncrementB {
				try(fmt.Sprintf("%s %s1, %s1", opcode, a, b))
			}
		}
	}
	return set
}

// translate returns the instruction that the dialect makes of an opcode, modes and
// fields; ok is false if it has none.
func (s instructionSet) translate(in redcode.Instruction) (translated redcode.Instruction, ok bool) {
	if s == nil {
		return in, true
	}
	translated, ok = s[formOf(in)]
	translated.A *= in.A
	translated.B *= in.B
	return translated, ok
}
