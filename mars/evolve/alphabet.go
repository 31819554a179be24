package evolve

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// An alphabet holds the instructions that a dialect before '94 can write, by how
// they are written. In each, a field that the source cannot set is 0 and any
// other is 1. The nil alphabet is that of '94, which can write everything.
type alphabet map[spelling]redcode.Instruction

type spelling struct {
	opcode redcode.Opcode
	a, b   redcode.Mode
}

func spellingOf(in redcode.Instruction) spelling {
	return spelling{in.Opcode.Written(), in.AMode, in.BMode}
}

// newAlphabet asks the assembler, so that no dialect's rules are stated twice.
func newAlphabet(config mars.Config) alphabet {
	if !config.Dialect.Historic() && config.Dialect != redcode.Dialect88 {
		return nil
	}
	letters := alphabet{}
	try := func(line string) {
		w, err := redcode.Assemble(redcode.Source{Text: line}, config.Environment(2, 1))
		if err != nil {
			return
		}
		if _, err := write(w.Program, config, 1); err == nil {
			letters[spellingOf(w.Code[0])] = w.Code[0]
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
	return letters
}

// spell returns the instruction that the dialect makes of an opcode, modes and
// fields; ok is false if it has none.
func (a alphabet) spell(in redcode.Instruction) (spelled redcode.Instruction, ok bool) {
	if a == nil {
		return in, true
	}
	spelled, ok = a[spellingOf(in)]
	spelled.A *= in.A
	spelled.B *= in.B
	return spelled, ok
}

// write makes a program a warrior with a source, in the dialect of the rules.
func write(program redcode.Program, config mars.Config, rounds int) (*redcode.Warrior, error) {
	source := redcode.Source{Text: program.Listing("Evolved", config.Dialect, config.CoreSize), Dialect: config.Dialect}
	// Where a header can name the rules, matches of such warriors then default to them.
	if _, body, _ := strings.Cut(source.Text, "\n"); config.Dialect == redcode.Dialect94 {
		if named := ";redcode-" + config.Preset + "\n" + body; mars.RulesFor(redcode.Source{Text: named}) == config {
			source.Text = named
		}
	}
	warrior, err := redcode.Assemble(source, config.Environment(2, rounds))
	if err != nil || arena.Fingerprint(warrior.Program) != arena.Fingerprint(program) {
		return nil, fmt.Errorf("it cannot be written under rules %s", config)
	}
	return warrior, nil
}
