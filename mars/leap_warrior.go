package mars

import "slices"

// A leapWarrior is one warrior in a round that a leaper plays. It is either stepping,
// and has a trace, or leaping, and has a loop.
type leapWarrior struct {
	core  *lazyCore
	queue *queue
	index int
	next  int     // its clock: the time of its next step or, in a leap, of the next that must be played
	uses  cellSet // the cells that its trace or its loop depends on

	touched, written cellSet // the tracked cells that it has used in this round's steps, and of them those it wrote

	trace      []effect // its steps since it was last interrupted
	traceStart int

	leaping   bool
	loop      loop
	loopStart int // the time from which the loop's own times count
	logIndex  int // where the loop's moving writes are in the core's log

	opening loop // the loop that it is in from its first step, if any, when loaded at 0
}

func (w *leapWarrior) start(pc int32, time int) {
	w.queue.reset(pc)
	w.leaping, w.next = false, time
	w.touched, w.written = 0, 0
	w.interrupt(0)
}

// undo takes back the instruction that the warrior has just run.
func (w *leapWarrior) undo(e *effect) {
	for _, write := range slices.Backward(e.writes[:e.writeCount]) {
		w.core.cells[write.address] = write.before
	}
	w.queue.reset(e.pc)
}

// tryOpening leaps from the very start, if the warrior has an opening whose cells the rival does not share.
func (w *leapWarrior) tryOpening() {
	if w.opening.length == 0 {
		return
	}
	w.loop.copyShifted(&w.opening, int32(w.core.at[w.index]), w.core.size())
	for _, address := range w.loop.cells {
		shared := w.core.setOf(address) != untracked || w.core.loaded(1-w.index, address) != nil
		if shared || len(w.core.tracked) == maxTracked {
			return
		}
		w.core.track(address, 0)
	}
	w.startLeap(w.next)
}

// tryLeap starts to leap if the trace has just proved a loop.
func (w *leapWarrior) tryLeap(pc int32) {
	found := w.loop.find(w.trace, pc, w.core)
	if found {
		w.startLeap(w.next - 4*w.loop.length) // Two laps ago, at two turns to an instruction.
		w.schedule(w.next)
	}
}

// startLeap logs all the moving writes of a loop that began at a time. endLeap cuts them short.
func (w *leapWarrior) startLeap(loopStart int) {
	w.leaping = true
	w.loopStart, w.logIndex = loopStart, len(w.core.log)
	w.uses = 0
	for _, address := range w.loop.cells {
		w.uses |= w.core.setOf(address)
	}
	for _, s := range w.loop.moving {
		s.time += loopStart
		w.core.log = append(w.core.log, s)
	}
}

func (w *leapWarrior) movingWrites() []series { return w.core.log[w.logIndex:][:len(w.loop.moving)] }

// schedule sets a leaping warrior's clock to its first hit from a time on, or else to the loop's end.
func (w *leapWarrior) schedule(from int) {
	if w.leaping {
		w.next = w.loopStart + w.loop.until
		w.scheduleHit(w.core.tracked, from)
	}
}

// scheduleHit sets the clock to the first write to one of these cells, if that is sooner.
func (w *leapWarrior) scheduleHit(addresses []int32, from int) {
	size, moving := w.core.size(), w.movingWrites()
	for i := range moving {
		s := &moving[i]
		made, soonest := s.countBefore(from), never
		upcoming := s.address.at(made, size)
		for _, address := range addresses {
			soonest = min(soonest, s.solver.reach(upcoming, address, size))
		}
		w.next = min(w.next, s.timeOf(made+soonest))
	}
}

// playScheduled plays the hit that schedule found, and leaps on. If the loop ends here, or the
// hit could change its course, the leap ends instead and the instruction is left to be stepped.
func (w *leapWarrior) playScheduled(rival *leapWarrior) {
	now, size, moving := w.next, w.core.size(), w.movingWrites()
	if now == w.loopStart+w.loop.until {
		w.interrupt(now)
		return
	}
	// An instruction's moving writes are the fields of its result, so they all go to one cell.
	// It is checked once, before the first of them changes it.
	checked := false
	for i := range moving {
		s := &moving[i]
		k := s.countBefore(now)
		if s.timeOf(k) != now {
			continue
		}
		address := s.address.at(k, size)
		target := &w.core.cells[address]
		if !checked {
			if rival.uses&w.core.setOf(address) != 0 {
				rival.interrupt(now)
			}
			if w.uses&w.core.setOf(address) != 0 || s.decrements && target.hasOne() {
				w.interrupt(now)
				return
			}
			checked = true
		}
		s.apply(k, s.parts, target, size)
	}
	w.schedule(now + 1)
}

// interrupt ends the warrior's leap, if any, and starts a new trace.
func (w *leapWarrior) interrupt(now int) {
	if w.leaping {
		w.endLeap(now)
	}
	w.trace, w.traceStart = w.trace[:0], now
	w.uses = 0
}

// endLeap leaves the process, the log and the loop's cells as if every step before a time had been run.
func (w *leapWarrior) endLeap(now int) {
	steps := (now - w.loopStart + 1) / 2
	laps, line := steps/w.loop.length, steps%w.loop.length
	w.leaping, w.next = false, w.loopStart+2*steps
	w.queue.reset(w.loop.pcs[line])
	moving := w.movingWrites()
	for i := range moving {
		moving[i].count = moving[i].countBefore(now)
	}
	// Each lap writes the same fixed cells, so only the last whole lap and the partial one matter.
	for lap := max(laps-1, 0); lap <= laps; lap++ {
		for i := range w.loop.fixed {
			if s := &w.loop.fixed[i]; lap < laps || s.time < 2*line {
				s.apply(lap, s.parts, &w.core.cells[s.address.first], w.core.size())
			}
		}
	}
}
