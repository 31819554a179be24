#include "go_asm.h"
#include "textflag.h"
#include "amd64.h"

// func run(s *state, side int)
//
// The frame makes the assembler save BP, which the handlers use.
TEXT ·run(SB), NOSPLIT, $8-16
	MOVQ    s+0(FP), STATE
	MOVQ    state_minusSize(STATE), MINUS_SIZE
	MOVQ    state_slot(STATE), SLOT
	MOVQ    state_count+0(STATE), COUNT0
	MOVQ    state_count+8(STATE), COUNT1
	MOVLQSX 0(SLOT), PC0
	MOVLQSX 4(SLOT), PC1
	FETCH(0, PC0, HANDLER0)
	FETCH(1, PC1, HANDLER1)
	MOVQ    HANDLER0, DX
	CMPQ    side+8(FP), $0
	CMOVQNE HANDLER1, DX
	CALL    DX
	MOVL    PC0, 0(SLOT)
	MOVL    PC1, 4(SLOT)
	MOVQ    SLOT, state_slot(STATE)
	MOVQ    COUNT0, state_count+0(STATE)
	MOVQ    COUNT1, state_count+8(STATE)
	RET

// switchContext stands in for every handler of side 1 in a melee.
//
// It jumps to the handler that the warrior fetched at the end of its last turn, which is in
// GUESS a turn early, so that a mispredicted jump does not wait for memory as well. Another
// warrior may have overwritten the cell since, so the guess is checked.
TEXT switchContext<>(SB), NOSPLIT|NOFRAME, $0
	ADDQ    $8, SLOT
	MOVL    PC0, (SLOT)
	MOVQ    SLOT, context_slot(CONTEXT)
	MOVQ    COUNT0, context_count(CONTEXT)
	MOVQ    HANDLER0, context_handler(CONTEXT)
	DECQ    state_turns(STATE)
	JEQ     done
	MOVQ    context_next(CONTEXT), CONTEXT
	MOVQ    context_slot(CONTEXT), SLOT
	MOVLQSX (SLOT), PC0
	MOVQ    context_count(CONTEXT), COUNT0
	MOVUPS  context_pspace(CONTEXT), X0
	MOVUPS  X0, state_pspace(STATE)
	FETCH(0, PC0, HANDLER0)
	MOVQ    GUESS, T0
	MOVQ    context_next(CONTEXT), DX
	MOVQ    context_handler(DX), GUESS
	CMPQ    T0, HANDLER0
	JNE     stale
	JMP     T0

stale:
	JMP HANDLER0

done:
	RET

DATA  ·switchContextHandler(SB)/8, $switchContext<>(SB)
GLOBL ·switchContextHandler(SB), RODATA|NOPTR, $8
