package contest

import (
	"errors"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// Versus pairs each program, as the first warrior, with each opponent. Opponent j
// keeps its index; program i has the index len(opponents)+i.
func Versus(programs, opponents []redcode.Program) arena.Duels {
	return arena.Duels{
		Programs: slices.Concat(opponents, programs),
		Count:    len(programs) * len(opponents),
		Pairs: func(yield func(int, int) bool) {
			for i := range programs {
				for j := range opponents {
					if !yield(len(opponents)+i, j) {
						return
					}
				}
			}
		},
	}
}

// AssembleDuellist assembles a warrior, and checks that it can be placed against
// each of the opponents.
func AssembleDuellist(source redcode.Source, opponents []redcode.Program, o arena.Options) (*redcode.Warrior, error) {
	warrior, err := o.Config.Assemble(source, 2, o.NominalRounds())
	if err != nil {
		return nil, err
	}
	if err := CheckFit(warrior.Program, opponents, o); err != nil {
		return nil, err
	}
	return warrior, nil
}

// CheckOpponents reports why no warrior at all could play the opponents.
func CheckOpponents(opponents []redcode.Program, o arena.Options) error {
	if len(opponents) == 0 {
		return errors.New("there must be at least one opponent")
	}
	if err := o.Validate(); err != nil {
		return err
	}
	return CheckFit(redcode.Program{Code: make([]redcode.Instruction, 1)}, opponents, o)
}

// CheckFit reports why a program cannot be placed against each of the opponents, of which there must be some.
func CheckFit(program redcode.Program, opponents []redcode.Program, o arena.Options) error {
	longest := slices.MaxFunc(opponents, func(a, b redcode.Program) int { return len(a.Code) - len(b.Code) })
	_, err := arena.NewPlacer(o.Config, []redcode.Program{program, longest}, o.Series)
	return err
}
