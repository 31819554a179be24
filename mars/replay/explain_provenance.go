package replay

import (
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An event is one instruction being run, or one edit in the debugger.
type event struct {
	cycle       int32 // 0 if there was no such event
	warrior, pc int32 // warrior is Nobody for a cell set in the debugger
	instruction redcode.Instruction
	origin      origin
}

func (e event) happened() bool { return e.cycle > 0 }

// isForeign reports whether a warrior ran an instruction that came from another.
func (e *event) isForeign() bool {
	return e.origin.warrior != Nobody && int32(e.origin.warrior) != e.warrior
}

// An execution is an event, with the provenance that the cell it ran had at that moment.
type execution struct {
	event
	cell provenance
}

// A provenance says how a cell came to hold what it holds.
type provenance struct {
	origin   origin // of the instruction that was loaded or placed here
	content  origin // the same, unless one DAT has since been dropped on another
	replaced origin // of what was here before
	ran      origin // of what its author last ran or loaded here, however many bombs have landed since
	placed   event  // put this instruction here; for a DAT, over one that was none
	changed  event  // last changed a field since then
}

// lineOf returns the line of a warrior's source that the cell holds, or else last held, or nowhere.
func (p provenance) lineOf(warrior int) origin {
	if p.origin.isLineOf(warrior) {
		return p.origin
	}
	return p.overwrittenLineOf(warrior)
}

// overwrittenLineOf returns the line of a warrior's source that the cell held before, or nowhere.
func (p provenance) overwrittenLineOf(warrior int) origin {
	for _, line := range []origin{p.replaced, p.ran} {
		if line.isLineOf(warrior) {
			return line
		}
	}
	return nowhere
}

func newProvenance(from origin) provenance {
	return provenance{origin: from, content: from, replaced: nowhere, ran: from}
}

func (p *provenance) write(write *mars.Write, by *event, source origin) {
	switch {
	case write.Before == write.After:
		// The cell is unchanged, so it keeps its origin.
	case write.Parts != mars.WholeCell:
		p.changed = *by
	case write.Before.Opcode == redcode.DAT && write.After.Opcode == redcode.DAT:
		p.content, p.changed = source, *by
	default:
		p.replaced = p.origin
		p.origin, p.content = source, source
		p.placed, p.changed = *by, event{}
	}
}
