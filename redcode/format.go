package redcode

import (
	"fmt"
	"strconv"
)

// modeSigns holds the sign of each Mode.
const modeSigns = "$#@<>*{}"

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

// String is the opcode as source writes it, so MOVDat is "MOV".
func (op Opcode) String() string {
	if op >= NumOpcodes {
		return fmt.Sprintf("Opcode(%d)", op)
	}
	return keyword(op.Written() + 1).String()
}

// String is the modifier without its dot.
func (m Modifier) String() string {
	if m >= NumModifiers {
		return fmt.Sprintf("Modifier(%d)", m)
	}
	return [...]string{F: "F", A: "A", B: "B", AB: "AB", BA: "BA", X: "X", I: "I"}[m]
}

// String is the sign of the mode.
func (m Mode) String() string {
	if m >= NumModes {
		return fmt.Sprintf("Mode(%d)", m)
	}
	return modeSigns[m : m+1]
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

// Format writes the instruction as "MOV.I $0, $1". An opcode that '94 lacks is
// written as its own dialect does, with no modifier: "MOV #0, @-2".
func (in Instruction) Format(coreSize int) string {
	name := in.Opcode.String()
	if in.Opcode == in.Opcode.Written() {
		name += "." + in.Modifier.String()
	}
	a, b := formatOperand(in.AMode, in.A, coreSize), formatOperand(in.BMode, in.B, coreSize)
	if in.Opcode == SPLFirst && in.BMode == Direct && in.B == 0 {
		return name + " " + a
	}
	return name + " " + a + ", " + b
}

// sourceIn writes an assembled instruction so that the dialect reads it back.
func (in Instruction) sourceIn(d Dialect, coreSize int) string {
	if d.modern() {
		return in.Format(coreSize)
	}
	a, b := formatOperand(in.AMode, in.A, coreSize), formatOperand(in.BMode, in.B, coreSize)
	switch name := in.Opcode.String(); {
	case d.Historic() && in.Opcode == DAT:
		return name + " " + b
	case d.Historic() && takesOneOperand(in.Opcode.Written()):
		return name + " " + a
	default:
		return name + " " + a + ", " + b
	}
}

func formatOperand(mode Mode, field int32, coreSize int) string {
	return mode.String() + strconv.Itoa(Signed(field, coreSize))
}

// ParseInstruction reads one instruction of '94. The error is a Diagnostics.
func ParseInstruction(text string, coreSize int) (Instruction, error) {
	w, err := Assemble(Source{Text: text}, Environment{CoreSize: coreSize, Length: 1})
	if err != nil {
		return Instruction{}, err
	}
	return w.Code[0], nil
}
