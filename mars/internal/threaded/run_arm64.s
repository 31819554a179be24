#include "go_asm.h"
#include "textflag.h"
#include "arm64.h"

// func run(s *state, side int)
TEXT ·run(SB), NOSPLIT, $0-16
	MOVD s+0(FP), STATE
	MOVD state_size(STATE), SIZE
	MOVD state_processLimit(STATE), PROCESS_LIMIT
	MOVD state_pause(STATE), PAUSE
	MOVD state_slot(STATE), SLOT
	LDP  state_count(STATE), (COUNT0, COUNT1)
	MOVW 0(SLOT), PC0
	MOVW 4(SLOT), PC1
	FETCH(0, PC0, HANDLER0)
	FETCH(1, PC1, HANDLER1)
	MOVD side+8(FP), R19
	CMP  $0, R19
	CSEL EQ, HANDLER0, HANDLER1, R19
	CALL (R19)
	MOVW PC0, 0(SLOT)
	MOVW PC1, 4(SLOT)
	MOVD SLOT, state_slot(STATE)
	STP  (COUNT0, COUNT1), state_count(STATE)
	RET

// switchContext stands in for every handler of side 1 in a melee. run_amd64.s explains GUESS.
TEXT switchContext<>(SB), NOSPLIT|NOFRAME, $0
	ADD  $8, SLOT
	MOVW PC0, (SLOT)
	STP  (SLOT, COUNT0), context_slot(CONTEXT)
	MOVD HANDLER0, context_handler(CONTEXT)
	MOVD state_turns(STATE), R19
	SUB  $1, R19
	MOVD R19, state_turns(STATE)
	CBZ  R19, done
	MOVD context_next(CONTEXT), CONTEXT
	LDP  context_slot(CONTEXT), (SLOT, COUNT0)
	MOVW (SLOT), PC0
	LDP  context_pspace(CONTEXT), (R19, R20)
	STP  (R19, R20), state_pspace(STATE)
	FETCH(0, PC0, HANDLER0)
	MOVD GUESS, T0
	MOVD context_next(CONTEXT), R19
	MOVD context_handler(R19), GUESS
	CMP  T0, HANDLER0
	BNE  stale
	JMP  (T0)

stale:
	JMP (HANDLER0)

done:
	RET

DATA  ·switchContextHandler(SB)/8, $switchContext<>(SB)
GLOBL ·switchContextHandler(SB), RODATA|NOPTR, $8
