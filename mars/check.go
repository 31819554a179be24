package mars

import (
	"fmt"

	"github.com/corebook/corebook/redcode"
)

// Check reports why programs cannot be played under these rules. The engines
// index memory by fields and opcodes, so nothing reaches them unchecked.
func (c Config) Check(programs []redcode.Program) error {
	if err := c.Validate(); err != nil {
		return err
	}
	if len(programs) < 1 || len(programs) > MaxWarriors {
		return fmt.Errorf("a round takes from 1 to %d warriors, not %d", MaxWarriors, len(programs))
	}
	for i, program := range programs {
		if len(program.Code) > c.Length {
			return fmt.Errorf("warrior %d has %d instructions; these rules allow %d", i, len(program.Code), c.Length)
		}
		for line, in := range program.Code {
			if !c.holds(in) {
				return fmt.Errorf("instruction %d of warrior %d was not assembled for a core of %d", line, i, c.CoreSize)
			}
		}
	}
	return nil
}

func (c *Config) holds(in redcode.Instruction) bool {
	return in.Opcode < redcode.NumOpcodes && in.Modifier < redcode.NumModifiers &&
		max(in.AMode, in.BMode) < redcode.NumModes &&
		min(in.A, in.B) >= 0 && int(max(in.A, in.B)) < c.CoreSize
}

// checkRound reports why a round of so many warriors cannot start as asked.
func (c *Config) checkRound(warriors int, placement Placement, pspace *PSpace) error {
	if len(placement.At) != warriors {
		return fmt.Errorf("%d warriors need as many addresses, not %d", warriors, len(placement.At))
	}
	if placement.First < 0 || placement.First >= warriors {
		return fmt.Errorf("the first to move must be from 0 to %d, not %d", warriors-1, placement.First)
	}
	for _, at := range placement.At {
		if at < 0 || at >= c.CoreSize {
			return fmt.Errorf("address %d is outside a core of %d", at, c.CoreSize)
		}
	}
	if pspace != nil && !pspace.suits(c, warriors) {
		return fmt.Errorf("the P-space was not made for these rules and %d warriors", warriors)
	}
	return nil
}
