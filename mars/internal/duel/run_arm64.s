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
