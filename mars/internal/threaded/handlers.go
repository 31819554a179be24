//go:build amd64 || arm64

package threaded

import "github.com/corebook/corebook/redcode"

// Supported says whether this processor has handlers.
const Supported = true

// Defined in assembly.
var (
	handlers0, handlers1       [numOperations][redcode.NumModes][redcode.NumModes]uintptr
	wrapHandler0, wrapHandler1 uintptr
	switchContextHandler       uintptr
	countingHandlers           [numOperations][redcode.NumModes][redcode.NumModes]uintptr
	countingWrapHandler        uintptr
)

// run calls one side's next handler. The handlers jump from one to the next, and
// return when a side is out or the queues reach s.pause.
//
//go:noescape
func run(s *state, side int)

func handlersOf(in redcode.Instruction) [2]uintptr {
	operation := operations[in.Opcode][in.Modifier]
	return [2]uintptr{handlers0[operation][in.AMode][in.BMode], handlers1[operation][in.AMode][in.BMode]}
}

// useCountingHandlers gives side 0 the handlers that count.
func (m *match) useCountingHandlers() {
	m.handlers[wrapForm/2][0] = countingWrapHandler
	for in, form := range m.forms {
		m.handlers[form/2][0] = countingHandlers[operations[in.Opcode][in.Modifier]][in.AMode][in.BMode]
	}
}

func wrapHandlers() [2]uintptr { return [2]uintptr{wrapHandler0, wrapHandler1} }
