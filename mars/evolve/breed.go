package evolve

import (
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A breeder makes programs. It knows what any player knows, that most lines move,
// split or loop and that most offsets are small, and nothing of the opponents.
type breeder struct {
	*rand.Rand
	instructionSet instructionSet
	coreSize       int
	longest        int
}

func newBreeder(config mars.Config) breeder {
	return breeder{
		instructionSet: instructionSetOf(config.Dialect), coreSize: config.CoreSize, longest: min(config.Length, longestBred),
	}
}

// maxRandomLength bounds a random program: longer ones seldom reach their end.
const maxRandomLength = 8

func (b *breeder) program() redcode.Program {
	most := min(b.longest, maxRandomLength)
	code := make([]redcode.Instruction, most-b.IntN(1+b.IntN(most)))
	for i := range code {
		code[i] = b.instruction(i, len(code))
	}
	return redcode.Program{Code: code}
}

// instruction returns a random one for a line of a program.
func (b *breeder) instruction(line, length int) redcode.Instruction {
	for {
		in := redcode.Instruction{Opcode: b.opcode(), AMode: b.mode(), BMode: b.mode(), A: b.field(), B: b.field()}
		in.Modifier = b.modifier(in.Opcode)
		if jumps(in.Opcode) && b.IntN(3) > 0 {
			in.AMode, in.A = redcode.Direct, b.wrap(b.IntN(length)-line)
		}
		if in, ok := b.instructionSet.translate(in); ok {
			return in
		}
	}
}

func jumps(opcode redcode.Opcode) bool {
	return opcode == redcode.SPL || opcode >= redcode.JMP && opcode <= redcode.DJN
}

func (b *breeder) opcode() redcode.Opcode {
	switch n := b.IntN(20); {
	case n < 8:
		return redcode.MOV
	case n < 12:
		return redcode.SPL
	case n < 14:
		return redcode.DJN
	}
	return redcode.Opcode(b.IntN(int(redcode.LDP))) // any that needs no P-space
}

func (b *breeder) modifier(opcode redcode.Opcode) redcode.Modifier {
	if opcode == redcode.MOV && b.IntN(4) > 0 {
		return redcode.I
	}
	return redcode.Modifier(b.IntN(redcode.NumModifiers))
}

func (b *breeder) mode() redcode.Mode { return redcode.Mode(b.IntN(redcode.NumModes)) }

func (b *breeder) field() int32 {
	if b.IntN(3) == 0 {
		return b.wrap(b.IntN(9) - 4)
	}
	return int32(b.IntN(b.coreSize))
}

func (b *breeder) wrap(n int) int32 { return int32(redcode.Wrap(n, b.coreSize)) }

// cross returns the mother with a stretch of the father's lines in the same place.
func (b *breeder) cross(mother, father redcode.Program) redcode.Program {
	shared := min(len(mother.Code), len(father.Code))
	from := b.IntN(shared)
	to := from + 1 + b.IntN(shared-from)
	mother.Code = slices.Clone(mother.Code)
	copy(mother.Code[from:to], father.Code[from:to])
	return mother
}

// mutate returns a program with one change, or now and then several.
func (b *breeder) mutate(p redcode.Program) redcode.Program {
	p.Code = slices.Clone(p.Code)
	for more := true; more; more = b.IntN(5) < 2 {
		line := b.IntN(len(p.Code))
		switch n := b.IntN(40); {
		case n < 31:
			p.Code[line] = b.alter(p.Code[line])
		case n < 34:
			p.Code[line] = b.instruction(line, len(p.Code))
		case n < 35:
			p.Start = line
		case n < 36:
			other := b.IntN(len(p.Code))
			p.Code[line], p.Code[other] = p.Code[other], p.Code[line]
		case n < 37:
			p.Code[line] = p.Code[b.IntN(len(p.Code))]
		case n < 38 && len(p.Code) > 1:
			b.remove(&p, line)
		default:
			b.insert(&p)
		}
	}
	return p
}

// alter changes one part of an instruction.
func (b *breeder) alter(old redcode.Instruction) redcode.Instruction {
	for {
		in := old
		mode, field := &in.AMode, &in.A
		if b.IntN(2) == 0 {
			mode, field = &in.BMode, &in.B
		}
		switch n := b.IntN(16); {
		case n < 6:
			*field = b.field()
		case n < 10:
			*field = b.wrap(int(*field) + (1+b.IntN(1+b.IntN(6)))*(1-2*b.IntN(2)))
		case n < 14:
			*mode = b.mode()
		case n < 15:
			in.Modifier = b.modifier(in.Opcode)
		default:
			in.Opcode = b.opcode()
		}
		if in, ok := b.instructionSet.translate(in); ok {
			return in
		}
	}
}

// insert adds a new line or a copy of one, making room if there is none.
func (b *breeder) insert(p *redcode.Program) {
	in := p.Code[b.IntN(len(p.Code))]
	if len(p.Code) >= b.longest {
		if len(p.Code) == 1 {
			return
		}
		b.remove(p, b.IntN(len(p.Code)))
	}
	at := b.IntN(len(p.Code) + 1)
	if b.IntN(2) == 0 {
		in = b.instruction(at, len(p.Code)+1)
	}
	b.renumber(p, at, 1)
	p.Code = slices.Insert(p.Code, at, in)
}

func (b *breeder) remove(p *redcode.Program, at int) {
	b.renumber(p, at+1, -1)
	p.Code = slices.Delete(p.Code, at, at+1)
	p.Start = min(p.Start, len(p.Code)-1)
}

// renumber prepares for the lines from one on to move by shift, so that the entry
// and the offsets within the program still name the same lines.
func (b *breeder) renumber(p *redcode.Program, from, shift int) {
	moved := func(line int) int {
		if line >= from {
			return line + shift
		}
		return line
	}
	adjust := func(line int, mode redcode.Mode, field *int32) {
		target := line + redcode.Signed(*field, b.coreSize)
		if mode != redcode.Immediate && target >= 0 && target < len(p.Code) {
			*field = b.wrap(moved(target) - moved(line))
		}
	}
	for line := range p.Code {
		in := &p.Code[line]
		adjust(line, in.AMode, &in.A)
		adjust(line, in.BMode, &in.B)
	}
	p.Start = moved(p.Start)
}
