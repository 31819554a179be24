// Package duel plays two warriors in threaded assembly code: each form of
// instruction has its own handler, which ends by jumping to the next one.
//
// Nothing here checks its input. Package mars does, before it calls.
package duel

import (
	"unsafe"

	"github.com/corebook/corebook/redcode"
)

// MaxCoreSize is the largest core whose fields fit a cell.
const MaxCoreSize = 1 << 16

// A cell is an instruction in eight bytes. No instruction makes a new form, so a
// duel has only those of its programs and of empty core, and numbers them densely.
type cell struct {
	form uint32 // the index of side 0's handler in state.handlers
	a, b uint16
}

const (
	emptyForm = 0
	wrapForm  = 2
)

// A slot holds one process of each side, as an address less the core size. The
// two queues run side by side, so that one pointer serves as the head of both.
type slot [2]int32

// state is what the handlers work on. It lies in a block of memory that the
// garbage collector does not scan, so it holds addresses, not pointers: Duel
// keeps what they point to alive, on the heap, where nothing moves.
type state struct {
	pastEnd [2]cell // a skip from the last cell reaches the second

	size, minusSize, largest, zero int
	processLimit, pspaceSize       int

	slot, pause uintptr
	count       [2]int
	bank        [2]uintptr // of P-space
	toCell0     [2]uintptr // from the bank

	handlers [0]uintptr // as many as there are forms follow, for side 0 and side 1 in turn
}

// A Duel plays rounds between two programs. The zero Duel is ready for Prepare.
type Duel struct {
	memory []cell // the core, then the state
	core   []cell
	state  *state
	slots  []slot
	head   int // the slot of the next cycle

	code   [2][]cell
	start  [2]int
	pspace [2]PSpace
	forms  map[redcode.Instruction]uint32
	first  int
	cycle  int
	mark   mark
}

// A PSpace is one warrior's P-space. Its cell 0 lies apart from the rest.
type PSpace struct {
	Bank  []int32
	Cell0 *int32
}

// Prepare readies the Duel for two programs, reusing its memory where it can.
func (d *Duel) Prepare(size, processLimit int, programs []redcode.Program) {
	const stateCells = int(unsafe.Sizeof(state{}) / unsafe.Sizeof(cell{}))
	mostForms := 2 + len(programs[0].Code) + len(programs[1].Code)
	d.memory = sized(d.memory, size+stateCells+2*mostForms)
	d.core, d.state = d.memory[:size], (*state)(unsafe.Pointer(&d.memory[size]))
	*d.state = state{
		pastEnd: [2]cell{{form: wrapForm}, {form: wrapForm}},
		size:    size, minusSize: -size, largest: size - 1, processLimit: processLimit,
	}

	handlers := unsafe.Slice((*[2]uintptr)(unsafe.Pointer(&d.state.handlers)), mostForms)[:0]
	handlers = append(handlers, handlersOf(redcode.Instruction{}), wrapHandlers())
	if d.forms == nil {
		d.forms = map[redcode.Instruction]uint32{}
	}
	clear(d.forms)
	d.forms[redcode.Instruction{}] = emptyForm
	for warrior, program := range programs {
		d.code[warrior], d.start[warrior] = d.code[warrior][:0], (program.Start%size+size)%size
		for _, in := range program.Code {
			form := in
			form.A, form.B = 0, 0
			if _, seen := d.forms[form]; !seen {
				d.forms[form] = uint32(2 * len(handlers))
				handlers = append(handlers, handlersOf(form))
			}
			d.code[warrior] = append(d.code[warrior], cell{d.forms[form], uint16(in.A), uint16(in.B)})
		}
	}
}

func sized[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	return old[:n]
}

// Load starts a round.
func (d *Duel) Load(at []int, first int, pspace [2]PSpace) {
	clear(d.core)
	d.first, d.pspace, d.cycle, d.head = first, pspace, 0, 0
	d.mark.count = [2]int{}
	d.makeRoom(0, 1)
	s := d.state
	for side := range 2 {
		warrior := first ^ side
		fitted := copy(d.core[at[warrior]:], d.code[warrior])
		copy(d.core, d.code[warrior][fitted:])
		entry := at[warrior] + d.start[warrior] - s.size
		if entry >= 0 {
			entry -= s.size
		}
		d.slots[0][side], s.count[side] = int32(entry), 1
		s.bank[side] = uintptr(unsafe.Pointer(&pspace[warrior].Bank[0]))
		s.toCell0[side] = uintptr(unsafe.Pointer(pspace[warrior].Cell0)) - s.bank[side]
	}
	s.pspaceSize = len(pspace[0].Bank)
}

// makeRoom readies the slots for so many cycles. Each moves the head one slot
// on, and can add a process.
func (d *Duel) makeRoom(used, cycles int) {
	// Slide back only past a gap as long as the queues, so a cycle costs one move at most.
	if d.head >= used {
		copy(d.slots, d.slots[d.head:d.head+used])
		d.head = 0
	}
	if needed := d.head + used + 2*cycles + 2; needed > len(d.slots) {
		d.slots = append(d.slots, make([]slot, needed-len(d.slots))...)
	}
}

// Run plays so many cycles, or until a warrior is out.
func (d *Duel) Run(cycles int) {
	s := d.state
	d.makeRoom(max(s.count[0], s.count[1]), cycles)
	done := d.resume(0, cycles)
	d.head += done
	d.cycle += done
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
	const slotSize = unsafe.Sizeof(slot{})
	s, from := d.state, uintptr(unsafe.Pointer(&d.slots[d.head]))
	s.slot, s.pause = from, from+uintptr(cycles)*slotSize
	run(s, side)
	return int((s.slot - from) / slotSize)
}

// Cycle counts the cycles played. The one in which a warrior died counts.
func (d *Duel) Cycle() int { return d.cycle }

// Survivors has bit i set if warrior i is alive.
func (d *Duel) Survivors() uint64 {
	return uint64(min(d.state.count[0], 1)<<d.first | min(d.state.count[1], 1)<<(1-d.first))
}

// Over reports whether a warrior is out.
func (d *Duel) Over() bool { return d.state.count[0] == 0 || d.state.count[1] == 0 }
