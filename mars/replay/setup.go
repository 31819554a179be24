package replay

import (
	"fmt"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Setup is all that decides a round. Nothing in this package changes it.
type Setup struct {
	Rules     mars.Config
	Warriors  []*redcode.Warrior // assembled for Rules
	Placement mars.Placement
	PSpace    *mars.PSpace // as it is when the round starts; nil is fresh
	Seed      *uint64      // that the Placement was drawn from, if it was

	// Progress, if set, is told the cycle that a replay has come to, every few thousand instructions.
	Progress func(arena.Progress)
}

func (s *Setup) programs() []redcode.Program { return arena.Programs(s.Warriors) }

// pspace returns a P-space that a round may change.
func (s *Setup) pspace() *mars.PSpace {
	if s.PSpace == nil {
		return mars.NewPSpace(s.Rules, s.programs())
	}
	return s.PSpace.Clone()
}

func (s *Setup) newMachine() (*mars.Machine, error) {
	return mars.NewMachine(s.Rules, s.programs(), s.Placement, s.pspace())
}

// CheckDistance reports two warriors that lie closer than the rules allow.
func (s *Setup) CheckDistance() error {
	for i, from := range s.Placement.At {
		least := s.Rules.Distance
		if s.Rules.FreeDistance {
			least += len(s.Warriors[i].Code)
		}
		for j, to := range s.Placement.At {
			if i != j && s.Wrap(to-from) < least {
				return fmt.Errorf("%s at %d is too close to %s at %d: under rules %s it must start at least %d cells after it",
					s.Name(j), to, s.Name(i), from, s.Rules, least)
			}
		}
	}
	return nil
}

// Wrap brings any number into the core, so that -1 is its last address.
func (s *Setup) Wrap(address int) int { return redcode.Wrap(address, s.Rules.CoreSize) }
