package main

import "github.com/corebook/corebook/redcode"

// This file is the one statement of what Redcode does. Every engine is printed from it.

// A cell is the contents of an address at one moment: whole, and field by field.
type cell [numParts]*op

// An operand is where an addressing mode led, and what was there.
type operand struct {
	read, write *op // differ only under read and write limits
	cell        cell
}

// instruction runs one instruction. The A-operand is evaluated wholly before
// the B-operand, and both start from the instruction as it was fetched.
func (p *program) instruction(in redcode.Instruction) {
	fetched := p.fetch(p.input(pc))
	a := p.operand(in.AMode, fetched, fieldA)
	p.stage++
	b := p.operand(in.BMode, fetched, fieldB)
	p.stage++
	p.operation(in.Opcode, in.Modifier, a, b)
}

// An indirection says which field of a pointer cell a mode follows, and how it changes it.
type indirection struct {
	field                part
	decrement, increment bool
}

var indirections = map[redcode.Mode]indirection{
	redcode.IndirectA:  {field: fieldA},
	redcode.IndirectB:  {field: fieldB},
	redcode.DecrementA: {field: fieldA, decrement: true},
	redcode.DecrementB: {field: fieldB, decrement: true},
	redcode.IncrementA: {field: fieldA, increment: true},
	redcode.IncrementB: {field: fieldB, increment: true},
}

// operand evaluates the operand in one field of the fetched instruction. Its
// side effects happen whatever the opcode.
func (p *program) operand(mode redcode.Mode, fetched cell, field part) operand {
	here := p.input(pc)
	if mode == redcode.Immediate {
		return operand{here, here, fetched}
	}
	direct := p.value(offset, here, fetched[field])
	read, write := p.fold(direct, readLimit), p.fold(direct, writeLimit)
	via, indirect := indirections[mode]
	pointer := write
	if via.decrement {
		p.decrement(pointer, via.field, byDecrement)
	}
	if indirect {
		read = p.fold(p.value(offset, read, p.load(read, via.field)), readLimit)
		write = p.fold(p.value(offset, write, p.load(write, via.field)), writeLimit)
	}
	found := p.fetch(read)
	if via.increment {
		p.increment(pointer, via.field)
	}
	return operand{read, write, found}
}

// A pair names a part of the A-value and the part of the B-value it goes with.
type pair struct{ a, b part }

var pairings = [redcode.NumModifiers][]pair{
	redcode.A:  {{fieldA, fieldA}},
	redcode.B:  {{fieldB, fieldB}},
	redcode.AB: {{fieldA, fieldB}},
	redcode.BA: {{fieldB, fieldA}},
	redcode.F:  {{fieldA, fieldA}, {fieldB, fieldB}},
	redcode.X:  {{fieldB, fieldA}, {fieldA, fieldB}},
	redcode.I:  {{wholeCell, wholeCell}},
}

// pairsOf says which parts an opcode works on. Only copies and tests of equality
// can take a whole cell, and P-space holds single numbers.
func pairsOf(opcode redcode.Opcode, modifier redcode.Modifier) []pair {
	switch opcode {
	case redcode.MOV, redcode.CMP, redcode.SEQ, redcode.SNE, redcode.CMP84:
		return pairings[modifier]
	case redcode.ADDBoth, redcode.SUBBoth:
		return []pair{{fieldA, fieldA}, {fieldA, fieldB}}
	case redcode.LDP, redcode.STP:
		if modifier == redcode.F || modifier == redcode.X || modifier == redcode.I {
			return pairings[redcode.B]
		}
	}
	if modifier == redcode.I {
		return pairings[redcode.F]
	}
	return pairings[modifier]
}

var arithmetic = map[redcode.Opcode]kind{
	redcode.ADD: add, redcode.ADDBoth: add,
	redcode.SUB: subtract, redcode.SUBBoth: subtract,
	redcode.MUL: multiply, redcode.DIV: divide, redcode.MOD: remainder,
}

// operation does what an opcode does with its operands, and queues what follows.
func (p *program) operation(opcode redcode.Opcode, modifier redcode.Modifier, a, b operand) {
	pairs := pairsOf(opcode, modifier)
	// ifAny is then if the relation holds in any pair, else otherwise.
	ifAny := func(left func(pair) *op, holds relation, then, otherwise *op) *op {
		for _, f := range pairs {
			otherwise = p.choose(b.cell[f.b], holds, left(f), then, otherwise)
		}
		return otherwise
	}
	aValue := func(f pair) *op { return a.cell[f.a] }
	number := func(n int) func(pair) *op { return func(pair) *op { return p.constant(n) } }

	switch opcode {
	case redcode.DAT:
		p.effect(die)
		return
	case redcode.NOP:
	case redcode.MOV:
		for _, f := range pairs {
			p.store(b.write, f.b, a.cell[f.a], byOpcode)
		}
	case redcode.MOVDat:
		p.store(b.write, wholeCell, p.value(makeDAT, a.cell[fieldA]), byOpcode)
	case redcode.ADD, redcode.SUB, redcode.MUL, redcode.ADDBoth, redcode.SUBBoth:
		for _, f := range pairs {
			p.store(b.write, f.b, p.value(arithmetic[opcode], b.cell[f.b], a.cell[f.a]), byOpcode)
		}
	case redcode.DIV, redcode.MOD:
		// A zero divisor kills the process, but the other field is still divided.
		for _, f := range pairs {
			p.effect(ifNonzero, a.cell[f.a])
			p.store(b.write, f.b, p.value(arithmetic[opcode], b.cell[f.b], a.cell[f.a]), byOpcode)
			p.effect(endIf)
		}
		for _, f := range pairs {
			p.effect(dieIfZero, a.cell[f.a])
		}
	case redcode.LDP:
		p.store(b.write, pairs[0].b, p.value(loadP, a.cell[pairs[0].a]), byOpcode)
	case redcode.STP:
		p.effect(storeP, b.cell[pairs[0].b], a.cell[pairs[0].a])

	case redcode.JMP:
		p.effect(queue, a.read)
		return
	case redcode.JMZ:
		p.effect(queue, ifAny(number(0), unequal, p.ahead(1), a.read))
		return
	case redcode.JMN:
		p.effect(queue, ifAny(number(0), unequal, a.read, p.ahead(1)))
		return
	case redcode.DJN:
		// The test is on the B-value, which a post-increment has not touched.
		next := ifAny(number(1), unequal, a.read, p.ahead(1))
		for _, f := range pairs {
			p.decrement(b.write, f.b, byOpcode)
		}
		p.effect(queue, next)
		return
	case redcode.CMP, redcode.SEQ:
		p.effect(queue, ifAny(aValue, unequal, p.ahead(1), p.ahead(2)))
		return
	case redcode.SNE, redcode.CMP84:
		p.effect(queue, ifAny(aValue, unequal, p.ahead(2), p.ahead(1)))
		return
	case redcode.SLT:
		p.effect(queue, ifAny(aValue, atMost, p.ahead(1), p.ahead(2)))
		return
	case redcode.SPL:
		p.effect(queue, p.ahead(1))
		p.effect(spawn, a.read)
		return
	case redcode.SPLFirst:
		// With no room for a second process, it is the next line that goes on.
		p.effect(queue, p.choose(p.input(processes), unequal, p.input(processLimit), a.read, p.ahead(1)))
		p.effect(spawn, p.ahead(1))
		return
	default:
		panic("an opcode has no semantics")
	}
	p.effect(queue, p.ahead(1))
}
