package threaded

import "unsafe"

// A slot holds one process of each side, as an address less the core size.
type slot [2]int32

// queues holds two queues side by side, so that one pointer is the head of both.
// The handlers only ever move it on, a slot each cycle.
type queues struct {
	slots []slot
	head  int
}

// reserve takes memory for all that queues need under usual rules. Pages that stay unused cost
// nothing, while growing by steps would touch several times as many as are needed.
func (q *queues) reserve(processLimit int) {
	const usualProcesses, usualCycles = 10_000, 1600
	q.slots = sized(q.slots, 2*min(processLimit, usualProcesses)+3*usualCycles)
}

func (q *queues) reset(entries slot) {
	q.slots, q.head = append(q.slots[:0], entries), 0
}

// makeRoom readies the slots for so many cycles, each of which can add a
// process, and returns the address of the head.
func (q *queues) makeRoom(used, cycles int) uintptr {
	// Slide back only past a gap as long as the queues, so a cycle costs one move at most.
	if q.head >= used {
		copy(q.slots, q.slots[q.head:q.head+used])
		q.head = 0
	}
	if needed := q.head + used + 2*cycles + 2; needed > cap(q.slots) {
		q.slots = append(q.slots, make([]slot, needed-len(q.slots))...)
	}
	q.slots = q.slots[:cap(q.slots)]
	return uintptr(unsafe.Pointer(&q.slots[q.head]))
}

// moveTo takes the head to an address, and returns how many slots on that is.
func (q *queues) moveTo(head uintptr) int {
	moved := int((head - uintptr(unsafe.Pointer(&q.slots[q.head]))) / unsafe.Sizeof(slot{}))
	q.head += moved
	return moved
}
