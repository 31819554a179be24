// What the handlers are written in, for amd64. A macro leaves its result in its
// last argument, and may use DX.

#define MINUS_SIZE    AX // division borrows and restores it
#define STATE         R8 // the core lies just below it
#define SLOT          R9
#define PC0           R10
#define PC1           R11
#define COUNT0        R12
#define COUNT1        R13
#define HANDLER0      R14
#define HANDLER1      R15
#define CONTEXT       COUNT1 // in a melee
#define GUESS         PC1 // in a melee
#define PROCESS_LIMIT state_processLimit(STATE)

#define T0 BP
#define T1 BX
#define T2 CX
#define T3 DI
#define T4 SI
#define T5 HANDLER_OWN // free until the turn ends

#define COPY(from, to)          MOVQ from, to
#define JUMP(to)                JMP to
#define IF_EQUAL(x, y, label)   CMPQ x, y; JEQ label
#define IF_UNEQUAL(x, y, label) CMPQ x, y; JNE label
#define IF_GREATER(x, y, label) CMPQ x, y; JGT label

#define LOAD_CELL(at, to)            MOVQ (STATE)(at*8), to
#define LOAD_FIELD(field, at, to)    MOVWQZX field(STATE)(at*8), to
#define STORE_CELL(from, at)         MOVQ from, (STATE)(at*8)
#define STORE_FIELD(field, from, at) MOVW from, field(STATE)(at*8)

#define AHEAD(n, to)  LEAQ n(PC_OWN), to
#define UNWRAP(at)    ADDQ MINUS_SIZE, at
#define OFFSET(at, n) ADDQ at, n; LEAQ (n)(MINUS_SIZE*1), DX; CMOVQCS DX, n
#define PLUS(y, x)    ADDQ y, x; MOVQ MINUS_SIZE, DX; ADDQ x, DX; CMOVQCS DX, x
#define MINUS(y, x)   SUBQ y, x; MOVQ x, DX; SUBQ MINUS_SIZE, DX; CMOVQCC DX, x
#define MINUS_ONE(x)  SUBQ $1, x; CMOVQCS state_largest(STATE), x
#define MAKE_DAT(n)   SHLQ $(cell_b*8), n

#define DIVISION(y, x, part, to) MOVL x, AX; XORL DX, DX; DIVL y; MOVL part, to; MOVQ state_minusSize(STATE), MINUS_SIZE
#define QUOTIENT(y, x)           DIVISION(y, x, AX, x)
#define REMAINDER(y, x)          DIVISION(y, x, DX, x)
#define TIMES(y, x)              IMULL y, x; DIVISION(state_size(STATE), x, DX, x)

#define INCREMENT(field, at) \
	LOAD_FIELD(field, at, DX); \
	INCQ    DX; \
	CMPQ    DX, state_size(STATE); \
	CMOVQEQ state_zero(STATE), DX; \
	STORE_FIELD(field, DX, at)

// P_CELL leaves the place of a cell of P-space in DX.
#define P_CELL(index) \
	DIVISION(state_pspaceSize(STATE), index, DX, DX); \
	SHLQ $2, DX; \
	JNE  2(PC); \
	MOVQ (state_pspace+SIDE*pspaceAddress__size+pspaceAddress_toCell0)(STATE), DX; \
	ADDQ (state_pspace+SIDE*pspaceAddress__size+pspaceAddress_bank)(STATE), DX

#define LOAD_P(index)         P_CELL(index); MOVL (DX), index
#define STORE_P(index, value) P_CELL(index); MOVL value, (DX)

#define QUEUE(at) MOVL at, (SIDE*4)(SLOT)(COUNT*8)
#define SPAWN(at) MOVL at, (8+SIDE*4)(SLOT)(COUNT*8); CMPQ COUNT, PROCESS_LIMIT; ADCQ $0, COUNT
#define DEQUEUE   MOVLQSX (8+SIDE*4)(SLOT), PC_OWN
#define DIE       DECQ COUNT; JNE 2(PC); RET
#define END_CYCLE ADDQ $8, SLOT; CMPQ SLOT, state_pause(STATE); JEQ 2(PC); JMP HANDLER0; RET

#define MARK_READ(at)    MOVQ context_marks(CONTEXT), DX; MOVB $const_Touched, (DX)(at*2)
#define MARK_WRITTEN(at) MOVQ context_marks(CONTEXT), DX; MOVW $(const_Touched+const_Written*256), (DX)(at*2)

// COUNT_SPAWN comes before SPAWN, and counts the new process if there is room for it.
#define COUNT_SPAWN \
	CMPQ COUNT, PROCESS_LIMIT; \
	JGE  5(PC); \
	INCQ context_spawned(CONTEXT); \
	CMPQ COUNT, context_peak(CONTEXT); \
	JLT  2(PC); \
	INCQ context_peak(CONTEXT)

#define FETCH(side, at, handler) MOVL (STATE)(at*8), DX; MOVQ (state_handlers+side*8)(STATE)(DX*8), handler
