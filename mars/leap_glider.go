package mars

// A glider is one warrior in a round that a leaper plays.
type glider struct {
	core    *lazyCore
	queue   *queue
	warrior int
	next    int     // the time of its next step or, gliding, of the next one that matters
	uses    cellSet // the cells that its trace or its loop depends on

	trace       []effect // its steps since it was last disturbed
	tracedSince int

	gliding bool
	loop    loop
	since   int // when the loop began
	logged  int // where the loop's moving writes are in the core's log

	opening loop // the loop it is in from its first step, if any, when loaded at 0
}

func (g *glider) start(pc int32, time int) {
	g.queue.reset(pc)
	g.gliding, g.next = false, time
	g.disturb(0)
}

// open glides from the very start, if it has an opening and the rival is not in its way.
func (g *glider) open() {
	if g.opening.length == 0 {
		return
	}
	g.loop.copyShifted(&g.opening, int32(g.core.at[g.warrior]), g.core.size())
	for _, address := range g.loop.cells {
		if len(g.core.tracked) == maxTracked || g.core.setOf(address) != untracked || g.core.loaded(1-g.warrior, address) != nil {
			return
		}
		g.core.track(address, 0)
	}
	g.takeOff(g.next)
}

// tryTakeOff starts to glide if the trace has just proved a loop.
func (g *glider) tryTakeOff(pc int32) {
	if g.loop.find(g.trace, pc, g.core) {
		g.takeOff(g.next - 4*g.loop.length)
		g.plan(g.next)
	}
}

func (g *glider) takeOff(since int) {
	g.gliding, g.since, g.logged, g.uses = true, since, len(g.core.log), 0
	for _, address := range g.loop.cells {
		g.uses |= g.core.setOf(address)
	}
	for _, s := range g.loop.moving {
		s.time += since
		g.core.log = append(g.core.log, s)
	}
}

func (g *glider) sweeps() []sweep { return g.core.log[g.logged:][:len(g.loop.moving)] }

// plan finds the first write to a tracked cell from a time on, or else the loop's end.
func (g *glider) plan(from int) {
	if g.gliding {
		g.next = g.since + g.loop.until
		g.watch(g.core.tracked, from)
	}
}

// watch brings a glide's next step forward to its first write to one of these cells.
func (g *glider) watch(addresses []int32, from int) {
	size, sweeps := g.core.size(), g.sweeps()
	for i := range sweeps {
		s := &sweeps[i]
		made, soonest := s.before(from), never
		upcoming := s.address.at(made, size)
		for _, address := range addresses {
			soonest = min(soonest, s.solver.reach(upcoming, address, size))
		}
		g.next = min(g.next, s.timeOf(made+soonest))
	}
}

// arrive plays the step that plan found. The glide goes on, unless that step ends the loop.
func (g *glider) arrive(rival *glider) {
	now, size, sweeps := g.next, g.core.size(), g.sweeps()
	if now == g.since+g.loop.until {
		g.disturb(now)
		return
	}
	// An instruction's moving writes are the fields of its result, so they go to one cell.
	checked := false
	for i := range sweeps {
		s := &sweeps[i]
		k := s.before(now)
		if s.timeOf(k) != now {
			continue
		}
		address := s.address.at(k, size)
		target := &g.core.cells[address]
		if !checked {
			if rival.uses&g.core.setOf(address) != 0 {
				rival.disturb(now)
			}
			if g.uses&g.core.setOf(address) != 0 || s.decrements && target.hasOne() {
				g.disturb(now)
				return
			}
			checked = true
		}
		s.apply(k, s.parts, target, size)
	}
	g.plan(now + 1)
}

// disturb brings the warrior's cells up to date, and forgets its trace.
func (g *glider) disturb(now int) {
	if g.gliding {
		g.land(now)
	}
	g.trace, g.tracedSince, g.uses = g.trace[:0], now, 0
}

// land ends a glide with every step before a time made.
func (g *glider) land(now int) {
	steps := (now - g.since + 1) / 2
	laps, line := steps/g.loop.length, steps%g.loop.length
	g.gliding, g.next = false, g.since+2*steps
	g.queue.reset(g.loop.pcs[line])
	for i, sweeps := 0, g.sweeps(); i < len(sweeps); i++ {
		sweeps[i].count = sweeps[i].before(now)
	}
	// The last whole lap, then what there is of the next, leave the cells as they are now.
	for lap := max(laps-1, 0); lap <= laps; lap++ {
		for i := range g.loop.fixed {
			if s := &g.loop.fixed[i]; lap < laps || s.time < 2*line {
				s.apply(lap, s.parts, &g.core.cells[s.address.first], g.core.size())
			}
		}
	}
}
