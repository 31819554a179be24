package redcode

import (
	"fmt"
	"strconv"
	"strings"
)

// modeSigns holds the sign of each Mode.
const modeSigns = "$#@<>*{}"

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

// Format writes the instruction as "MOV.I $0, $1". An opcode that '94 lacks is
// written as its own dialect does, with no modifier: "MOV #0, @-2".
func (in Instruction) Format(coreSize int) string {
	name := in.Opcode.String()
	if in.Opcode == in.Opcode.Written() {
		name += "." + in.Modifier.String()
	}
	a, b := in.operands(coreSize)
	if in.Opcode == SPLFirst && b == "$0" {
		return name + " " + a
	}
	return name + " " + a + ", " + b
}

// Line writes the parts of an instruction as source that the dialect reads: before '94 with no
// modifier, and in a historic dialect without the operand `$0` that it has no place for.
func (d Dialect) Line(opcode, modifier, a, b string) string {
	switch {
	case d.Historic() && opcode == "DAT" && a == "$0":
		return opcode + " " + b
	case d.Historic() && (opcode == "JMP" || opcode == "SPL") && b == "$0":
		return opcode + " " + a
	case !d.modern() || modifier == "":
		return opcode + " " + a + ", " + b
	}
	return opcode + "." + modifier + " " + a + ", " + b
}

// operands writes each operand with its mode.
func (in Instruction) operands(coreSize int) (a, b string) {
	a = in.AMode.String() + strconv.Itoa(Signed(in.A, coreSize))
	b = in.BMode.String() + strconv.Itoa(Signed(in.B, coreSize))
	return a, b
}

// FormatIn writes the instruction as someone who writes in the dialect would: before '94
// that is "JMP -1" or "DAT 5", with no modifier, no `$` and no operand that says nothing.
// A field that would be left out is written once it has changed, and an instruction that
// the dialect has no way to say is written as Format does. Only the A-field of a historic
// DAT stays hidden: ADD changes it too, but the manual has ADD #1 turn DAT 8 into DAT 9.
func (in Instruction) FormatIn(d Dialect, coreSize int) string {
	if !d.Abbreviates(in) {
		return in.Format(coreSize)
	}
	a, b := in.operands(coreSize)
	a, b = strings.TrimPrefix(a, "$"), strings.TrimPrefix(b, "$")
	switch name := in.Opcode.String(); {
	case in.Opcode == DAT && d.Historic() && in.AMode == Direct:
		return name + " " + b
	case in.Opcode != DAT && takesOneOperand(in.Opcode.Written()) && b == "0":
		return name + " " + a
	default:
		return name + " " + a + ", " + b
	}
}

// Abbreviates reports whether FormatIn leaves out the instruction's modifier and each `$`,
// because the dialect is older than '94 and gives what is left the same meaning.
func (d Dialect) Abbreviates(in Instruction) bool {
	if d.modern() {
		return false
	}
	written := in
	written.Opcode = in.Opcode.Written()
	written.Modifier = defaultModifier(written)
	return d.hasOpcode(written.Opcode) && d.hasMode(in.AMode) && d.hasMode(in.BMode) && d.translate(written) == in
}
