#include "go_asm.h"
#include "textflag.h"
#include "registers_amd64.h"

#define SIDE          1
#define COUNT         COUNT1
#define PC_OWN        PC1
#define PC_OTHER      PC0
#define HANDLER_OWN   HANDLER1
#define HANDLER_OTHER HANDLER0
#define HANDLERS      ·handlers1
#define WRAP_HANDLER  ·wrapHandler1

// This side ends the cycle.
#define END_TURN ADDQ $8, SLOT; CMPQ SLOT, state_pause(STATE); JEQ 2(PC); JMP HANDLER0; RET

#include "side_amd64.h"
#include "handlers_gen_amd64.h"
