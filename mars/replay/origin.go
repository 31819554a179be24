package replay

import (
	"slices"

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

// isLineOf reports whether the origin is a line of that warrior's source.
func (o origin) isLineOf(warrior int) bool { return o.isSource() && int(o.warrior) == warrior }

// authorOr returns the warrior whose code it is, or another if it is nobody's.
func (o origin) authorOr(warrior int) int {
	if o.warrior == Nobody {
		return warrior
	}
	return int(o.warrior)
}

// stepOrigins are those of the cells that one step ran and wrote.
type stepOrigins struct {
	ran origin
	// One for each of its Writes, which are at most two pointers and a result.
	written [3]struct{ before, after origin }
}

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

// lineNumber returns the number of a line of source, or 0 for any other origin.
func (s *Setup) lineNumber(line origin) int {
	if !line.isSource() {
		return 0
	}
	return s.Warriors[line.warrior].Lines[line.offset].Number
}

// SourceLines returns the lines of a warrior's source that have an instruction, in order and once each.
func SourceLines(warrior *redcode.Warrior) []redcode.Line {
	byNumber := func(a, b redcode.Line) int { return a.Number - b.Number }
	lines := slices.SortedStableFunc(slices.Values(warrior.Lines), byNumber)
	return slices.CompactFunc(lines, func(a, b redcode.Line) bool { return a.Number == b.Number })
}
