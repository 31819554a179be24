// The loop around the instruction that mars/internal/gen prints, and the macros that it is printed in.
// WebAssembly is a stack machine: a macro takes from the stack what its arguments do not name.

#include "go_asm.h"
#include "textflag.h"

#define WARRIOR R0
#define CORE R1
#define SIZE R2
#define LEFT R3
#define HERE R4    // the address of the running instruction
#define A_READ R5  // where the operands led
#define B_WRITE R6
#define A_FORM R7  // the cells that they found
#define A_A R8
#define A_B R9
#define B_FORM R10 // These three hold the running instruction until its B-operand is evaluated.
#define B_A R11
#define B_B R12
#define T0 R13
#define T1 R14
#define T2 R15     // It holds the running instruction's form until its operation is chosen.

// WRAP_INTO reduces a number in [0, 2*SIZE) as func wrap does.
#define WRAP_INTO(r) Get SIZE; I64Sub; Tee r; Get r; I64Const $63; I64ShrS; Get SIZE; I64And; I64Add; Set r

// CELL gives the place in memory of the cell at an address.
#define CELL I64Const $cell__size; I64Mul; Get CORE; I64Add; I32WrapI64
#define LOAD_FORM I64Load32U $cell_form
#define LOAD_A I64Load32U $cell_a
#define LOAD_B I64Load32U $cell_b
#define STORE_FORM I64Store32 $cell_form
#define STORE_A I64Store32 $cell_a
#define STORE_B I64Store32 $cell_b

#define OWN(field) Get WARRIOR; I32WrapI64; I64Load $field
#define ADVANCE(field) Get WARRIOR; I32WrapI64; OWN(field); I64Const $4; I64Add; I64Store $field

#define POP_INTO(r) OWN(warriorState_head); I32WrapI64; I64Load32U $0; Set r; ADVANCE(warriorState_head)
#define QUEUE(address) OWN(warriorState_tail); I32WrapI64; address; I64Store32 $0; ADVANCE(warriorState_tail)
#define WAITING OWN(warriorState_tail); OWN(warriorState_head); I64Sub; I64Const $2; I64ShrU
#define PROCESSES WAITING; I64Const $1; I64Add
#define PROCESS_LIMIT I64Load processLimit+32(FP)

// P_CELL gives the place in memory of a cell of P-space, as PSpace.cell does.
#define P_INDEX(index) index; I64Load pspaceSize+40(FP); I64RemU
#define P_BANK(index) P_INDEX(index); I64Const $4; I64Mul; OWN(warriorState_bank); I64Add
#define P_CELL(index) OWN(warriorState_cell0); P_BANK(index); P_INDEX(index); I64Eqz; Select; I32WrapI64

// func runTurns(first *warriorState, core *cell, size, most, processLimit, pspaceSize int) (left int)
TEXT ·runTurns(SB), NOSPLIT, $0-56
	MOVD first+0(FP), WARRIOR
	MOVD core+8(FP), CORE
	MOVD size+16(FP), SIZE
	MOVD most+24(FP), LEFT
turn:
	Loop
		POP_INTO(HERE)
#include "instruction_wasm_gen.h"
		Get LEFT; I64Const $1; I64Sub; Set LEFT
		OWN(warriorState_head); OWN(warriorState_tail); I64Ne
		If
			Get WARRIOR; OWN(warriorState_toNext); I64Add; Set WARRIOR
			Get LEFT; I32WrapI64; BrIf turn
		End
	End
	MOVD LEFT, left+48(FP)
	RET
