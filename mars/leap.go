package mars

import (
	"math/bits"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// Leaping plays a duel without running most of its instructions. It applies while each
// warrior has one process, as a bomber does, under rules with no read or write limit and
// with no use of P-space. Such a warrior spends the round in a short loop, and few of its
// writes land on a cell that anyone will read. Only those few need to be played.
//
//  1. The core is lazy (leap_core.go). A cell is tracked from the first time that it is
//     run or read, and only tracked cells hold real values. A write to any other cell
//     goes in a log, from which the cell is worked out if it is ever needed.
//
//  2. A warrior is stepped by the watched interpreter until its last two laps prove a
//     linear loop (leap_loop.go). With the same path and the same reads, every number in
//     a lap is a linear function of the fields at its start. So if the second lap changed
//     those fields just as the first did, so will each one after, until a test comes out
//     differently or something else writes to the loop's cells.
//
//  3. The warrior then leaps (leap_warrior.go). Each write of the loop is a series whose
//     address and fields are arithmetic progressions (leap_series.go), and goes in the log
//     whole. The first write to hit a tracked cell is found by solving a congruence, as is
//     the first lap in which a test may change. The warrior's clock moves straight there.
//
//  4. The warrior whose clock is earlier always acts next, so steps and hits happen in the
//     order of the real round. One that touches a cell of a loop interrupts the leap: the
//     loop's cells and its process are brought up to date, and stepping resumes.
//
//  5. One thing is assumed, not proved: that a DJN whose target moves through the core does
//     not find a 1 in an untracked cell. That is checked when the round ends (leap_stream.go).
//
// A result is therefore exact or not given at all. The leaper gives up, and the Engine
// plays the round another way, if a warrior splits, too many cells are read, the steps
// cost more than the leaps save, or the last check fails.
//
// Times count turns, two to a cycle. The first mover has the even ones.

// A leaper plays duels between two programs by leaping.
type leaper struct {
	programs      []redcode.Program
	openingsKnown bool
	hopeless      bool    // a warrior is given up in its first steps, even alone
	machine       Machine // runs single steps on the cells of core
	queues        [2]queue
	core          lazyCore
	warriors      [2]leapWarrior
	steps         int // the work of the last round
}

const (
	cyclesPerStep = 32          // The assembly code plays about this many cycles in the time of one step here.
	stepAllowance = 100         // A round may take this many steps before leaps must have paid for them.
	maxUses       = 2 * maxLoop // A warrior that has read more cells than this without a loop is given up.
	maxSteps      = 100_000     // This bounds the log, and the time for which a round cannot be stopped.
)

// prepare readies the leaper for two programs.
func (l *leaper) prepare(config Config, programs []redcode.Program) {
	l.machine.config, l.programs = config, programs
	l.openingsKnown, l.hopeless = false, false
}

func (l *leaper) load(programs [2]redcode.Program, at [2]int, first int) {
	size := l.machine.config.CoreSize
	l.core.load(size, programs, at, first)
	l.machine.core, l.machine.queues = l.core.cells, l.queues[:]
	for i := range l.warriors {
		w := &l.warriors[i]
		w.core, w.index, w.queue = &l.core, i, &l.queues[i]
		w.start(reduce(at[i]+programs[i].Start, size), i^first)
	}
}

// findOpening runs a warrior alone at 0. If it is in a loop from its first
// step, every round can begin with that leap, and need not prove it again.
func (l *leaper) findOpening(warrior int) {
	var alone [2]redcode.Program
	alone[warrior] = l.programs[warrior]
	l.load(alone, [2]int{}, warrior)
	w := &l.warriors[warrior]
	w.opening.length = 0
	for !w.leaping && w.next < 4*maxLoop {
		alive, ok := l.step(w, &l.warriors[1-warrior])
		if !alive || !ok {
			l.hopeless = l.hopeless || !ok
			return
		}
		l.steps++
	}
	if w.leaping && w.loopStart == 0 {
		w.opening.copyShifted(&w.loop, 0, l.core.size())
	}
}

// play returns a round's result, unless the leaper gives up. An opening saves
// the first steps, but leaves no record of the cells that they use.
func (l *leaper) play(placement Placement, withOpenings bool) (result Result, known bool) {
	l.steps = 0
	if withOpenings && !l.openingsKnown {
		l.findOpening(0)
		l.findOpening(1)
		l.openingsKnown = true
	}
	if l.hopeless {
		return Result{}, false
	}
	l.load([2]redcode.Program(l.programs), [2]int(placement.At), placement.First)
	if withOpenings {
		l.warriors[0].tryOpening()
		l.warriors[1].tryOpening()
	}
	l.warriors[0].schedule(0)
	l.warriors[1].schedule(0)

	result = Result{Survivors: 0b11, Cycles: l.machine.config.Cycles}
	for {
		w, rival := &l.warriors[0], &l.warriors[1]
		if rival.next < w.next {
			w, rival = rival, w
		}
		cycle := w.next / 2
		if cycle >= result.Cycles {
			break
		}
		l.steps++
		if l.steps > min(maxSteps, stepAllowance+cycle/cyclesPerStep) {
			return Result{}, false
		}
		if w.leaping {
			w.playScheduled(rival)
			continue
		}
		alive, ok := l.step(w, rival)
		if !ok {
			return Result{}, false
		}
		if !alive {
			result.Survivors &^= 1 << w.index
			result.Cycles = cycle + 1
			w.next = never
			if !l.machine.config.FinishCycle {
				break
			}
		}
	}
	return result, l.core.streamsHeld(2 * result.Cycles)
}

// step tries a warrior's next instruction. If ok is false, the leaper must give up.
//
// What an instruction touches is known only once it has run. If one of those cells was out
// of date, step undoes the instruction and updates the cell. The warrior's clock stays where
// it was, so the next call tries again.
func (l *leaper) step(w, rival *leapWarrior) (alive, ok bool) {
	now, pc := w.next, w.queue.waiting()[0]
	if l.core.setOf(pc) == untracked {
		tracked := l.track(pc, w, rival)
		if !tracked {
			return true, false
		}
	}
	longerTrace := slices.Grow(w.trace, 1)[:len(w.trace)+1]
	e := &longerTrace[len(w.trace)]
	l.machine.executeWatched(w.index, e)

	touched := l.core.setOf(pc)
	for _, address := range e.reads.list() {
		if l.core.setOf(address) == untracked {
			w.undo(e)
			return true, l.track(address, w, rival)
		}
		touched |= l.core.setOf(address)
	}
	for i := range e.writeCount {
		touched |= l.core.setOf(e.writes[i].address) &^ untracked
	}
	if touched&rival.uses != 0 {
		if rival.leaping { // The cells of its loop are out of date.
			w.undo(e)
			rival.interrupt(now)
			return true, true
		}
		rival.interrupt(now)
	}

	for i := range e.writeCount {
		write := &e.writes[i]
		w.written |= l.core.setOf(write.address)
		if l.core.setOf(write.address) == untracked {
			l.core.logWrite(write, now)
		}
	}
	w.trace = longerTrace
	w.uses |= touched
	w.touched |= touched
	w.next = now + 2
	if e.queuedCount == 1 {
		w.tryLeap(e.queued[0])
	}
	return e.queuedCount > 0, e.queuedCount < 2
}

// track starts to track a cell that a warrior is about to read, unless there are too many.
func (l *leaper) track(address int32, w, rival *leapWarrior) (ok bool) {
	if len(l.core.tracked) == maxTracked || bits.OnesCount64(uint64(w.uses)) > maxUses {
		return false
	}
	written := l.core.track(address, w.next)
	// A trace that wrote the cell while it was untracked has wrong values for it, so it can prove nothing.
	for _, either := range [...]*leapWarrior{w, rival} {
		if !either.leaping && written >= either.traceStart {
			either.interrupt(w.next)
		}
	}
	if rival.leaping {
		rival.scheduleHit([]int32{address}, w.next)
	}
	return true
}
