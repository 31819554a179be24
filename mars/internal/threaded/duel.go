package threaded

import (
	"unsafe"

	"github.com/corebook/corebook/redcode"
)

// A Duel plays rounds between two programs. The zero Duel is ready for Prepare.
type Duel struct {
	match
	queues
	first int
	cycle int
	saved savedState
}

// Prepare translates the programs of a match, reusing memory where it can.
func (d *Duel) Prepare(size, processLimit int, programs []redcode.Program) {
	d.match.Prepare(size, processLimit, programs)
	d.reserve(processLimit)
	d.saved.slots = sized(d.saved.slots, len(d.slots)/2)
}

// Load starts a round.
func (d *Duel) Load(at []int, first int, pspace func(warrior int) PSpace) {
	clear(d.core)
	d.first, d.cycle = first, 0
	d.saved.count = [2]int{}
	var entries slot
	for side := range entries {
		warrior, s := first^side, d.state
		entries[side] = d.place(warrior, at[warrior], pspace(warrior))
		s.count[side] = 1
		s.pspace[side] = d.programs[warrior].pspace.address()
	}
	d.reset(entries)
}

// TakeOver goes on with a melee's round between the two warriors that are left, as warriors
// 0 and 1 and from cycle 0. The Duel must have been prepared with all the melee's programs.
func (d *Duel) TakeOver(m *Melee, warriors [2]int) {
	copy(d.core, m.core)
	d.first, d.cycle = 0, 0
	d.saved.count = [2]int{}
	s := d.state
	s.pspaceSize = m.state.pspaceSize
	for side, warrior := range warriors {
		c := &m.contexts[warrior]
		s.count[side], s.pspace[side] = c.count, c.pspace
	}
	d.slots, d.head = sized(d.slots, max(s.count[0], s.count[1])), 0
	for side, warrior := range warriors {
		for i, process := range m.waiting(warrior) {
			d.slots[i][side] = process[0]
		}
	}
}

// Run plays so many cycles, or until a warrior is out.
func (d *Duel) Run(cycles int) {
	d.cycle += d.resume(0, cycles)
	if d.Over() {
		d.cycle++
	}
}

// FinishCycle gives the second mover its turn, if the round ended before it.
func (d *Duel) FinishCycle() {
	if d.state.count[0] == 0 {
		d.resume(1, 1)
	}
}

// resume runs from one side's turn, and returns how many cycles it completed.
func (d *Duel) resume(side, cycles int) int {
	s := d.state
	s.slot = d.makeRoom(max(s.count[0], s.count[1]), cycles)
	s.pause = s.slot + uintptr(cycles)*unsafe.Sizeof(slot{})
	run(s, side)
	return d.moveTo(s.slot)
}

// Over reports whether a warrior is out.
func (d *Duel) Over() bool { return d.state.count[0] == 0 || d.state.count[1] == 0 }

// Cycle counts the cycles played. The one in which a warrior died counts.
func (d *Duel) Cycle() int { return d.cycle }

// Survivors has bit i set if warrior i is alive.
func (d *Duel) Survivors() uint64 {
	return uint64(min(d.state.count[0], 1)<<d.first | min(d.state.count[1], 1)<<(1-d.first))
}
