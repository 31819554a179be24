package replay

import (
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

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
	kept                 map[int]*keptStep // by cycle; made empty for the steps that are expected
}

// A stun counts a warrior's turns on SPL bombs.
type stun struct {
	first                      execution
	turnsBefore, processesThen int
	turns, splits              int
}

// expect asks to keep the step of a cycle, with some cells besides those that it uses.
func (l *warriorLog) expect(cycle int, cells ...int) {
	if l.kept[cycle] == nil {
		l.kept[cycle] = &keptStep{cells: map[int]provenance{}}
	}
	for _, address := range cells {
		l.kept[cycle].cells[address] = provenance{}
	}
}

// requeue takes the running process off the queue, and adds those that it left.
func (l *warriorLog) requeue(now *execution, processes int) {
	l.head++
	if l.head > len(l.lastRun)/2 {
		l.lastRun, l.head = l.lastRun[:copy(l.lastRun, l.lastRun[l.head:])], 0
	}
	if len(l.lastRun)+processes > cap(l.lastRun) {
		l.lastRun = slices.Grow(l.lastRun, len(l.lastRun)+processes) // Append would grow it in many small steps.
	}
	for range processes {
		l.lastRun = append(l.lastRun, *now)
	}
}

// note counts a turn.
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

// slowed reports whether SPL bombs made a warrior split, and took at least
// a tenth of its turns from the first of them on.
func (l *warriorLog) slowed() bool {
	return l.stun.splits >= 3 && l.stun.turns*10 >= l.turns-l.stun.turnsBefore
}

// An activity counts what a warrior did in its last turns.
type activity struct {
	turns, imps, splits, stuns, foreign int
	otherWrites, losses                 int
	cells                               map[int]origin   // that it ran and lived
	moves                               map[origin]moves // by the line that made them
}

// moves counts the whole cells that one line of source wrote.
type moves struct{ dats, others int }

func (a *activity) note(step *mars.Step, now *execution, stunned, setsData bool) {
	a.turns++
	if step.Death == mars.NoDeath {
		a.cells[step.PC] = now.origin
	} else {
		a.losses++
	}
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
		made := a.moves[now.origin]
		switch write := &step.Writes[i]; {
		case write.Parts != mars.WholeCell || setsData:
			a.otherWrites++
		case write.After.Opcode == redcode.DAT:
			made.dats++
		default:
			made.others++
		}
		a.moves[now.origin] = made
	}
}

// setsData reports whether an event ran a line that is meant to put a DAT on a data line beside it,
// as an old dialect's MOV must to set a counter.
func (r *recorder) setsData(e event) bool {
	if !e.origin.isSource() || e.instruction.Opcode != redcode.MOVDat || !isPlain(e.instruction.BMode) {
		return false
	}
	code := r.Warriors[e.origin.warrior].Code
	line := r.Wrap(int(e.origin.offset) + int(code[e.origin.offset].B))
	return line < len(code) && code[line].Opcode == redcode.DAT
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

// isCopyThroughPointer reports whether a step wrote a whole cell that its A-operand found through a pointer.
func isCopyThroughPointer(step *mars.Step) bool {
	last := len(step.Writes) - 1
	return last >= 0 && step.Writes[last].Parts == mars.WholeCell && !isPlain(step.Instruction.AMode)
}
