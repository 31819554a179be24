// What the handlers are written in, for arm64. A macro leaves its result in its
// last argument, and may use R19 and R20.

#define STATE         R0 // the core lies just below it
#define SIZE          R1
#define SLOT          R2
#define PC0           R3
#define PC1           R4
#define COUNT0        R5
#define COUNT1        R6
#define HANDLER0      R7
#define HANDLER1      R8
#define CONTEXT       COUNT1 // in a melee
#define GUESS         PC1 // in a melee
#define PROCESS_LIMIT R21
#define PAUSE         R22

#define T0 R9
#define T1 R10
#define T2 R11
#define T3 R12
#define T4 R13
#define T5 R14

#define COPY(from, to)          MOVD from, to
#define JUMP(to)                JMP (to)
#define IF_EQUAL(x, y, label)   CMP y, x; BEQ label
#define IF_UNEQUAL(x, y, label) CMP y, x; BNE label
#define IF_GREATER(x, y, label) CMP y, x; BGT label

#define LOAD_CELL(at, to)            MOVD (STATE)(at<<3), to
#define LOAD_FIELD(field, at, to)    ADD at<<3, STATE, R19; MOVHU field(R19), to
#define STORE_CELL(from, at)         MOVD from, (STATE)(at<<3)
#define STORE_FIELD(field, from, at) ADD at<<3, STATE, R19; MOVH from, field(R19)

#define AHEAD(n, to)    ADD $n, PC_OWN, to
#define UNWRAP(at)      SUB SIZE, at
#define OFFSET(at, n)   ADDS at, n; SUB SIZE, n, R19; CSEL CS, R19, n, n
#define PLUS(y, x)      ADD y, x; SUBS SIZE, x, R19; CSEL HS, R19, x, x
#define MINUS(y, x)     SUBS y, x; ADD SIZE, x, R19; CSEL LO, R19, x, x
#define MINUS_ONE(x)    MINUS($1, x)
#define MAKE_DAT(n)     LSL $(cell_b*8), n
#define QUOTIENT(y, x)  UDIV y, x
#define REMAINDER(y, x) UREM y, x
#define TIMES(y, x)     MUL y, x; UREM SIZE, x

#define INCREMENT(field, at) \
	LOAD_FIELD(field, at, R20); \
	ADD  $1, R20; \
	CMP  SIZE, R20; \
	CSEL EQ, ZR, R20, R20; \
	MOVH R20, field(R19)

// P_CELL leaves the place of a cell of P-space in R19.
#define P_CELL(index) \
	MOVD state_pspaceSize(STATE), R20; \
	UREM R20, index, R19; \
	LSL  $2, R19; \
	CBNZ R19, 2(PC); \
	MOVD (state_pspace+SIDE*pspaceAddress__size+pspaceAddress_toCell0)(STATE), R19; \
	MOVD (state_pspace+SIDE*pspaceAddress__size+pspaceAddress_bank)(STATE), R20; \
	ADD  R20, R19

#define LOAD_P(index)         P_CELL(index); MOVWU (R19), index
#define STORE_P(index, value) P_CELL(index); MOVW value, (R19)

#define QUEUE(at) ADD COUNT<<3, SLOT, R19; MOVW at, (SIDE*4)(R19)
#define SPAWN(at) ADD COUNT<<3, SLOT, R19; MOVW at, (8+SIDE*4)(R19); CMP PROCESS_LIMIT, COUNT; CINC LT, COUNT, COUNT
#define DEQUEUE   MOVW (8+SIDE*4)(SLOT), PC_OWN
#define DIE       SUBS $1, COUNT; BNE 2(PC); RET
#define END_CYCLE ADD $8, SLOT; CMP PAUSE, SLOT; BEQ 2(PC); JMP (HANDLER0); RET

#define MARK(store, mark, at) MOVD context_marks(CONTEXT), R19; ADD at<<1, R19; MOVD $(mark), R20; store R20, (R19)
#define MARK_READ(at)         MARK(MOVB, const_Touched, at)
#define MARK_WRITTEN(at)      MARK(MOVH, const_Touched+const_Written*256, at)

// COUNT_SPAWN comes before SPAWN, and counts the new process if there is room for it.
#define COUNT_SPAWN \
	CMP  PROCESS_LIMIT, COUNT; \
	BGE  6(PC); \
	LDP  context_spawned(CONTEXT), (R19, R20); \
	ADD  $1, R19; \
	CMP  R20, COUNT; \
	CINC GE, R20, R20; \
	STP  (R19, R20), context_spawned(CONTEXT)

#define FETCH(side, at, handler) \
	ADD   at<<3, STATE, R19; \
	MOVWU (R19), R19; \
	ADD   R19<<3, STATE, R19; \
	MOVD  (state_handlers+side*8)(R19), handler
