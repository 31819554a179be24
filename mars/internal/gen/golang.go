package main

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/redcode"
)

// watchedSource prints the interpreter behind Machine.Step. It is three
// switches: on the A-mode, on the B-mode, and on the opcode and modifier.
func watchedSource() string {
	return `package mars

// executeWatched runs a warrior's next instruction, under the read and write
// limits, and notes what it does in e.
func (m *Machine) executeWatched(warrior int, e *effect) {
	core, size, q := m.core, int32(len(m.core)), &m.queues[warrior]
	pc := q.pop()
	` + goInstruction(true) + `
	e.a, e.b, e.aValue, e.bValue = aRead, bWrite, a, b
}
`
}

// unwatchedSource prints the same switches for Machine.RunTo.
func unwatchedSource() string {
	return `//go:build !wasm

package mars

// execute runs instructions in turn, with no limits and no notes, until
// it has run most or a warrior is out. It returns how many it ran.
func (m *Machine) execute(most int) (ran int, out bool) {
	core, size, turn := m.core, int32(len(m.core)), m.turn
	for ran = 1; ; ran++ {
		warrior := m.living[turn]
		q := &m.queues[warrior]
		pc := q.pop()
		` + goInstruction(false) + `
		if ran == most || q.len() == 0 {
			return ran, q.len() == 0
		}
		turn++
		if turn == len(m.living) {
			turn = 0
		}
	}
}
`
}

func goInstruction(watched bool) string {
	var out strings.Builder
	out.WriteString("fetched := core[pc]\nvar a, b cell\n")
	if watched {
		out.WriteString("var aRead, bRead, bWrite int32\ne.begin(pc, fetched)\n")
	} else {
		out.WriteString("var aRead, bWrite int32\n")
	}
	for _, field := range []part{fieldA, fieldB} {
		fmt.Fprintf(&out, "switch fetched.form.%sMode() {\n", goFields[field])
		for mode := range redcode.Mode(redcode.NumModes) {
			fmt.Fprintf(&out, "case %d: // %v\n%s", mode, mode, goOperand(mode, field, watched))
		}
		out.WriteString("}\n")
	}
	if watched {
		out.WriteString("e.pointerReads = e.reads.count\n")
	}
	out.WriteString("switch fetched.form.operation() {\n")
	for _, group := range operations() {
		var numbers, names []string
		for _, in := range group {
			numbers = append(numbers, fmt.Sprint(int(in.Opcode)*redcode.NumModifiers+int(in.Modifier)))
			names = append(names, operationName(in))
		}
		fmt.Fprintf(&out, "case %s: // %s\n%s",
			strings.Join(numbers, ", "), strings.Join(names, " "), goOperation(group[0], watched))
	}
	return out.String() + "}"
}

var (
	goFields = [numParts]string{fieldA: "a", fieldB: "b"}
	goParts  = [numParts]string{wholeCell: "WholeCell", fieldA: "FieldA", fieldB: "FieldB"}
)

func goOperand(mode redcode.Mode, field part, watched bool) string {
	p := newProgram(watched)
	found := p.operand(mode, p.inputCell("fetched"), field)
	variables, results := "a, aRead", []*op{found.cell[wholeCell], found.read}
	switch {
	case field == fieldB && watched:
		variables, results = "b, bRead, bWrite", append(results, found.write)
	case field == fieldB:
		variables = "b, bWrite"
	}
	g := printGo(p.live(results...), watched)
	var values []string
	for _, result := range results {
		values = append(values, g.names[result])
	}
	return fmt.Sprintf("%s%s = %s\n", &g.Builder, variables, strings.Join(values, ", "))
}

func goOperation(in redcode.Instruction, watched bool) string {
	return printGo(operationOps(in.Opcode, in.Modifier), watched).String()
}

// A goPrinter prints ops as statements.
type goPrinter struct {
	strings.Builder
	watched    bool
	names      map[*op]string
	variables  int
	openBlocks int // the if statements still to be closed
}

func printGo(ops []*op, watched bool) *goPrinter {
	g := &goPrinter{watched: watched, names: map[*op]string{}}
	read := map[string]bool{}
	for _, o := range ops {
		// An operand's cell counts as read only if the operation uses it.
		if variable, _, _ := strings.Cut(o.name, "."); o.kind == input && len(variable) == 1 && !read[variable] {
			read[variable] = true
			g.note("e.read(%sRead)", variable)
		}
		g.op(o)
	}
	g.WriteString(strings.Repeat("}\n", g.openBlocks))
	return g
}

func (g *goPrinter) line(format string, args ...any) { fmt.Fprintf(g, format+"\n", args...) }

// note prints a statement that only the watched interpreter has.
func (g *goPrinter) note(format string, args ...any) {
	if g.watched {
		g.line(format, args...)
	}
}

func (g *goPrinter) define(o *op, format string, args ...any) {
	g.variables++
	g.names[o] = fmt.Sprint("v", g.variables)
	g.line(g.names[o]+" := "+format, args...)
}

func (g *goPrinter) op(o *op) {
	x, y := g.names[o.args[0]], g.names[o.args[1]]
	place := strings.TrimSuffix(fmt.Sprintf("core[%s].%s", x, goFields[o.part]), ".")
	write := func(value, cause string) {
		g.note("e.writing(%s, core[%[1]s], %[2]s, %[3]s)", x, goParts[o.part], cause)
		g.line("%s = %s", place, value)
		g.note("e.wrote(core[%s])", x)
	}
	switch o.kind {
	case input:
		g.names[o] = strings.NewReplacer(processes, "q.len()+1", processLimit, "m.config.Processes").Replace(o.name)
	case constant:
		g.names[o] = fmt.Sprint(o.number)
	case ahead:
		g.define(o, "wrap(pc+%d, size)", o.number)
	case offset, add:
		g.define(o, "wrap(%s+%s, size)", x, y)
	case subtract:
		g.define(o, "wrap(%s+size-%s, size)", x, y)
	case minusOne:
		g.define(o, "wrap(%s+size-1, size)", x)
	case multiply:
		g.define(o, "int32(int64(%s) * int64(%s) %% int64(size))", x, y)
	case divide:
		g.define(o, "%s / %s", x, y)
	case remainder:
		g.define(o, "%s %% %s", x, y)
	case fold:
		g.define(o, "fold(%s, pc, int32(m.config.%s), size)", x, o.name)
	case load:
		if o.part != wholeCell {
			g.note("e.read(%s)", x)
		}
		g.define(o, "%s", place)
	case choose:
		g.define(o, "%s", g.names[o.args[3]])
		sign := map[relation]string{unequal: "!=", atMost: "<="}[o.relation]
		g.line("if %s %s %s {\n%s = %s\n}", x, sign, y, g.names[o], g.names[o.args[2]])
	case makeDAT:
		g.define(o, "cell{b: %s}", x)
	case loadP:
		g.define(o, "*m.pspace.cell(warrior, %s)", x)
	case store:
		write(y, o.name)
	case increment:
		g.note("e.read(%s)", x)
		write("wrap("+place+"+1, size)", "ByIncrement")
	case storeP:
		g.line("*m.pspace.cell(warrior, %s) = %s", x, y)
		g.note("e.stored, e.pIndex, e.pValue = true, %s, %s", x, y)
	case ifNonzero:
		g.line("if %s != 0 {", x)
	case endIf:
		g.line("}")
	case spawn:
		g.line("if q.len() < m.config.Processes {")
		g.openBlocks++
		fallthrough
	case queue:
		g.line("q.push(%s)", x)
		g.note("e.queue(%s)", x)
	case die:
		g.note("e.death = RanDAT")
	case dieIfZero:
		g.line("if %s == 0 {", x)
		g.note("e.death = DividedByZero")
		g.line("break\n}")
	}
}
