// Package random makes warriors for property tests.
package random

import (
	"math/rand/v2"

	"github.com/corebook/corebook/redcode"
)

// Instruction returns any instruction, most often one that keeps a warrior
// alive and busy, with operands near it.
func Instruction(rng *rand.Rand, coreSize int) redcode.Instruction {
	field := func() int32 {
		if rng.IntN(3) == 0 {
			return rng.Int32N(int32(coreSize))
		}
		return int32((4*coreSize + rng.IntN(7) - 4) % coreSize)
	}
	in := redcode.Instruction{
		Opcode: redcode.Opcode(rng.IntN(redcode.NumOpcodes)), Modifier: redcode.Modifier(rng.IntN(redcode.NumModifiers)),
		AMode: redcode.Mode(rng.IntN(redcode.NumModes)), BMode: redcode.Mode(rng.IntN(redcode.NumModes)),
		A: field(), B: field(),
	}
	if rng.IntN(2) == 0 {
		lively := []redcode.Opcode{redcode.MOV, redcode.MOV, redcode.SPL, redcode.JMP, redcode.DJN, redcode.ADD}
		in.Opcode = lively[rng.IntN(len(lively))]
	}
	return in
}

// Program returns up to so many random instructions, with a random entry and sometimes a PIN.
func Program(rng *rand.Rand, coreSize, length int) redcode.Program {
	program := redcode.Program{Code: make([]redcode.Instruction, 1+rng.IntN(length))}
	for i := range program.Code {
		program.Code[i] = Instruction(rng, coreSize)
	}
	program.Start = rng.IntN(len(program.Code))
	if rng.IntN(3) == 0 {
		program.PIN = new(rng.IntN(2))
	}
	return program
}

// Bomber returns a bombing loop of five instructions with a random step, and up to three mutations.
func Bomber(rng *rand.Rand, coreSize int) redcode.Program {
	code := []redcode.Instruction{
		{Opcode: redcode.ADD, Modifier: redcode.AB, AMode: redcode.Immediate, A: rng.Int32N(int32(coreSize)), B: 3},
		{Opcode: redcode.MOV, Modifier: redcode.I, BMode: redcode.IndirectB, A: 2 + rng.Int32N(2), B: 2},
		{Opcode: redcode.JMP, A: int32(coreSize - 2)},
		{},
		{},
	}
	for range rng.IntN(4) {
		in, other := &code[rng.IntN(len(code))], Instruction(rng, coreSize)
		switch rng.IntN(4) {
		case 0:
			*in = other
		case 1:
			in.Modifier = other.Modifier
		case 2:
			in.BMode = other.BMode
		case 3:
			in.Opcode = other.Opcode
		}
	}
	return redcode.Program{Code: code}
}
