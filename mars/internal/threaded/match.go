// Package threaded plays rounds in threaded assembly code: each form of instruction (an
// opcode, a modifier and two modes) has its own handler, which ends by jumping to the next one.
// Nothing is decoded as the round runs, and there is no central dispatch to mispredict.
//
// The handlers are printed by mars/internal/gen from the same statement as the Machine, in
// macros that amd64.h and arm64.h define. The two warriors of a Duel are sides 0 and 1, each
// with its own registers and its own copy of the handlers; side.h says how they take turns.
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

// Every match has these forms. They count in twos, since a form has a handler for each side.
const (
	emptyForm = 0
	wrapForm  = 2 // for the cells past the end of the core, which send a process round to the start
)

// state is what the handlers work on. It lies in a block of memory that the
// garbage collector does not scan, so it holds addresses, not pointers: what
// they point to is kept alive elsewhere, on the heap, where nothing moves.
type state struct {
	pastEnd [2]cell // a skip from the last cell reaches the second

	size, minusSize, largest, zero int // constants, for instructions that take them from memory
	processLimit, pspaceSize       int

	slot, pause uintptr // the head of the queues, and the slot at which to return
	count       [2]int  // of processes
	pspace      [2]pspaceAddress
	turns       int // left to a melee

	handlers [0]uintptr // as many as there are forms follow, for side 0 and side 1 in turn
}

// A PSpace is one warrior's P-space. Its cell 0 lies apart from the rest.
type PSpace struct {
	Bank  []int32
	Cell0 *int32
}

// A pspaceAddress is where the handlers find a PSpace.
type pspaceAddress struct {
	bank    uintptr
	toCell0 uintptr // from the bank
}

func (p PSpace) address() pspaceAddress {
	bank := uintptr(unsafe.Pointer(&p.Bank[0]))
	return pspaceAddress{bank, uintptr(unsafe.Pointer(p.Cell0)) - bank}
}

// A match is the core, the state and the programs: what a Duel and a Melee both have.
type match struct {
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
func (m *match) Prepare(size, processLimit int, programs []redcode.Program) {
	const stateCells = int(unsafe.Sizeof(state{}) / unsafe.Sizeof(cell{}))
	mostForms := 2
	for _, p := range programs {
		mostForms += len(p.Code)
	}
	m.memory = sized(m.memory, size+stateCells+2*mostForms)
	m.core = m.memory[:size]
	m.state = (*state)(unsafe.Pointer(&m.memory[size]))
	*m.state = state{
		pastEnd: [2]cell{{form: wrapForm}, {form: wrapForm}},
		size:    size, minusSize: -size, largest: size - 1, processLimit: processLimit,
	}
	m.handlers = unsafe.Slice((*[2]uintptr)(unsafe.Pointer(&m.state.handlers)), mostForms)[:0]
	m.handlers = append(m.handlers, handlersOf(redcode.Instruction{}), wrapHandlers())
	if m.forms == nil {
		m.forms = map[redcode.Instruction]uint32{}
	}
	clear(m.forms)
	m.forms[redcode.Instruction{}] = emptyForm

	m.programs = sized(m.programs, len(programs))
	for warrior, source := range programs {
		p := &m.programs[warrior]
		p.code, p.start = p.code[:0], redcode.Wrap(source.Start, size)
		for _, in := range source.Code {
			p.code = append(p.code, cell{m.formOf(in), uint16(in.A), uint16(in.B)})
		}
	}
}

func (m *match) formOf(in redcode.Instruction) uint32 {
	in.A, in.B = 0, 0
	form, seen := m.forms[in]
	if !seen {
		form = uint32(2 * len(m.handlers))
		m.forms[in] = form
		m.handlers = append(m.handlers, handlersOf(in))
	}
	return form
}

// place copies a warrior into the core, and returns its entry as the queues hold it.
func (m *match) place(warrior, at int, pspace PSpace) int32 {
	p, size := &m.programs[warrior], len(m.core)
	p.pspace, m.state.pspaceSize = pspace, len(pspace.Bank)
	fitted := copy(m.core[at:], p.code)
	copy(m.core, p.code[fitted:])
	if at+p.start >= size {
		at -= size
	}
	return int32(at + p.start - size)
}

// sized returns a slice of length n, in old's memory if that is large enough.
func sized[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	return old[:n]
}
