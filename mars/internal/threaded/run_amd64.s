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
TEXT switchContext<>(SB), NOSPLIT|NOFRAME, $0
	ADDQ    $8, SLOT
	MOVL    PC0, (SLOT)
	MOVQ    SLOT, context_slot(CONTEXT)
	MOVQ    COUNT0, context_count(CONTEXT)
	DECQ    state_turns(STATE)
	JEQ     done
	MOVQ    context_next(CONTEXT), CONTEXT
	MOVQ    context_slot(CONTEXT), SLOT
	MOVLQSX (SLOT), PC0
	FETCH(0, PC0, HANDLER0)
	MOVQ    context_count(CONTEXT), COUNT0
	MOVQ    context_bank(CONTEXT), DX
	MOVQ    DX, state_bank(STATE)
	MOVQ    context_toCell0(CONTEXT), DX
	MOVQ    DX, state_toCell0(STATE)
	JMP     HANDLER0

done:
	RET

DATA  ·switchContextHandler(SB)/8, $switchContext<>(SB)
GLOBL ·switchContextHandler(SB), RODATA|NOPTR, $8
