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

// Bomber returns a bombing loop of up to seven instructions with random steps and
// bombs, often after a few mutations.
func Bomber(rng *rand.Rand, coreSize int) redcode.Program {
	field := func(n int) int32 { return int32(redcode.Wrap(n, coreSize)) }
	step := func() int32 { return field(rng.IntN(coreSize) &^ (rng.IntN(2) * 3)) }
	modifier := func() redcode.Modifier {
		return []redcode.Modifier{redcode.I, redcode.I, redcode.I, redcode.AB, redcode.B, redcode.X}[rng.IntN(6)]
	}
	bombs := 1 + rng.IntN(2)
	pointer := bombs + 2 // then come the step and the bomb
	code := []redcode.Instruction{{Opcode: redcode.ADD, Modifier: redcode.F, A: field(pointer + 1), B: field(pointer)}}
	for line := 1; line <= bombs; line++ {
		code = append(code, redcode.Instruction{
			Opcode: redcode.MOV, Modifier: modifier(), A: field(pointer + rng.IntN(3) - line),
			BMode: redcode.IndirectB + redcode.Mode(rng.IntN(6)), B: field(pointer - line),
		})
	}
	back := redcode.Instruction{Opcode: redcode.JMP, A: field(-bombs - 1)}
	if rng.IntN(2) == 0 { // a counter, or a stream of decrements
		back.Opcode, back.Modifier, back.B = redcode.DJN, modifier(), step()
		back.BMode = []redcode.Mode{redcode.Immediate, redcode.DecrementB, redcode.IncrementA}[rng.IntN(3)]
	}
	code = append(code, back, redcode.Instruction{A: step(), B: step()}, redcode.Instruction{A: step(), B: step()})
	code = append(code, []redcode.Instruction{{}, Instruction(rng, coreSize)}[rng.IntN(2)])
	for range rng.IntN(4) {
		in, other := &code[rng.IntN(len(code))], Instruction(rng, coreSize)
		switch rng.IntN(5) {
		case 0:
			*in = other
		case 1:
			in.Modifier = other.Modifier
		case 2:
			in.BMode = other.BMode
		case 3:
			in.Opcode = other.Opcode
		case 4:
			in.AMode = other.AMode
		}
	}
	return redcode.Program{Code: code}
}
