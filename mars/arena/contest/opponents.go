package contest

import (
	"errors"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// Versus lays out a match of each program against each opponent. Batch
// i*len(opponents)+j is program i, as the first warrior, against opponent j.
func Versus(programs, opponents []redcode.Program, o arena.Options) (*arena.Work, error) {
	pairs := make([][2]int, 0, len(programs)*len(opponents))
	for i := range programs {
		for j := range opponents {
			pairs = append(pairs, [2]int{i, len(programs) + j})
		}
	}
	return o.Duels(slices.Concat(programs, opponents), pairs)
}

// AssembleDuellist assembles a warrior, and checks that it can be placed against
// each of the opponents.
func AssembleDuellist(source redcode.Source, opponents []redcode.Program, o arena.Options) (*redcode.Warrior, error) {
	warrior, err := o.Config.Assemble(source, 2, o.NominalRounds())
	if err != nil {
		return nil, err
	}
	if err := fits(warrior.Program, opponents, o); err != nil {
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
	return fits(redcode.Program{Code: make([]redcode.Instruction, 1)}, opponents, o)
}

func fits(program redcode.Program, opponents []redcode.Program, o arena.Options) error {
	longest := slices.MaxFunc(opponents, func(a, b redcode.Program) int { return len(a.Code) - len(b.Code) })
	_, err := arena.NewPlacer(o.Config, []redcode.Program{program, longest}, o.Series)
	return err
}
