package replay

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A Way is how an operand came to its cell.
type Way struct {
	Pointer int // the address that it went through; that of the Cell if its mode has no pointer
	Cell    int
}

// Ways returns those of a step's A-operand and B-operand.
func (s *Setup) Ways(step *mars.Step) (a, b Way) {
	a, b = Way{step.A, step.A}, Way{step.B, step.B}
	if modes[step.Instruction.AMode].field != "" {
		a.Pointer = s.pointer(step, int(step.Instruction.A), s.Rules.ReadLimit)
	}
	if modes[step.Instruction.BMode].field != "" {
		b.Pointer = s.pointer(step, int(step.Instruction.B), s.Rules.WriteLimit)
	}
	return a, b
}

// pointer returns the address of the pointer that an operand's number stands for. Under a
// limit that is another cell than the number says, so it is looked up among those that were read.
func (s *Setup) pointer(step *mars.Step, number, limit int) int {
	if !s.limits(limit) {
		return s.Wrap(step.PC + number)
	}
	for _, address := range step.Reads {
		distance := redcode.Signed(int32(s.Wrap(address-step.PC)), s.Rules.CoreSize)
		if (distance-number)%limit == 0 && -limit < 2*distance && 2*distance <= limit {
			return address
		}
	}
	return step.PC // which Reads leaves out
}

// limits reports whether a read or write limit keeps any cell out of reach.
func (s *Setup) limits(limit int) bool { return limit != 0 && limit < s.Rules.CoreSize }

// A Use is what an operand is to its instruction.
type Use string

// The uses.
const (
	Unused   Use = "unused" // and it changes no pointer
	AsNumber Use = "number"
	AsCell   Use = "cell"
)

// An Operand is what a Wording knows of one: enough to draw its Way.
type Operand struct {
	Topic Topic  `json:"topic"`
	Use   Use    `json:"use"`
	Field string `json:"field"` // of the pointer that it follows: "A", "B", or "" if it has none

	mode redcode.Mode
	part string // of its cell that is worked on, as words that go before "cell 4"
}

// A modeWords says how to tell of a mode.
type modeWords struct {
	field         string
	before, after string // what happens to the pointer before and after it is followed
}

func (m modeWords) changesPointer() bool { return m.before != "" || m.after != "" }

var modes = [redcode.NumModes]modeWords{
	redcode.IndirectA:  {field: "A"},
	redcode.IndirectB:  {field: "B"},
	redcode.DecrementA: {field: "A", before: ", and first takes 1 from its A-field"},
	redcode.DecrementB: {field: "B", before: ", and first takes 1 from its B-field"},
	redcode.IncrementA: {field: "A", after: " Then 1 is added to that field."},
	redcode.IncrementB: {field: "B", after: " Then 1 is added to that field."},
}

const (
	aField     = "the A-field of "
	bField     = "the B-field of "
	bothFields = "both fields of "
)

// parts names what an instruction's modifier picks of each operand's cell.
func parts(form form) (a, b string) {
	wholeCell := []redcode.Opcode{redcode.MOV, redcode.CMP, redcode.SEQ, redcode.SNE}
	switch modifier, opcode := form.Modifier, form.Opcode.Written(); {
	case modifier == redcode.A:
		return aField, aField
	case modifier == redcode.AB:
		return aField, bField
	case modifier == redcode.BA:
		return bField, aField
	case modifier == redcode.B, opcode == redcode.LDP, opcode == redcode.STP:
		return bField, bField
	case modifier == redcode.I && slices.Contains(wholeCell, opcode):
		return "", ""
	default:
		return bothFields, bothFields
	}
}

// Operands returns the A-operand and the B-operand.
func (w Wording) Operands() [2]Operand {
	aPart, bPart := parts(w.form)
	a := Operand{OperandA, AsCell, modes[w.form.AMode].field, w.form.AMode, aPart}
	b := Operand{OperandB, AsCell, modes[w.form.BMode].field, w.form.BMode, bPart}
	opcode := w.form.Opcode.Written()
	idle := opcode == redcode.DAT || opcode == redcode.NOP
	switch {
	case idle && !modes[a.mode].changesPointer():
		a.Use = Unused
	case a.mode == redcode.Immediate && a.part == aField && !isJump(opcode):
		a.Use = AsNumber
	}
	onlyReadsB := []redcode.Opcode{
		redcode.JMZ, redcode.JMN, redcode.SLT, redcode.CMP, redcode.SEQ, redcode.SNE, redcode.STP,
	}
	switch {
	case (idle || opcode == redcode.JMP || opcode == redcode.SPL) && !modes[b.mode].changesPointer():
		b.Use = Unused
	case b.mode == redcode.Immediate && b.part == bField && slices.Contains(onlyReadsB, opcode):
		b.Use = AsNumber
	}
	return [2]Operand{a, b}
}

// LeadsNowhere reports whether the operand is an immediate whose cell plays no part.
func (o Operand) LeadsNowhere() bool { return o.mode == redcode.Immediate && o.Use != AsCell }

// blanks makes each blank of a text that starts with %_ the operand's own.
func (o Operand) blanks(text string) string {
	return strings.ReplaceAll(text, "%_", "%"+strings.ToLower(string(o.Topic)))
}

// way tells how an operand comes to its cell.
func (w Wording) way(o Operand) string {
	sign := o.mode.String()
	if w.abbreviated() && o.mode == redcode.Direct {
		sign = ""
	}
	text, mode := "`"+sign+"%_Number` ", modes[o.mode]
	switch {
	case o.Use == AsNumber:
		return o.blanks(text + "is just the number %_Number.")
	case o.mode == redcode.Immediate:
		return o.blanks(text + "points nowhere, so it stays at its own cell, %_Cell.")
	case mode.field == "":
		return o.blanks(text + "counts from here to cell %_Cell.")
	}
	value := "Its " + mode.field + "-field"
	if mode.before != "" {
		value = "What is left"
	}
	if w.limited {
		value += ", kept within the limit,"
	} else {
		value += ", %_Distance,"
	}
	text += "counts from here to cell %_Pointer, the pointer" + mode.before + ". "
	return o.blanks(text + value + " counts from there to cell %_Cell." + mode.after)
}
