package replay

import (
	"slices"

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

// A provenance says how a cell came to hold what it holds.
type provenance struct {
	origin   origin // of the instruction that was loaded or placed here
	content  origin // the same, unless one DAT has since been dropped on another
	replaced origin // of what was here before
	placed   event  // put this instruction here; for a DAT, over one that was none
	changed  event  // last changed a field since then
	written  event  // last wrote the cell in any way
}

// An execution is an event, with the provenance that the cell it ran had at that moment.
type execution struct {
	event
	cell provenance
}

// A warriorLog is what a recorder has seen of one warrior.
type warriorLog struct {
	// From head on, lastRun mirrors the warrior's queue. It holds the last
	// instruction that each process ran.
	lastRun []execution
	head    int

	turns, peakProcesses int
	firstForeign         execution // the first time it ran another's instruction
	stun                 stun
	impSince             execution // the start of its latest unbroken run of imp moves
	recent               activity
	end                  *death
}

// A stun counts a warrior's turns on SPL bombs.
type stun struct {
	first                      execution
	turnsBefore, processesThen int
	turns, splits              int
}

// An activity counts what a warrior did in its last turns.
type activity struct {
	turns, imps, splits, stuns, foreign int
	bombs, copies, otherWrites          int
	cells                               map[int]origin // that it ran
}

// A death is the end of a warrior's last process.
type death struct {
	kind     mars.Death
	last     execution
	previous execution // what that process had run before; none if it had not
	divisor  int       // the address that a division took its zero from
	zero     provenance
}

// A recorder is the observer that gathers the facts for an Explanation. It follows each
// instruction through its copies and each process through its queue, so that a death can be
// traced back to a write, and that to a line of source.
type recorder struct {
	*Setup
	cells      []provenance
	logs       []warriorLog
	recentFrom int // the first cycle that counts as recent
}

func newRecorder(setup *Setup, recentFrom int) *recorder {
	r := &recorder{
		Setup:      setup,
		cells:      slices.Repeat([]provenance{newProvenance(nowhere)}, setup.Rules.CoreSize),
		logs:       make([]warriorLog, len(setup.Warriors)),
		recentFrom: recentFrom,
	}
	for i, warrior := range setup.Warriors {
		r.logs[i] = warriorLog{lastRun: []execution{{}}, peakProcesses: 1, recent: activity{cells: map[int]origin{}}}
		for offset := range warrior.Code {
			r.cells[r.Wrap(setup.Placement.At[i]+offset)] = newProvenance(origin{int16(i), int16(offset)})
		}
	}
	return r
}

func (r *recorder) Observe(step *mars.Step) {
	cell := &r.cells[step.PC]
	now := execution{event{int32(step.Cycle), int32(step.Warrior), int32(step.PC), step.Instruction, cell.origin}, *cell}
	log := &r.logs[step.Warrior]
	if step.Processes == 0 {
		log.end = &death{step.Death, now, log.lastRun[log.head], step.A, r.cells[step.A]}
	}
	log.requeue(&now, len(step.Queued))
	stunned := r.isStun(step, &now)
	log.note(step, &now, stunned)
	if step.Cycle >= r.recentFrom {
		log.recent.note(step, &now, stunned)
	}
	source := originOfCopy(step, r.cells[step.A].content)
	for i := range step.Writes {
		r.cells[step.Writes[i].Address].write(&step.Writes[i], &now.event, source)
	}
}

// cellsFilled records that the debugger set a range of cells.
func (r *recorder) cellsFilled(cells Cells, byHand event) {
	for i := range cells.Count {
		cell := &r.cells[r.Wrap(cells.First+i)]
		*cell = provenance{origin: nowhere, content: nowhere, replaced: cell.origin, placed: byHand, written: byHand}
	}
}

// queueReplaced records that the debugger gave a warrior new processes.
func (r *recorder) queueReplaced(warrior, processes int, byHand event) {
	log := &r.logs[warrior]
	log.lastRun, log.head = slices.Repeat([]execution{{event: byHand}}, processes), 0
}

func newProvenance(from origin) provenance { return provenance{origin: from, content: from} }

func (p *provenance) write(write *mars.Write, by *event, source origin) {
	p.written = *by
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

// requeue takes the running process off the queue, and adds those that it left.
func (l *warriorLog) requeue(now *execution, processes int) {
	l.head++
	if l.head > len(l.lastRun)/2 {
		l.lastRun, l.head = l.lastRun[:copy(l.lastRun, l.lastRun[l.head:])], 0
	}
	for range processes {
		l.lastRun = append(l.lastRun, *now)
	}
}

func (l *warriorLog) note(step *mars.Step, now *execution, stunned bool) {
	if now.isForeign() && step.Death == mars.NoDeath && !l.firstForeign.happened() {
		l.firstForeign = *now
	}
	if stunned {
		if l.stun.turns == 0 {
			l.stun = stun{first: *now, turnsBefore: l.turns, processesThen: step.Processes + 1 - len(step.Queued)}
			l.peakProcesses = step.Processes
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
	l.peakProcesses = max(l.peakProcesses, step.Processes)
}

func (a *activity) note(step *mars.Step, now *execution, stunned bool) {
	a.turns++
	a.cells[step.PC] = now.origin
	if now.isForeign() {
		a.foreign++
	}
	switch {
	case isImp(step):
		a.imps++
		return
	case stunned:
		a.stuns++
	case isSplit(step):
		a.splits++
	}
	for i := range step.Writes {
		switch write := &step.Writes[i]; {
		case write.Parts != mars.WholeCell:
			a.otherWrites++
		case write.After.Opcode == redcode.DAT:
			a.bombs++
		default:
			a.copies++
		}
	}
}

// isStun reports whether a step ran an SPL bomb: another warrior's SPL that points
// straight at a cell close by. A replicator's SPL sends the process off to do work.
func (r *recorder) isStun(step *mars.Step, now *execution) bool {
	const closeBy = 8
	return isSplit(step) && now.isForeign() &&
		isPlain(step.Instruction.AMode) && r.Wrap(step.A-step.PC+closeBy) <= 2*closeBy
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
