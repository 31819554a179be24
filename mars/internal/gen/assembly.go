package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/redcode"
)

// handlersSource prints one handler for each operation and pair of modes, in the macros that
// package threaded defines for each processor. A handler is three macros, one for each stage,
// and handlers share those that come out the same. Counting handlers also mark the cells that
// they use, and count processes.
func handlersSource(counting bool) string {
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
				stages := stagesOf(in, counting)
				fmt.Fprintf(&handlers, "HANDLER(h%d, %d, %s, %s, %s)\n", count, 8*count,
					macro("A", stages[0]), macro("B", stages[1]), macro(operationName(in), stages[2]))
				count++
			}
		}
	}
	return fmt.Sprintf("%s\n%s\nGLOBL HANDLERS(SB), RODATA|NOPTR, $%d\n", &macros, &handlers, 8*count)
}

// operationsSource prints how package threaded finds an instruction's handler.
func operationsSource() string {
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
	return fmt.Sprintf(`//go:build amd64 || arm64

package threaded

const numOperations = %d

// operations numbers each opcode and modifier. Those that act alike share a number.
var operations = [...][%d]uint8{
%s}
`, len(groups), redcode.NumModifiers, &rows)
}

// A macroPrinter prints ops as macros, giving each value a register until its last use.
type macroPrinter struct {
	lines     []string
	coldPaths []string // rare paths, placed after the handler's last jump
	free      []string
	places    map[*op]string
	lastUse   map[*op]*op
	labels    int
	counting  bool
	marked    map[*op]bool // the addresses that a counting handler need not mark as read
}

func stagesOf(in redcode.Instruction, counting bool) (stages [3][]string) {
	p := newProgram(false)
	p.instruction(in)
	ops := p.live()
	x := &macroPrinter{
		free:    []string{"T0", "T1", "T2", "T3", "T4", "T5"},
		places:  map[*op]string{},
		lastUse: map[*op]*op{},
	}
	if counting {
		ops = p.live(p.pointers()...)
		x.startCounting(p, ops)
	}
	for _, o := range ops {
		for _, arg := range o.args {
			x.lastUse[arg] = o
		}
	}
	last := ops[len(ops)-1]
	for _, o := range ops[:len(ops)-1] {
		x.op(o)
		stages[o.stage] = append(stages[o.stage], x.lines...)
		x.lines = nil
	}
	// Most handlers end by queueing one address. CONTINUE_AT does that faster than QUEUE and NEXT.
	if last.kind == queue {
		x.line("CONTINUE_AT(%s)", x.places[last.args[0]])
	} else {
		x.op(last)
		x.line("NEXT")
	}
	stages[2] = slices.Concat(stages[2], x.lines, x.coldPaths)
	return stages
}

func (x *macroPrinter) line(format string, args ...any) {
	x.lines = append(x.lines, fmt.Sprintf(format, args...))
}

// lastNeededBy reports whether a value is in one of the registers T0 to T5, and o is the last to use it.
func (x *macroPrinter) lastNeededBy(o, value *op) bool {
	return value != nil && value.kind != input && value.kind != constant && x.lastUse[value] == o
}

// release frees the registers of the values that nothing after o needs.
func (x *macroPrinter) release(o *op) {
	for _, arg := range o.args {
		if place := x.places[arg]; x.lastNeededBy(o, arg) && place != x.places[o] && !slices.Contains(x.free, place) {
			x.free = append(x.free, place)
		}
	}
	slices.Sort(x.free) // Equal stages then get equal registers, and share a macro.
}

// allocate gives o a register that none of its arguments has.
func (x *macroPrinter) allocate(o *op) string {
	x.places[o], x.free = x.free[0], x.free[1:]
	return x.places[o]
}

// copyOf gives o a register that holds one of its arguments: the same one, if it is no longer needed.
func (x *macroPrinter) copyOf(o, arg *op) string {
	if x.lastNeededBy(o, arg) {
		x.places[o] = x.places[arg]
	} else {
		x.line("COPY(%s, %s)", x.places[arg], x.allocate(o))
	}
	return x.places[o]
}

var (
	macroFields     = [numParts]string{fieldA: "cell_a", fieldB: "cell_b"}
	macroInputs     = map[string]string{pc: "PC_OWN", processes: "COUNT", processLimit: "PROCESS_LIMIT"}
	macroArithmetic = [...]string{
		add: "PLUS", subtract: "MINUS", multiply: "TIMES", divide: "QUOTIENT", remainder: "REMAINDER",
	}
	macroOpposites = map[relation]string{unequal: "IF_EQUAL", atMost: "IF_GREATER"}
)

func (x *macroPrinter) op(o *op) {
	defer x.release(o)
	first, second, field := x.places[o.args[0]], x.places[o.args[1]], macroFields[o.part]
	if x.counting {
		x.count(o, first)
	}
	switch o.kind {
	case input:
		x.places[o] = macroInputs[o.name]
	case constant:
		x.places[o] = fmt.Sprint("$", o.number)
	case ahead:
		x.line("AHEAD(%d, %s)", o.number, x.allocate(o))
	case offset:
		x.line("OFFSET(%s, %s)", first, x.copyOf(o, o.args[1]))
	case load:
		if x.lastUse[o] == nil {
			return // It is a pointer that was only to be marked.
		}
		x.release(o) // The result may take the register of the address.
		if o.part == wholeCell {
			x.line("LOAD_CELL(%s, %s)", first, x.allocate(o))
		} else {
			x.line("LOAD_FIELD(%s, %s, %s)", field, first, x.allocate(o))
		}
	case add, subtract, multiply, divide, remainder:
		x.line("%s(%s, %s)", macroArithmetic[o.kind], second, x.copyOf(o, o.args[0]))
	case minusOne:
		x.line("MINUS_ONE(%s)", x.copyOf(o, o.args[0]))
	case choose:
		// With a branch, unlike a conditional move, the next instruction need not wait for the test.
		x.labels++
		result := x.copyOf(o, o.args[3])
		x.line("%s(%s, %s, skip%d)", macroOpposites[o.relation], first, second, x.labels)
		x.line("COPY(%s, %s); skip%d:", x.places[o.args[2]], result, x.labels)
	case makeDAT:
		x.line("MAKE_DAT(%s)", x.copyOf(o, o.args[0]))
	case loadP:
		x.line("LOAD_P(%s)", x.copyOf(o, o.args[0]))
	case storeP:
		x.line("STORE_P(%s, %s)", first, second)
	case store:
		if o.part == wholeCell {
			x.line("STORE_CELL(%s, %s); CHECK_OTHER(%[2]s)", second, first)
			x.coldPaths = []string{"REFETCH_OTHER"}
		} else {
			x.line("STORE_FIELD(%s, %s, %s)", field, second, first)
		}
	case increment:
		x.line("INCREMENT(%s, %s)", field, first)
	case ifNonzero:
		x.labels++
		x.line("IF_EQUAL(%s, $0, skip%d)", first, x.labels)
	case endIf:
		x.line("skip%d:", x.labels)
	case queue:
		x.line("QUEUE(%s)", first)
	case spawn:
		x.line("SPAWN(%s)", first)
	case die:
		x.line("DIE")
	case dieIfZero:
		x.line("IF_EQUAL(%s, $0, divided)", first)
		x.coldPaths = []string{"divided: DIE; NEXT"}
	}
}
