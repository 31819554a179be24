package replay

import (
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An origin is the instruction of a warrior that a cell goes back to, through any number of copies.
type origin struct {
	warrior int16 // Nobody for empty core, and for what was set in the debugger
	offset  int16 // into the warrior's code; noLine if the warrior built it as it ran
}

const noLine = -1

var nowhere = origin{warrior: Nobody}

// isSource reports whether the origin is a line of a warrior's source.
func (o origin) isSource() bool { return o.warrior != Nobody && o.offset != noLine }

// originOfCopy returns the origin of the whole cell that a step writes, given that of its A-operand.
func originOfCopy(step *mars.Step, operand origin) origin {
	if step.Instruction.Opcode == redcode.MOVDat {
		return origin{int16(step.Warrior), noLine}
	}
	return operand
}

// Origin returns which instruction of which warrior an address holds a copy of: the offset
// indexes the warrior's Code and Lines. A cell keeps its origin when only its numbers change.
// If ok is false, it holds empty core, a DAT that a MOV built, or what the debugger set.
func (s *Snapshot) Origin(address int) (warrior, offset int, ok bool) {
	from := s.origins[s.Wrap(address)]
	if !from.isSource() {
		return Nobody, 0, false
	}
	return int(from.warrior), int(from.offset), true
}
