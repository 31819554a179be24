package redcode

// An Opcode says what an instruction does.
type Opcode uint8

// The opcodes of '94, then those that only an older dialect can write.
const (
	DAT Opcode = iota
	MOV
	ADD
	SUB
	MUL
	DIV
	MOD
	JMP
	JMZ
	JMN
	DJN
	SPL
	SLT
	CMP // acts as SEQ does, but SEQ.I tells the two apart
	SEQ
	SNE
	NOP
	LDP
	STP

	MOVDat   // MOV #n of '86 and kdk: writes a whole DAT.F $0, $n
	ADDBoth  // ADD #n of '86: adds n to both fields
	SUBBoth  // SUB #n of '86: subtracts n from both fields
	CMP84    // CMP of '84: skips if unequal
	SPLFirst // SPL of kdk: the target runs before the next line

	NumOpcodes = iota
)

// A Modifier says which fields an instruction works on.
type Modifier uint8

// The modifiers. F is first so that the zero Instruction is empty core.
const (
	F Modifier = iota
	A
	B
	AB
	BA
	X
	I

	NumModifiers = iota
)

// A Mode says how an operand finds its cell.
type Mode uint8

// The addressing modes. Direct is first so that the zero Instruction is empty core.
const (
	Direct     Mode = iota // $
	Immediate              // #
	IndirectB              // @
	DecrementB             // <
	IncrementB             // >
	IndirectA              // *
	DecrementA             // {
	IncrementA             // }

	NumModes = iota
)

// An Instruction is one cell of the core. Its zero value is DAT.F $0, $0.
// A and B lie in [0, core size).
type Instruction struct {
	Opcode       Opcode
	Modifier     Modifier
	AMode, BMode Mode
	A, B         int32
}

// Written is the opcode of '94 whose name stands for this one in source.
func (op Opcode) Written() Opcode {
	switch op {
	case MOVDat:
		return MOV
	case ADDBoth:
		return ADD
	case SUBBoth:
		return SUB
	case CMP84:
		return CMP
	case SPLFirst:
		return SPL
	default:
		return op
	}
}

// Wrap brings any number into the range from 0 to coreSize-1.
func Wrap(n, coreSize int) int {
	n %= coreSize
	if n < 0 {
		return n + coreSize
	}
	return n
}

// Signed is a field as listings show it: negative if it is past half the core.
func Signed(field int32, coreSize int) int {
	if int(field) > coreSize/2 {
		return int(field) - coreSize
	}
	return int(field)
}
