package threaded

import (
	"unsafe"

	"github.com/corebook/corebook/redcode"
)

// A Melee plays rounds between any number of programs. Every warrior runs as
// side 0, and in side 1's place a routine swaps one seat's registers for the next's.
type Melee struct {
	board
	seats []seat // by warrior
}

// A seat is a warrior's registers while it waits for its turn.
type seat struct {
	slot          uintptr
	count         int
	bank, toCell0 uintptr
	next          uintptr // the seat that moves after it

	queues queues // it uses side 0's; side 1's stays zero, which is a valid address
}

// Prepare translates the programs of a match, reusing memory where it can.
func (m *Melee) Prepare(size, processLimit int, programs []redcode.Program) {
	m.board.Prepare(size, processLimit, programs)
	m.seats = sized(m.seats, len(programs))
	for form := range m.handlers {
		m.handlers[form][1] = nextSeatHandler
	}
}

// Load starts a round, placing the warriors in the order given.
func (m *Melee) Load(at, order []int, pspace func(warrior int) PSpace) {
	clear(m.core)
	for _, warrior := range order {
		seat := &m.seats[warrior]
		seat.queues.reset(slot{m.place(warrior, at[warrior], pspace(warrior))})
		seat.bank, seat.toCell0 = m.programs[warrior].pspace.addresses()
		seat.count = 1
	}
}

// Run gives the living warriors turns, from living[turn] on, until it has given
// most or one is out. It returns how many it gave.
func (m *Melee) Run(living []int, turn, most int) (turns int, out bool) {
	for i, warrior := range living {
		seat := &m.seats[warrior]
		seat.slot = seat.queues.makeRoom(seat.count, most/len(living)+1)
		seat.next = uintptr(unsafe.Pointer(&m.seats[living[(i+1)%len(living)]]))
	}
	s, first := m.state, &m.seats[living[turn]]
	s.slot, s.bank[0], s.toCell0[0], s.turns = first.slot, first.bank, first.toCell0, most
	s.count = [2]int{first.count, int(uintptr(unsafe.Pointer(first)))}
	run(s, 0)
	for _, warrior := range living {
		m.seats[warrior].queues.moveTo(m.seats[warrior].slot)
	}
	if s.count[0] == 0 {
		return most - s.turns + 1, true
	}
	return most, false
}
