// The registers that live through a run. Side 0 moves first in each cycle.
//
// An address is kept as its distance below the end of the core, from -size to
// -1. Adding a field to it then carries exactly when the sum must wrap.

#define MINUS_SIZE AX // the division macros borrow and restore it
#define STATE      R8 // the core lies just below it
#define SLOT       R9 // the running cycle's slot in the queues
#define PC0        R10
#define PC1        R11
#define COUNT0     R12
#define COUNT1     R13
#define HANDLER0   R14
#define HANDLER1   R15

#define FORM(at)    (STATE)(at*8)
#define CELL(at)    (STATE)(at*8)
#define FIELD_A(at) cell_a(STATE)(at*8)
#define FIELD_B(at) cell_b(STATE)(at*8)

// FETCH finds a side's handler for the instruction at an address.
#define FETCH(side, at, handler) \
	MOVL FORM(at), DX; \
	MOVQ (state_handlers+side*8)(STATE)(DX*8), handler
