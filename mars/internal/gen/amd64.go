package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/redcode"
)

// amd64Handlers prints one handler for each operation and pair of modes, in the
// terms that duel/side_amd64.h defines. A handler is three macros, one for each
// stage, and handlers share those that come out the same.
func amd64Handlers() string {
	var macros, handlers strings.Builder
	names, uses := map[string]string{}, map[string]int{}
	macro := func(stem string, lines []string) string {
		body := strings.ReplaceAll(strings.Join(lines, "; "), ":;", ":")
		if body == "" {
			return "NOTHING"
		}
		if names[body] == "" {
			uses[stem]++
			names[body] = fmt.Sprintf("%s_%d", stem, uses[stem])
			fmt.Fprintf(&macros, "#define %s %s\n", names[body], body)
		}
		return names[body]
	}
	count := 0
	for _, group := range operations() {
		in := group[0]
		for in.AMode = 0; in.AMode < redcode.NumModes; in.AMode++ {
			for in.BMode = 0; in.BMode < redcode.NumModes; in.BMode++ {
				stages := amd64Stages(in)
				fmt.Fprintf(&handlers, "HANDLER(h%d, %d, %s, %s, %s)\n", count, 8*count,
					macro("A", stages[0]), macro("B", stages[1]), macro(operationName(in), stages[2]))
				count++
			}
		}
	}
	return fmt.Sprintf("%s\n%s\nGLOBL HANDLERS(SB), RODATA|NOPTR, $%d\n", &macros, &handlers, 8*count)
}

// amd64Index prints how package duel finds an instruction's handler.
func amd64Index() string {
	var index [redcode.NumOpcodes][redcode.NumModifiers]int
	groups := operations()
	for number, group := range groups {
		for _, in := range group {
			index[in.Opcode][in.Modifier] = number
		}
	}
	var rows strings.Builder
	for opcode, row := range index {
		fmt.Fprintf(&rows, "%s, // %v\n", strings.TrimPrefix(fmt.Sprintf("%#v", row[:]), "[]int"), redcode.Opcode(opcode))
	}
	return fmt.Sprintf(`package duel

const numOperations = %d

// operations numbers each opcode and modifier. Those that act alike share a number.
var operations = [...][%d]uint8{
%s}
`, len(groups), redcode.NumModifiers, &rows)
}

// An amd64Printer prints ops as instructions, giving each value a register
// until its last use. DX is left for any op's own use.
type amd64Printer struct {
	lines    []string
	trailers []string // rare paths, placed after the handler's last jump
	free     []string
	places   map[*op]string
	lastUse  map[*op]*op
	labels   int
}

func amd64Stages(in redcode.Instruction) (stages [3][]string) {
	p := newProgram(false)
	p.instruction(in)
	ops := p.live()
	x := &amd64Printer{
		free:    []string{"BX", "CX", "SI", "DI", "BP", "HANDLER_OWN"},
		places:  map[*op]string{},
		lastUse: map[*op]*op{},
	}
	for _, o := range ops {
		for _, arg := range o.args {
			x.lastUse[arg] = o
		}
	}
	// Most handlers end by queueing one address, which has a faster way on.
	ops, last := ops[:len(ops)-1], ops[len(ops)-1]
	for _, o := range ops {
		x.op(o)
		stages[o.stage], x.lines = append(stages[o.stage], x.lines...), nil
	}
	if last.kind == queue {
		x.line("CONTINUE_AT(%s)", x.places[last.args[0]])
	} else {
		x.op(last)
		x.line("NEXT")
	}
	stages[2] = slices.Concat(stages[2], x.lines, x.trailers)
	return stages
}

func (x *amd64Printer) line(format string, args ...any) {
	x.lines = append(x.lines, fmt.Sprintf(format, args...))
}

// owns reports whether a value sits in a register that is given out.
func (x *amd64Printer) owns(value *op) bool {
	return value != nil && value.kind != input && value.kind != constant
}

// release frees the registers of the values that nothing after o needs.
func (x *amd64Printer) release(o *op) {
	for _, arg := range o.args {
		if place := x.places[arg]; x.owns(arg) && x.lastUse[arg] == o && place != x.places[o] && !slices.Contains(x.free, place) {
			x.free = append(x.free, place)
		}
	}
	slices.Sort(x.free) // so that like stages get like registers
}

// fresh gives o a register that none of its arguments has.
func (x *amd64Printer) fresh(o *op) string {
	x.places[o], x.free = x.free[0], x.free[1:]
	return x.places[o]
}

// copyOf gives o a register that holds one of its arguments: the same one, if it is no longer needed.
func (x *amd64Printer) copyOf(o, arg *op) string {
	if x.owns(arg) && x.lastUse[arg] == o {
		x.places[o] = x.places[arg]
	} else {
		x.line("MOVQ %s, %s", x.places[arg], x.fresh(o))
	}
	return x.places[o]
}

var (
	amd64Cells  = [numParts]string{wholeCell: "CELL", fieldA: "FIELD_A", fieldB: "FIELD_B"}
	amd64Loads  = [numParts]string{wholeCell: "MOVQ", fieldA: "MOVWQZX", fieldB: "MOVWQZX"}
	amd64Stores = [numParts]string{wholeCell: "MOVQ", fieldA: "MOVW", fieldB: "MOVW"}
	amd64Inputs = map[string]string{pc: "PC_OWN", processes: "COUNT", processLimit: "PROCESS_LIMIT"}
	amd64Macros = map[kind]string{
		add: "ADD", subtract: "SUBTRACT", multiply: "MULTIPLY", divide: "DIVIDE", remainder: "REMAINDER",
	}
)

func (x *amd64Printer) op(o *op) {
	defer x.release(o)
	first, second := x.places[o.args[0]], x.places[o.args[1]]
	place := fmt.Sprintf("%s(%s)", amd64Cells[o.part], first)
	switch o.kind {
	case input:
		x.places[o] = amd64Inputs[o.name]
	case constant:
		x.places[o] = fmt.Sprint("$", o.number)
	case ahead:
		x.line("LEAQ %d(PC_OWN), %s", o.number, x.fresh(o))
	case offset:
		x.line("OFFSET(%s, %s)", first, x.copyOf(o, o.args[1]))
	case load:
		x.release(o)
		x.line("%s %s, %s", amd64Loads[o.part], place, x.fresh(o))
	case add, subtract, multiply, divide, remainder:
		x.line("%s(%s, %s)", amd64Macros[o.kind], second, x.copyOf(o, o.args[0]))
	case minusOne:
		x.line("MINUS_ONE(%s)", x.copyOf(o, o.args[0]))
	case choose:
		// A branch, not a conditional move: the next instruction need not wait for the test.
		x.labels++
		result, unless := x.copyOf(o, o.args[3]), map[relation]string{unequal: "JEQ", atMost: "JGT"}[o.relation]
		x.line("CMPQ %s, %s; %s skip%d", first, second, unless, x.labels)
		x.line("MOVQ %s, %s; skip%d:", x.places[o.args[2]], result, x.labels)
	case makeDAT:
		x.line("MAKE_DAT(%s)", x.copyOf(o, o.args[0]))
	case loadP:
		x.line("LOAD_P(%s)", x.copyOf(o, o.args[0]))
	case storeP:
		x.line("STORE_P(%s, %s)", first, second)
	case store:
		x.line("%s %s, %s", amd64Stores[o.part], second, place)
		if o.part == wholeCell {
			x.line("CHECK_OTHER(%s)", first)
			x.trailers = append(x.trailers, "REFETCH_OTHER")
		}
	case increment:
		x.line("INCREMENT(%s)", place)
	case ifNonzero:
		x.labels++
		x.line("TESTQ %s, %s; JEQ skip%d", first, first, x.labels)
	case endIf:
		x.line("skip%d:", x.labels)
	case queue:
		x.line("QUEUE(%s)", first)
	case spawn:
		x.line("SPAWN(%s)", first)
	case die:
		x.line("DIE")
	case dieIfZero:
		x.line("TESTQ %s, %s; JEQ divided", first, first)
		x.trailers = []string{"divided: DIE; NEXT"}
	}
}
