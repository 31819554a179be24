// One side's handlers. Each side has its own copy, so nothing is swapped between
// turns. Side 0 moves first in each cycle. The file that includes this one says
// which registers are the side's own; the processor's file defines the rest.
//
// An address is kept as its distance below the end of the core, from -size to
// -1. Adding a field to it then carries exactly when the sum must wrap.
//
// The running process is in SLOT and the others follow it, so the tail of a
// queue is COUNT slots on, and moves with SLOT at no cost.

#include "go_asm.h"
#include "textflag.h"

#ifdef GOARCH_amd64
#include "amd64.h"
#endif
#ifdef GOARCH_arm64
#include "arm64.h"
#endif

#define HANDLER(name, entry, a, b, operation) \
	DATA HANDLERS+entry(SB)/8, $name<>(SB); \
	TEXT name<>(SB), NOSPLIT|NOFRAME, $0; a; b; operation

#define NOTHING NOP

// PASS fetches this side's next handler a turn early, before the jump to the
// other side's. A mispredicted jump then never waits for memory as well.
#define PASS FETCH(SIDE, PC_OWN, HANDLER_OWN); END_TURN
#define NEXT DEQUEUE; PASS

// CONTINUE_AT is QUEUE and NEXT. A lone process stays in its register, which
// saves waiting for a store to come back as a load.
#define CONTINUE_AT(at) \
	IF_UNEQUAL(COUNT, $1, several); \
	COPY(at, PC_OWN); \
	PASS; \
several: \
	QUEUE(at); \
	NEXT

// A cell that is written whole may be the other side's next instruction. Its handler
// was fetched early, so it must then be fetched again.
#define CHECK_OTHER(at) IF_EQUAL(at, PC_OTHER, stale); fresh:
#define REFETCH_OTHER   stale: FETCH((1-SIDE), PC_OTHER, HANDLER_OTHER); JMP fresh

// No handler checks for a step past the end of the core. The cells there run this one,
// which wraps the address and runs the real instruction.
TEXT wrapAround<>(SB), NOSPLIT|NOFRAME, $0
	UNWRAP(PC_OWN)
	FETCH(SIDE, PC_OWN, HANDLER_OWN)
	JUMP(HANDLER_OWN)

DATA  WRAP_HANDLER(SB)/8, $wrapAround<>(SB)
GLOBL WRAP_HANDLER(SB), RODATA|NOPTR, $8
