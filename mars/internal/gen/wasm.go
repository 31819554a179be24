package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/redcode"
)

// wasmSource prints one instruction as WebAssembly, in the macros of execute_wasm.s.
// It makes the same three choices as the interpreter in Go.
func wasmSource() string {
	var aModes, bModes, actions []string
	for mode := range redcode.Mode(redcode.NumModes) {
		aModes = append(aModes, wasmOperand(mode, fieldA))
		bModes = append(bModes, wasmOperand(mode, fieldB))
	}
	for opcode := range redcode.Opcode(redcode.NumOpcodes) {
		for modifier := range redcode.Modifier(redcode.NumModifiers) {
			actions = append(actions, printWasm(operationOps(opcode, modifier), nil, "T0", "T1", "T2"))
		}
	}
	const modes, direct = redcode.NumModes, int(redcode.Direct)
	const copyCell = int(redcode.MOV)*redcode.NumModifiers + int(redcode.I)
	return wasmFetch("Get HERE", wasmCell("B")) + "Get B_FORM; Set T2\n" +
		fmt.Sprintf("\n// The A-mode.\nGet T2; I64Const $%d; I64DivU; I64Const $%[1]d; I64RemU; Set T0\n", modes) +
		wasmSwitch(aModes, direct) +
		fmt.Sprintf("\n// The B-mode.\nGet T2; I64Const $%d; I64RemU; Set T0\n", modes) +
		wasmSwitch(bModes, direct) +
		fmt.Sprintf("\n// The opcode and modifier.\nGet T2; I64Const $%d; I64DivU; Set T0\n", modes*modes) +
		wasmSwitch(actions, copyCell)
}

// wasmSwitch runs the case that T0 numbers. Go's assembler cannot spell a table
// of branches, so this tests for the most common case and then searches by halves.
func wasmSwitch(cases []string, common int) string {
	var starts []int // of each run of equal cases
	for i := range cases {
		if i == 0 || cases[i] != cases[i-1] {
			starts = append(starts, i)
		}
	}
	var search func(starts []int) string
	search = func(starts []int) string {
		if len(starts) == 1 {
			return cases[starts[0]]
		}
		half := len(starts) / 2
		return wasmIf("I64LtU", starts[half], search(starts[:half]), search(starts[half:]))
	}
	return wasmIf("I64Eq", common, cases[common], search(starts))
}

func wasmIf(relation string, number int, then, otherwise string) string {
	indent := func(code string) (indented string) {
		for line := range strings.Lines(code) {
			indented += "\t" + line
		}
		return indented
	}
	return fmt.Sprintf("Get T0; I64Const $%d; %s; If\n%sElse\n%sEnd\n", number, relation, indent(then), indent(otherwise))
}

// A wasmValue is the code that pushes each word of a value: one for a number, and for
// a whole cell its form and its two fields.
type wasmValue []string

var wasmWords = [numParts]string{wholeCell: "FORM", fieldA: "A", fieldB: "B"}

// wasmCell is the cell in the registers of the A-operand or the B-operand.
func wasmCell(operand string) (v wasmValue) {
	for _, word := range wasmWords {
		v = append(v, "Get "+operand+"_"+word)
	}
	return v
}

// register returns the register that a push reads, if it is that simple.
func register(push string) string { return strings.TrimPrefix(push, "Get ") }

func wasmFetch(address string, into wasmValue) (code string) {
	for i, word := range wasmWords {
		code += fmt.Sprintf("%s; CELL; LOAD_%s; Set %s\n", address, word, register(into[i]))
	}
	return code
}

func wasmOperand(mode redcode.Mode, field part) string {
	p := newProgram(false)
	found := p.operand(mode, p.inputCell("b"), field)
	address, cell := wasmValue{"Get A_READ"}, wasmCell("A")
	if field == fieldB {
		address, cell = wasmValue{"Get B_WRITE"}, wasmCell("B")
	}
	results := map[*op]wasmValue{found.read: address, found.cell[wholeCell]: cell}
	return printWasm(p.live(found.read, found.cell[wholeCell]), results, "T0", "T1")
}

func wasmInput(name string) wasmValue {
	a, b := wasmCell("A"), wasmCell("B")
	return map[string]wasmValue{
		"a": a, "a.a": {a[fieldA]}, "a.b": {a[fieldB]}, "aRead": {"Get A_READ"},
		"b": b, "b.a": {b[fieldA]}, "b.b": {b[fieldB]}, "bWrite": {"Get B_WRITE"},
		pc: {"Get HERE"}, processes: {"PROCESSES"}, processLimit: {"PROCESS_LIMIT"},
	}[name]
}

// A wasmPrinter prints ops as stack code, and keeps their values in registers.
type wasmPrinter struct {
	strings.Builder
	results    map[*op]wasmValue // where these must be left
	values     map[*op]wasmValue
	scratch    []string // the registers for other values
	later      []*op    // the ops after the one being printed
	openBlocks int
}

func printWasm(ops []*op, results map[*op]wasmValue, scratch ...string) string {
	w := &wasmPrinter{results: results, values: map[*op]wasmValue{}, scratch: scratch}
	for i, o := range ops {
		w.later = ops[i+1:]
		w.op(o)
	}
	return w.String() + strings.Repeat("End\n", w.openBlocks)
}

func (w *wasmPrinter) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// free returns a scratch register whose value none of these ops uses.
func (w *wasmPrinter) free(users []*op) string {
	unused := slices.Clone(w.scratch)
	for _, user := range users {
		for _, arg := range user.args {
			unused = slices.DeleteFunc(unused, func(r string) bool { return slices.Contains(w.values[arg], "Get "+r) })
		}
	}
	if len(unused) == 0 {
		panic("an instruction needs more registers than execute_wasm.s has")
	}
	return unused[0]
}

// define computes a number, and keeps it by the macro or instruction in the format's last verb.
func (w *wasmPrinter) define(o *op, format string, args ...any) {
	w.values[o] = w.results[o]
	if w.values[o] == nil {
		w.values[o] = wasmValue{"Get " + w.free(w.later)}
	}
	w.line(format, append(args, register(w.values[o][0]))...)
}

// test pushes whether a relation holds between two values. Only unequal applies to whole cells.
func (w *wasmPrinter) test(x *op, holds relation, y *op) string {
	comparison := map[relation]string{unequal: "I64Ne", atMost: "I64LeU"}[holds]
	var words []string
	for i := range w.values[x] {
		words = append(words, fmt.Sprintf("%s; %s; %s", w.values[x][i], w.values[y][i], comparison))
	}
	return strings.Join(words, "; ") + strings.Repeat("; I32Or", len(words)-1)
}

func (w *wasmPrinter) op(o *op) {
	arg := func(i int) string { return strings.Join(w.values[o.args[i]], "; ") }
	x, y, word := arg(0), arg(1), wasmWords[o.part]
	switch o.kind {
	case input:
		w.values[o] = wasmInput(o.name)
		for i, result := range w.results[o] {
			if result != w.values[o][i] {
				w.line("%s; Set %s", w.values[o][i], register(result))
			}
		}
	case constant:
		w.values[o] = wasmValue{fmt.Sprint("I64Const $", o.number)}
	case ahead:
		w.define(o, "Get HERE; I64Const $%d; I64Add; WRAP_INTO(%s)", o.number)
	case offset, add:
		w.define(o, "%s; %s; I64Add; WRAP_INTO(%s)", x, y)
	case subtract:
		w.define(o, "%s; Get SIZE; I64Add; %s; I64Sub; WRAP_INTO(%s)", x, y)
	case minusOne:
		w.define(o, "%s; Get SIZE; I64Add; I64Const $1; I64Sub; WRAP_INTO(%s)", x)
	case multiply:
		w.define(o, "%s; %s; I64Mul; Get SIZE; I64RemU; Set %s", x, y)
	case divide:
		w.define(o, "%s; %s; I64DivU; Set %s", x, y)
	case remainder:
		w.define(o, "%s; %s; I64RemU; Set %s", x, y)
	case load:
		if o.part == wholeCell { // Only an operand's result is.
			w.WriteString(wasmFetch(x, w.results[o]))
		} else {
			w.define(o, "%s; CELL; LOAD_%s; Set %s", x, word)
		}
	case choose:
		w.define(o, "%s; %s; %s; Select; Set %s", arg(2), arg(3), w.test(o.args[0], o.relation, o.args[1]))
	case makeDAT:
		w.values[o] = wasmValue{"I64Const $0", "I64Const $0", x}
	case loadP:
		w.define(o, "P_CELL(%s); I64Load32U $0; Set %s", x)
	case store:
		for i, value := range w.values[o.args[1]] {
			w.line("%s; CELL; %s; STORE_%s", x, value, wasmWords[int(o.part)+i])
		}
	case increment:
		sum := w.free(append([]*op{o}, w.later...))
		w.line("%s; CELL; LOAD_%s; I64Const $1; I64Add; WRAP_INTO(%s)", x, word, sum)
		w.line("%s; CELL; Get %s; STORE_%s", x, sum, word)
	case storeP:
		w.line("P_CELL(%s); %s; I64Store32 $0", x, y)
	case dieIfZero: // The process goes on only inside this block.
		w.openBlocks++
		fallthrough
	case ifNonzero:
		w.line("%s; I32WrapI64; If", x)
	case endIf:
		w.line("End")
	case spawn:
		w.line("WAITING; PROCESS_LIMIT; I64LtU; If")
		w.openBlocks++
		fallthrough
	case queue:
		w.line("QUEUE(%s)", x)
	case die:
	default:
		panic("an op has no WebAssembly")
	}
}
