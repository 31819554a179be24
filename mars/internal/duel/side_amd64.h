// What the generated handlers are written in. Each side has its own copy of
// them, so nothing is swapped between turns. The file that includes this one
// defines SIDE and which registers are its own.

#define HANDLER(name, entry, a, b, operation) \
	DATA HANDLERS+entry(SB)/8, $name<>(SB); \
	TEXT name<>(SB), NOSPLIT|NOFRAME, $0; a; b; operation

#define NOTHING       NOP
#define PROCESS_LIMIT state_processLimit(STATE)

// Each of these leaves its result in its last argument.
#define OFFSET(at, n)   ADDQ at, n; LEAQ (n)(MINUS_SIZE*1), DX; CMOVQCS DX, n
#define ADD(y, x)       ADDQ y, x; MOVQ MINUS_SIZE, DX; ADDQ x, DX; CMOVQCS DX, x
#define SUBTRACT(y, x)  SUBQ y, x; MOVQ x, DX; SUBQ MINUS_SIZE, DX; CMOVQCC DX, x
#define MINUS_ONE(x)    SUBQ $1, x; CMOVQCS state_largest(STATE), x
#define MAKE_DAT(n)     SHLQ $(cell_b*8), n
#define DIVISION(y, x, part, result) MOVL x, AX; XORL DX, DX; DIVL y; MOVL part, result; MOVQ state_minusSize(STATE), MINUS_SIZE
#define DIVIDE(y, x)    DIVISION(y, x, AX, x)
#define REMAINDER(y, x) DIVISION(y, x, DX, x)
#define MULTIPLY(y, x)  IMULL y, x; DIVISION(state_size(STATE), x, DX, x)

#define INCREMENT(field) \
	MOVWQZX field, DX; \
	INCQ    DX; \
	CMPQ    DX, state_size(STATE); \
	CMOVQEQ state_zero(STATE), DX; \
	MOVW    DX, field

// P_CELL leaves the place of a cell of P-space in DX.
#define P_CELL(index) \
	DIVISION(state_pspaceSize(STATE), index, DX, DX); \
	SHLQ $2, DX; \
	JNE  2(PC); \
	MOVQ (state_toCell0+SIDE*8)(STATE), DX; \
	ADDQ (state_bank+SIDE*8)(STATE), DX

#define LOAD_P(index)         P_CELL(index); MOVL (DX), index
#define STORE_P(index, value) P_CELL(index); MOVL value, (DX)

// The running process is in SLOT and the others follow it, so the tail of a
// queue is COUNT slots on, and moves with SLOT at no cost.
#define QUEUE(at) MOVL at, (SIDE*4)(SLOT)(COUNT*8)
#define SPAWN(at) MOVL at, (8+SIDE*4)(SLOT)(COUNT*8); CMPQ COUNT, PROCESS_LIMIT; ADCQ $0, COUNT
#define DIE       DECQ COUNT; JNE 2(PC); RET

// NEXT fetches this side's next handler a turn early, before the jump to the
// other side's. A mispredicted jump then never waits for memory as well.
#define NEXT \
	MOVLQSX (8+SIDE*4)(SLOT), PC_OWN; \
	FETCH(SIDE, PC_OWN, HANDLER_OWN); \
	END_TURN

// CONTINUE_AT is QUEUE and NEXT. A lone process stays in its register, which
// saves waiting for a store to come back as a load.
#define CONTINUE_AT(at) \
	CMPQ COUNT, $1; \
	JNE  several; \
	MOVQ at, PC_OWN; \
	FETCH(SIDE, PC_OWN, HANDLER_OWN); \
	END_TURN; \
several: \
	QUEUE(at); \
	NEXT

// The price of fetching early: a cell written whole may be the other side's next.
#define CHECK_OTHER(at) CMPQ at, PC_OTHER; JEQ stale; fresh:
#define REFETCH_OTHER   stale: FETCH((1-SIDE), PC_OTHER, HANDLER_OTHER); JMP fresh

// Stepping past the end of the core is not checked. It reaches a cell that runs this.
TEXT wrapAround<>(SB), NOSPLIT|NOFRAME, $0
	ADDQ MINUS_SIZE, PC_OWN
	FETCH(SIDE, PC_OWN, HANDLER_OWN)
	JMP  HANDLER_OWN

DATA  WRAP_HANDLER(SB)/8, $wrapAround<>(SB)
GLOBL WRAP_HANDLER(SB), RODATA|NOPTR, $8
