package main

import (
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A kind is what an op does. Numbers and addresses wrap at the core size.
type kind int

const (
	// Values. One that nothing uses is dropped.
	input     kind = iota // op.name
	constant              // op.number
	ahead                 // the address op.number cells after the running instruction
	offset                // (address, number): the address that many cells on
	fold                  // (address): brought within the limit op.name
	load                  // (address): its op.part
	add                   // (x, y), as are the next four
	subtract              //
	multiply              //
	divide                //
	remainder             //
	minusOne              // (x)
	choose                // (x, y, then, otherwise): by op.relation of x to y
	makeDAT               // (n): the cell DAT.F $0, $n
	loadP                 // (index)

	// Effects.
	store     // (address, value): sets op.part
	increment // (address): adds one to op.part
	storeP    // (index, value)
	ifNonzero // (x): guards the ops up to endIf
	endIf     //
	queue     // (address): the process goes on there
	spawn     // (address): a new process starts there, if there is room
	die       // the process ends on a DAT
	dieIfZero // (divisor)
)

// A part is a part of a cell.
type part int

const (
	wholeCell part = iota
	fieldA
	fieldB
	numParts
)

// A relation is a test on two values.
type relation int

const (
	unequal relation = iota
	atMost
)

// The inputs that every printer provides.
const (
	pc           = "pc"
	processes    = "processes" // the running one included
	processLimit = "processLimit"
)

// The limits that a fold names, and the causes that a store names.
const (
	readLimit   = "ReadLimit"
	writeLimit  = "WriteLimit"
	byOpcode    = "ByOpcode"
	byDecrement = "ByDecrement"
)

// An op is one small step of an instruction, and stands for the value it yields.
type op struct {
	key
	stage int // 0 for the A-operand, 1 for the B-operand, 2 for the operation
}

// A key is an op's meaning: ops with equal keys yield equal values, until a store.
type key struct {
	kind     kind
	args     [4]*op
	part     part
	relation relation
	number   int
	name     string
}

// A program is a straight line of ops. It computes no value twice.
type program struct {
	limits bool // whether read and write limits apply
	stage  int
	ops    []*op
	known  map[key]*op
}

func newProgram(limits bool) *program {
	return &program{limits: limits, known: map[key]*op{}}
}

func keyOf(k kind, args ...*op) key {
	made := key{kind: k}
	copy(made.args[:], args)
	return made
}

func (p *program) append(k key) *op {
	p.ops = append(p.ops, &op{k, p.stage})
	return p.ops[len(p.ops)-1]
}

func (p *program) reuse(k key) *op {
	if p.known[k] == nil {
		p.known[k] = p.append(k)
	}
	return p.known[k]
}

func (p *program) value(k kind, args ...*op) *op { return p.reuse(keyOf(k, args...)) }
func (p *program) effect(k kind, args ...*op)    { p.append(keyOf(k, args...)) }
func (p *program) input(name string) *op         { return p.reuse(key{kind: input, name: name}) }
func (p *program) constant(n int) *op            { return p.reuse(key{kind: constant, number: n}) }
func (p *program) ahead(n int) *op               { return p.reuse(key{kind: ahead, number: n}) }

func (p *program) choose(x *op, holds relation, y, then, otherwise *op) *op {
	return p.reuse(key{kind: choose, relation: holds, args: [4]*op{x, y, then, otherwise}})
}

func (p *program) fold(address *op, limit string) *op {
	if !p.limits {
		return address
	}
	return p.reuse(key{kind: fold, name: limit, args: [4]*op{address}})
}

func loadKey(address *op, of part) key { return key{kind: load, part: of, args: [4]*op{address}} }

func (p *program) load(address *op, of part) *op { return p.reuse(loadKey(address, of)) }

func (p *program) fetch(address *op) cell {
	return cell{p.load(address, wholeCell), p.load(address, fieldA), p.load(address, fieldB)}
}

// inputCell is a cell that an earlier switch left in a variable.
func (p *program) inputCell(variable string) cell {
	return cell{p.input(variable), p.input(variable + ".a"), p.input(variable + ".b")}
}

func (p *program) store(address *op, to part, value *op, cause string) {
	p.append(key{kind: store, part: to, name: cause, args: [4]*op{address, value}})
	p.forget(to)
	p.known[loadKey(address, to)] = value
}

func (p *program) decrement(address *op, field part, cause string) {
	p.store(address, field, p.value(minusOne, p.load(address, field)), cause)
}

// increment is one op, not a load and a store, so that it holds no register.
func (p *program) increment(address *op, field part) {
	p.append(key{kind: increment, part: field, args: [4]*op{address}})
	p.forget(field)
}

// forget drops the loads that a write could outdate: any two addresses may be the same cell.
func (p *program) forget(written part) {
	for k := range p.known {
		if k.kind == load && (k.part == written || k.part == wholeCell || written == wholeCell) {
			delete(p.known, k)
		}
	}
}

// live returns the ops that an effect or one of the results needs.
func (p *program) live(results ...*op) []*op {
	needed := map[*op]bool{}
	for _, result := range results {
		needed[result] = true
	}
	for _, o := range slices.Backward(p.ops) {
		if needed[o] || o.kind >= store { // The kinds from store on are effects.
			needed[o] = true
			for _, arg := range o.args {
				needed[arg] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(p.ops), func(o *op) bool { return !needed[o] })
}

// operationOps returns the ops of an operation alone, for an interpreter that has left its operands in variables.
func operationOps(opcode redcode.Opcode, modifier redcode.Modifier) []*op {
	p := newProgram(false) // Limits apply only to operands.
	a := operand{read: p.input("aRead"), cell: p.inputCell("a")}
	b := operand{write: p.input("bWrite"), cell: p.inputCell("b")}
	p.operation(opcode, modifier, a, b)
	return p.live()
}
