package threaded

import (
	"unsafe"

	"github.com/corebook/corebook/redcode"
)

// A Melee plays rounds between any number of programs. Every warrior runs as side 0.
// Side 1's handlers are all replaced by switchContext, which saves the registers of the
// warrior that has just moved and loads those of the next.
type Melee struct {
	match
	contexts  []context // by warrior
	savedCore []cell
}

// A context holds a warrior's registers while it waits for its turn.
type context struct {
	slot    uintptr
	count   int
	pspace  pspaceAddress
	handler uintptr // of its next instruction, unless that has been overwritten
	next    uintptr // the context of the warrior that moves after it

	// Only a Counter uses these.
	marks         uintptr // the end of the warrior's Counts.Marks
	spawned, peak int

	queues queues // Only side 0's is used. Side 1's stays zero, an address that is safe to fetch.
	saved  []slot // the processes at the last SaveState
}

// Prepare translates the programs of a match, reusing memory where it can.
func (m *Melee) Prepare(size, processLimit int, programs []redcode.Program) {
	m.match.Prepare(size, processLimit, programs)
	m.contexts = sized(m.contexts, len(programs))
	for warrior := range m.contexts {
		m.contexts[warrior].queues.reserve(processLimit)
	}
	for form := range m.handlers {
		m.handlers[form][1] = switchContextHandler
	}
}

// Load starts a round, placing the warriors in the order given.
func (m *Melee) Load(at, order []int, pspace func(warrior int) PSpace) {
	clear(m.core)
	for _, warrior := range order {
		c := &m.contexts[warrior]
		c.queues.reset(slot{m.place(warrior, at[warrior], pspace(warrior))})
		c.pspace = m.programs[warrior].pspace.address()
		c.count = 1
	}
}

// Run gives the living warriors turns, from living[turn] on, until it has given
// most or one is out. It returns how many it gave.
func (m *Melee) Run(living []int, turn, most int) (turns int, out bool) {
	for i, warrior := range living {
		c := &m.contexts[warrior]
		c.slot = c.queues.makeRoom(c.count, most/len(living)+1)
		c.next = uintptr(unsafe.Pointer(&m.contexts[living[(i+1)%len(living)]]))
	}
	s, first := m.state, &m.contexts[living[turn]]
	s.slot, s.pspace[0] = first.slot, first.pspace
	s.turns = most
	// Side 1 has no processes to count, so its register holds the running context.
	s.count = [2]int{first.count, int(uintptr(unsafe.Pointer(first)))}
	run(s, 0)
	for _, warrior := range living {
		c := &m.contexts[warrior]
		c.queues.moveTo(c.slot)
		c.queues.slots[c.queues.head][1] = 0 // run leaves side 1's register here, and that held no address.
	}
	if s.count[0] == 0 {
		return most - s.turns + 1, true
	}
	return most, false
}
