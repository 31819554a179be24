package replay

import "github.com/corebook/corebook/redcode"

// Dialect returns the dialect that a warrior is written in or, for Nobody, the newest in the round.
func (s *Setup) Dialect(warrior int) redcode.Dialect {
	if warrior == Nobody {
		return redcode.Newest(s.Warriors)
	}
	return s.Warriors[warrior].Dialect
}

// FormatBy writes an instruction as a warrior's author would.
func (s *Setup) FormatBy(warrior int, instruction redcode.Instruction) string {
	return instruction.FormatIn(s.Dialect(warrior), s.Rules.CoreSize)
}

// Format writes an instruction that is no warrior's in particular.
func (s *Setup) Format(instruction redcode.Instruction) string {
	return s.FormatBy(Nobody, instruction)
}

// Author returns the warrior whose code an address holds, be it as a copy or as a DAT
// that it built. For empty core, and for what the debugger set, that is Nobody.
func (s *Snapshot) Author(address int) int { return int(s.origins[s.Wrap(address)].warrior) }

// Text writes the cell at an address in the dialect of its Author, or else of its last writer.
func (s *Snapshot) Text(address int) string {
	return s.FormatBy(s.dialectOwner(address), s.Cell(address))
}

func (s *Snapshot) dialectOwner(address int) int {
	if author := s.Author(address); author != Nobody {
		return author
	}
	return int(s.Mark(address).Owner)
}
