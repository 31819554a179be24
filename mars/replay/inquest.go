package replay

import (
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An origin is the line of a warrior that an instruction goes back to, through
// any number of copies.
type origin struct {
	warrior int32 // Nobody for empty core
	offset  int32 // into the warrior's code; madeUp if the warrior built it as it ran
}

const madeUp = -1

// A deed is one instruction being run.
type deed struct {
	cycle       int32 // 0 if there was no such deed
	warrior, pc int32 // warrior is Nobody for a cell set in the debugger
	instruction redcode.Instruction
	origin      origin
}

func (d deed) happened() bool { return d.cycle > 0 }

// A past is what is known of how a cell came to hold what it holds.
type past struct {
	origin   origin // of the instruction that was loaded or placed here
	content  origin // the same, unless one DAT has since been dropped on another
	replaced origin // of what was here before
	placed   deed   // put this instruction here; for a DAT, over one that was none
	changed  deed   // last changed a field since then
	written  deed   // last wrote the cell in any way
}

// A visit is a deed together with the past of the cell that it ran.
type visit struct {
	deed
	past past
}

// A life is what an inquest has seen of one warrior.
type life struct {
	// arrivals has, for each process in the order of the queue, the last
	// instruction it ran. Those before head are spent.
	arrivals []visit
	head     int

	turns, peak int
	captured    visit // the first time it ran another's instruction
	stun        stun
	impSince    visit // the start of its latest unbroken run of imp moves
	habits      habits
	end         *end
}

// A stun counts a warrior's turns on SPL bombs.
type stun struct {
	first                      visit
	turnsBefore, processesThen int
	turns, splits              int
}

// habits tallies the last turns of a warrior.
type habits struct {
	turns, imps, splits, stuns, foreign int
	bombs, copies, otherWrites          int
	cells                               map[int]origin // that it ran
}

// An end is the death of a warrior's last process.
type end struct {
	death    mars.Death
	last     visit
	previous visit // what that process had run before; none if it had not
	divisor  int   // the address that a division took its zero from
	zero     past
}

// An inquest is the observer that gathers the evidence for an Explanation.
type inquest struct {
	*Setup
	cells      []past
	lives      []life
	habitsFrom int // the first cycle that counts as recent
}

func newInquest(setup *Setup, habitsFrom int) *inquest {
	q := &inquest{
		Setup:      setup,
		cells:      slices.Repeat([]past{newPast(origin{warrior: Nobody})}, setup.Rules.CoreSize),
		lives:      make([]life, len(setup.Warriors)),
		habitsFrom: habitsFrom,
	}
	for i, warrior := range setup.Warriors {
		q.lives[i] = life{arrivals: []visit{{}}, peak: 1, habits: habits{cells: map[int]origin{}}}
		for offset := range warrior.Code {
			q.cells[q.Wrap(setup.Placement.At[i]+offset)] = newPast(origin{int32(i), int32(offset)})
		}
	}
	return q
}

func (q *inquest) Observe(step *mars.Step) {
	cell := &q.cells[step.PC]
	now := visit{deed{int32(step.Cycle), int32(step.Warrior), int32(step.PC), step.Instruction, cell.origin}, *cell}
	life := &q.lives[step.Warrior]
	if step.Processes == 0 {
		life.end = &end{step.Death, now, life.arrivals[life.head], step.A, q.cells[step.A]}
	}
	life.requeue(&now, len(step.Queued))
	stunned := q.stuns(step, now.origin)
	life.note(step, &now, stunned)
	if step.Cycle >= q.habitsFrom {
		life.habits.note(step, now.origin, stunned)
	}
	source := q.cells[step.A].content
	for i := range step.Writes {
		q.cells[step.Writes[i].Address].write(&step.Writes[i], &now.deed, source)
	}
}

func newPast(from origin) past { return past{origin: from, content: from} }

func (p *past) write(write *mars.Write, by *deed, source origin) {
	if by.instruction.Opcode == redcode.MOVDat {
		source = origin{by.warrior, madeUp}
	}
	p.written = *by
	switch {
	case write.Before == write.After:
		// An instruction copied over its like changes nothing, nor whose it is.
	case write.Parts != mars.WholeCell:
		p.changed = *by
	case write.Before.Opcode == redcode.DAT && write.After.Opcode == redcode.DAT:
		p.content, p.changed = source, *by
	default:
		p.replaced, p.origin, p.content, p.placed, p.changed = p.origin, source, source, *by, deed{}
	}
}

func (l *life) requeue(now *visit, processes int) {
	if l.head++; l.head > len(l.arrivals)/2 {
		l.arrivals, l.head = l.arrivals[:copy(l.arrivals, l.arrivals[l.head:])], 0
	}
	for range processes {
		l.arrivals = append(l.arrivals, *now)
	}
}

func (l *life) note(step *mars.Step, now *visit, stunned bool) {
	if isForeign(step, now.origin) && step.Death == mars.NoDeath && !l.captured.happened() {
		l.captured = *now
	}
	if stunned {
		if l.stun.turns == 0 {
			l.stun = stun{first: *now, turnsBefore: l.turns, processesThen: step.Processes + 1 - len(step.Queued)}
			l.peak = step.Processes
		}
		l.stun.turns++
		l.stun.splits += len(step.Queued) - 1
	}
	if !isImp(step) {
		l.impSince.cycle = 0
	} else if !l.impSince.happened() {
		l.impSince = *now
	}
	l.turns++
	l.peak = max(l.peak, step.Processes)
}

func (h *habits) note(step *mars.Step, from origin, stunned bool) {
	h.turns++
	h.cells[step.PC] = from
	if isForeign(step, from) {
		h.foreign++
	}
	switch {
	case isImp(step):
		h.imps++
		return
	case stunned:
		h.stuns++
	case isSplit(step):
		h.splits++
	}
	for i := range step.Writes {
		switch write := &step.Writes[i]; {
		case write.Parts != mars.WholeCell:
			h.otherWrites++
		case write.After.Opcode == redcode.DAT:
			h.bombs++
		default:
			h.copies++
		}
	}
}

func isForeign(step *mars.Step, from origin) bool {
	return from.warrior != Nobody && int(from.warrior) != step.Warrior
}

// stuns reports whether a step ran an SPL bomb: another warrior's SPL that points
// straight at a cell close by. A replicator's SPL sends the process off to do work.
func (q *inquest) stuns(step *mars.Step, from origin) bool {
	const closeBy = 8
	return isSplit(step) && isForeign(step, from) && isPlain(step.Instruction.AMode) && q.Wrap(step.A-step.PC+closeBy) <= 2*closeBy
}

// isPlain reports whether an operand follows no pointer.
func isPlain(mode redcode.Mode) bool { return mode == redcode.Direct || mode == redcode.Immediate }

func isSplit(step *mars.Step) bool {
	return step.Instruction.Opcode == redcode.SPL || step.Instruction.Opcode == redcode.SPLFirst
}

// isImp reports whether an instruction copied itself to another cell. A replicator's
// MOV does that too, in passing, but finds its source through a pointer.
func isImp(step *mars.Step) bool {
	if !isPlain(step.Instruction.AMode) || step.A != step.PC || step.B == step.PC || len(step.Writes) == 0 {
		return false
	}
	write := &step.Writes[len(step.Writes)-1]
	return write.Parts == mars.WholeCell && write.After == step.Instruction
}
