package mars

import (
	"math/bits"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A leaper plays duels between warriors of one process each, such as bombers.
// It steps a warrior only until it is in a loop. Then the warrior glides: its
// laps are worked out, not played, up to a write that lands on a cell in use.
// So a round costs a few steps for each hit, however many cycles lie between.
//
// Times count turns: the first mover has the even ones.
type leaper struct {
	programs []redcode.Program
	opened   bool // whether their openings have been looked for
	machine  Machine
	queues   [2]queue
	core     lazyCore
	gliders  [2]glider // by warrior
	steps    int       // the work of the last round
}

const (
	cyclesPerStep = 32          // the assembly code plays about this many in the time of one step here
	stepAllowance = 100         // in any round, before gliding must have paid for the steps
	maxUses       = 2 * maxLoop // a warrior that has read more cells and found no loop is wandering
	maxSteps      = 100_000     // bounds the log, and the time for which a round cannot be stopped
)

// prepare readies the leaper for two programs.
func (l *leaper) prepare(config Config, programs []redcode.Program) {
	l.machine.config, l.programs, l.opened = config, programs, false
}

func (l *leaper) load(programs [2]redcode.Program, at [2]int, first int) {
	size := l.machine.config.CoreSize
	l.core.load(size, programs, at, first)
	l.machine.core, l.machine.queues = l.core.cells, l.queues[:]
	for warrior := range l.gliders {
		g := &l.gliders[warrior]
		g.core, g.warrior, g.queue = &l.core, warrior, &l.queues[warrior]
		g.start(reduce(at[warrior]+programs[warrior].Start, size), warrior^first)
	}
}

// findOpening runs a warrior alone at 0. If it is in a loop from its first
// step, every round can begin with that glide.
func (l *leaper) findOpening(warrior int) {
	var alone [2]redcode.Program
	alone[warrior] = l.programs[warrior]
	l.load(alone, [2]int{}, warrior)
	g := &l.gliders[warrior]
	for g.opening.length = 0; !g.gliding && g.next < 4*maxLoop; l.steps++ {
		if processes, ok := l.step(g, &l.gliders[1-warrior]); !ok || processes != 1 {
			return
		}
	}
	if g.gliding && g.since == 0 {
		g.opening.copyShifted(&g.loop, 0, l.core.size())
	}
}

// play returns a round's result, unless a warrior splits or glides too little to pay.
func (l *leaper) play(placement Placement) (result Result, known bool) {
	config := &l.machine.config
	if l.steps = 0; !l.opened {
		l.findOpening(0)
		l.findOpening(1)
		l.opened = true
	}
	l.load([2]redcode.Program(l.programs), [2]int(placement.At), placement.First)
	for warrior := range l.gliders {
		l.gliders[warrior].open()
	}
	for warrior := range l.gliders {
		l.gliders[warrior].plan(0)
	}

	result = Result{Survivors: 3, Cycles: config.Cycles}
	for {
		g, rival := &l.gliders[0], &l.gliders[1]
		if rival.next < g.next {
			g, rival = rival, g
		}
		cycle := g.next / 2
		if cycle >= result.Cycles {
			return result, l.core.streamsHeld(2 * result.Cycles)
		}
		if l.steps++; l.steps > min(maxSteps, stepAllowance+cycle/cyclesPerStep) {
			return Result{}, false
		}
		if g.gliding {
			g.arrive(rival)
			continue
		}
		switch processes, ok := l.step(g, rival); {
		case !ok || processes > 1:
			return Result{}, false
		case processes == 0:
			result.Survivors &^= 1 << g.warrior
			if result.Cycles, g.next = cycle+1, never; !config.FinishCycle {
				return result, l.core.streamsHeld(2 * result.Cycles)
			}
		}
	}
}

// step tries a warrior's next instruction, and returns how many processes it has after.
// What an instruction touches is known only once it has run. If some of that was
// not up to date, it is undone and made so, ready for another try.
func (l *leaper) step(g, rival *glider) (processes int, ok bool) {
	now, pc := g.next, g.queue.waiting()[0]
	if l.core.setOf(pc) == untracked && !l.track(pc, g, rival) {
		return 0, false
	}
	g.trace = slices.Grow(g.trace, 1)
	e := &g.trace[:len(g.trace)+1][len(g.trace)]
	l.machine.executeWatched(g.warrior, e)

	touched := l.core.setOf(pc)
	for _, address := range e.reads.list() {
		touched |= l.core.setOf(address)
	}
	unknown := touched&untracked != 0
	for i := range e.writeCount {
		touched |= l.core.setOf(e.writes[i].address) &^ untracked
	}
	if unknown || rival.gliding && touched&rival.uses != 0 {
		for _, w := range slices.Backward(e.written()) {
			l.core.cells[w.address] = w.before
		}
		g.queue.reset(pc)
		if !unknown {
			rival.disturb(now)
			return 1, true
		}
		first := slices.IndexFunc(e.reads.list(), func(address int32) bool { return l.core.setOf(address) == untracked })
		return 1, l.track(e.reads.addresses[first], g, rival)
	}

	if touched&rival.uses != 0 {
		rival.disturb(now)
	}
	for i := range e.writeCount {
		if w := &e.writes[i]; l.core.setOf(w.address) == untracked {
			l.core.note(w, now)
		}
	}
	g.trace, g.uses, g.next = g.trace[:len(g.trace)+1], g.uses|touched, now+2
	if e.queuedCount == 1 {
		g.tryTakeOff(e.queued[0])
	}
	return int(e.queuedCount), true
}

// track makes a cell true for a warrior that is about to read it, unless there are too many.
func (l *leaper) track(address int32, g, rival *glider) bool {
	if len(l.core.tracked) == maxTracked || bits.OnesCount64(uint64(g.uses)) > maxUses {
		return false
	}
	// A trace holds rubbish for what its writes found in an untracked cell.
	written := l.core.track(address, g.next)
	for _, either := range [...]*glider{g, rival} {
		if !either.gliding && written >= either.tracedSince {
			either.disturb(g.next)
		}
	}
	if rival.gliding {
		rival.watch([]int32{address}, g.next)
	}
	return true
}
