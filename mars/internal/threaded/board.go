// Package threaded plays rounds in threaded assembly code: each form of
// instruction has its own handler, which ends by jumping to the next one.
//
// Nothing here checks its input. Package mars does, before it calls.
package threaded

import (
	"unsafe"

	"github.com/corebook/corebook/redcode"
)

// MaxCoreSize is the largest core whose fields fit a cell.
const MaxCoreSize = 1 << 16

// A cell is an instruction in eight bytes. No instruction makes a new form, so a
// match has only those of its programs and of empty core, and numbers them densely.
type cell struct {
	form uint32 // the index of side 0's handler in state.handlers
	a, b uint16
}

const (
	emptyForm = 0
	wrapForm  = 2
)

// state is what the handlers work on. It lies in a block of memory that the
// garbage collector does not scan, so it holds addresses, not pointers: what
// they point to is kept alive elsewhere, on the heap, where nothing moves.
type state struct {
	pastEnd [2]cell // a skip from the last cell reaches the second

	size, minusSize, largest, zero int
	processLimit, pspaceSize       int

	slot, pause uintptr
	count       [2]int
	bank        [2]uintptr // of P-space
	toCell0     [2]uintptr // from the bank
	turns       int        // left to a melee

	handlers [0]uintptr // as many as there are forms follow, for side 0 and side 1 in turn
}

// A PSpace is one warrior's P-space. Its cell 0 lies apart from the rest.
type PSpace struct {
	Bank  []int32
	Cell0 *int32
}

func (p PSpace) addresses() (bank, toCell0 uintptr) {
	bank = uintptr(unsafe.Pointer(&p.Bank[0]))
	return bank, uintptr(unsafe.Pointer(p.Cell0)) - bank
}

// A board is the core, the state and the programs: what a Duel and a Melee both have.
type board struct {
	memory   []cell // the core, then the state
	core     []cell
	state    *state
	handlers [][2]uintptr // state.handlers

	forms    map[redcode.Instruction]uint32
	programs []program
}

type program struct {
	code   []cell
	start  int
	pspace PSpace
}

// Prepare translates the programs of a match, reusing memory where it can.
func (b *board) Prepare(size, processLimit int, programs []redcode.Program) {
	const stateCells = int(unsafe.Sizeof(state{}) / unsafe.Sizeof(cell{}))
	mostForms := 2
	for _, p := range programs {
		mostForms += len(p.Code)
	}
	b.memory = sized(b.memory, size+stateCells+2*mostForms)
	b.core, b.state = b.memory[:size], (*state)(unsafe.Pointer(&b.memory[size]))
	*b.state = state{
		pastEnd: [2]cell{{form: wrapForm}, {form: wrapForm}},
		size:    size, minusSize: -size, largest: size - 1, processLimit: processLimit,
	}
	b.handlers = unsafe.Slice((*[2]uintptr)(unsafe.Pointer(&b.state.handlers)), mostForms)[:0]
	b.handlers = append(b.handlers, handlersOf(redcode.Instruction{}), wrapHandlers())
	if b.forms == nil {
		b.forms = map[redcode.Instruction]uint32{}
	}
	clear(b.forms)
	b.forms[redcode.Instruction{}] = emptyForm

	b.programs = sized(b.programs, len(programs))
	for warrior, source := range programs {
		p := &b.programs[warrior]
		p.code, p.start = p.code[:0], redcode.Wrap(source.Start, size)
		for _, in := range source.Code {
			p.code = append(p.code, cell{b.formOf(in), uint16(in.A), uint16(in.B)})
		}
	}
}

func (b *board) formOf(in redcode.Instruction) uint32 {
	in.A, in.B = 0, 0
	form, seen := b.forms[in]
	if !seen {
		form = uint32(2 * len(b.handlers))
		b.forms[in], b.handlers = form, append(b.handlers, handlersOf(in))
	}
	return form
}

// place copies a warrior into the core, and returns its entry as the queues hold it.
func (b *board) place(warrior, at int, pspace PSpace) int32 {
	p, size := &b.programs[warrior], len(b.core)
	p.pspace, b.state.pspaceSize = pspace, len(pspace.Bank)
	fitted := copy(b.core[at:], p.code)
	copy(b.core, p.code[fitted:])
	if at+p.start >= size {
		at -= size
	}
	return int32(at + p.start - size)
}

func sized[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	return old[:n]
}
