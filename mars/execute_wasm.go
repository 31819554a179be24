package mars

import "unsafe"

// Go compiles every branch for WebAssembly as a jump through one table, which makes the interpreter
// that is printed in Go several times slower there. So this one is printed in WebAssembly itself.

// mostTurns bounds one call of runTurns, and so the room that a queue must have.
const mostTurns = 4096

// A warriorState is a living warrior as runTurns sees it. The addresses are of memory that the Machine keeps alive.
type warriorState struct {
	head, tail  uintptr // of its queue
	bank, cell0 uintptr // of its P-space
	toNext      int     // the bytes from here to the warrior whose turn is next
}

// runTurns runs instructions in turn, from the given warrior on, until it has run
// most or a queue is empty. It returns how many of most are left.
//
//go:noescape
func runTurns(first *warriorState, core *cell, size, most, processLimit, pspaceSize int) (left int)

// execute runs instructions in turn, with no limits and no notes. It stops when
// it has run most, or a warrior is out, or sooner. It returns how many it ran.
func (m *Machine) execute(most int) (ran int, out bool) {
	const stateSize, addressSize = int(unsafe.Sizeof(warriorState{})), unsafe.Sizeof(int32(0))
	most = min(most, mostTurns)
	states := make([]warriorState, 0, 4)
	for _, warrior := range m.living {
		q, pspace := &m.queues[warrior], m.pspace.of(warrior)
		q.reserve(2 * (most/len(m.living) + 1)) // A turn queues two processes at most.
		head := addressOf(&q.addresses[q.head])
		states = append(states, warriorState{
			head: head, tail: head + uintptr(q.len())*addressSize,
			bank: addressOf(&pspace.Bank[0]), cell0: addressOf(pspace.Cell0), toNext: stateSize,
		})
	}
	states[len(states)-1].toNext -= len(states) * stateSize

	left := runTurns(&states[m.turn], &m.core[0], len(m.core), most, m.config.Processes, m.pspace.size)

	for i, warrior := range m.living {
		q := &m.queues[warrior]
		start := addressOf(&q.addresses[0])
		q.head = int((states[i].head - start) / addressSize)
		q.addresses = q.addresses[:(states[i].tail-start)/addressSize]
		out = out || q.len() == 0
	}
	return most - left, out
}

func addressOf(number *int32) uintptr { return uintptr(unsafe.Pointer(number)) }

// reserve makes room for that many pushes.
func (q *queue) reserve(pushes int) {
	if cap(q.addresses)-len(q.addresses) >= pushes {
		return
	}
	room := q.addresses[:0]
	if wanted := 2 * (q.len() + pushes); cap(room) < wanted {
		room = make([]int32, 0, 2*wanted)
	}
	q.addresses, q.head = append(room, q.waiting()...), 0
}
