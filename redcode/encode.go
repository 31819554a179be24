package redcode

import (
	"slices"
	"strings"
)

// encoding is the assembler's state while it turns statements into instructions.
type encoding struct {
	program    Program
	lines      []Line
	entry      *token   // the ORG or END that has an operand
	flat       []token  // the statement being encoded, with every name resolved
	immediate  bool     // the operand being resolved starts with #
	garbled    bool     // the statement being resolved has an error that hides any other
	sawLabel   bool     // a label has been resolved
	knownNames []string // for suggestions
}

func (a *assembler) encodeStatements() {
	a.program.Code = make([]Instruction, 0, a.count)
	a.lines = make([]Line, 0, a.count)
	a.flat = make([]token, 0, 16)
	for i := 0; i < len(a.statements) && !a.aborted; i++ {
		s := &a.statements[i]
		op, isInstruction := s.operation.keyword.opcode()
		before := len(a.errors)
		a.immediate, a.garbled = false, false
		a.flat = a.resolve(a.flat[:0], s.operands, !isInstruction)
		if isInstruction {
			a.program.Code = append(a.program.Code, a.encodeInstruction(op, s.operation, a.flat))
			a.lines = append(a.lines, a.index.line(s.operation.at))
		} else if !a.garbled {
			a.encodePseudoOp(&s.operation, a.flat)
		}
		a.sayWhereUsed(a.errors[before:], s.operation)
	}
}

func (a *assembler) encodePseudoOp(operation *token, operand []token) {
	if operation.keyword == keyPIN && a.dialect != Dialect94 || operation.keyword == keyORG && a.dialect == Dialect88 {
		a.notInDialect(*operation, operation.keyword.String())
	}
	var value int64
	if len(operand) > 0 {
		value = a.value(operand, *operation)
	}
	if operation.keyword == keyPIN {
		pin := int(value)
		a.program.PIN = &pin
		return
	}
	switch start := int(a.reduce(value)); {
	case operation.keyword == keyORG && a.entry != nil && start != a.program.Start && !a.asPMARS:
		a.warn(operation.at, "this ORG replaces the one on line %d; remove one of them", a.index.number(a.entry.at))
		a.program.Start = start
	case operation.keyword == keyORG, a.program.Start == 0:
		a.program.Start = start
	case value != 0 && start == a.program.Start:
		a.pmarsWarnings++
	case value != 0:
		a.warnLikePMARS(operation.at, "ORG has already set the entry, so the operand of END is ignored")
		return
	}
	if len(operand) > 0 {
		a.entry = operation
	}
}

// An operand is a mode and an expression, as written.
type operand struct {
	first      token // its mode, if it has one
	mode       Mode
	expression []token
}

// isBareMode reports whether a mode was written with nothing after it.
func (o operand) isBareMode() bool { return len(o.expression) == 0 && !o.first.isKeyword() }

// readOperand reads one operand of an opcode. If it was left out, the opcode stands for its place.
func readOperand(opcode token, tokens []token) operand {
	if len(tokens) == 0 {
		return operand{first: opcode}
	}
	if i := strings.IndexByte(modeSigns, tokens[0].kind); i >= 0 {
		return operand{tokens[0], Mode(i), tokens[1:]}
	}
	return operand{tokens[0], Direct, tokens}
}

func (a *assembler) encodeInstruction(op Opcode, name token, tokens []token) Instruction {
	in := Instruction{Opcode: op}
	if !a.dialect.hasOpcode(op) {
		a.notInDialect(name, op.String())
	}
	if a.garbled {
		return in
	}
	modified := kindAt(tokens, 0) == '.'
	if modified {
		in.Modifier, tokens = a.readModifier(tokens)
	}
	first, second, ok := a.splitOperands(op, name, tokens)
	if !ok {
		return in
	}
	a.checkModes(op, first, second)
	in.AMode, in.BMode = first.mode, second.mode
	in.A, in.B = a.field(first), a.field(second)
	if !modified {
		in.Modifier = defaultModifier(in)
	}
	return a.dialect.translate(in)
}

// readModifier reads tokens that start with a dot, and returns the rest.
func (a *assembler) readModifier(tokens []token) (Modifier, []token) {
	const choices = "the modifiers are .A .B .AB .BA .F .X and .I"
	if kindAt(tokens, 1) != wordKind {
		a.fail(tokens[0].at, "a modifier must follow the dot; %s", choices)
		return F, tokens[1:]
	}
	for m := range Modifier(NumModifiers) {
		if strings.EqualFold(tokens[1].text, m.String()) {
			if !a.dialect.modern() {
				a.notInDialect(tokens[0], "."+m.String())
			}
			return m, tokens[2:]
		}
	}
	a.fail(tokens[1].at, "%s is not a modifier; %s", tokens[1].quoted(), choices)
	return F, tokens[2:]
}

// splitOperands finds both operands, and supplies the one that may be left out.
func (a *assembler) splitOperands(op Opcode, name token, tokens []token) (first, second operand, ok bool) {
	comma := slices.IndexFunc(tokens, func(t token) bool { return t.kind == ',' })
	switch {
	case comma >= 0:
		first, second = readOperand(name, tokens[:comma]), readOperand(name, tokens[comma+1:])
	case op == DAT:
		first, second = operand{first: name, mode: Immediate}, readOperand(name, tokens)
	default:
		first, second = readOperand(name, tokens), operand{first: name}
	}

	const bareMode = "a number or a label must follow the mode %s"
	switch {
	case len(tokens) == 0 && takesOneOperand(op):
		a.fail(name.at, "%s needs an operand, as in `%[1]s 0`", op)
	case comma < 0 && !takesOneOperand(op):
		a.missingOperand(op, name, tokens)
	case comma == 0:
		a.fail(tokens[0].at, "the A-operand is missing before this comma")
	case comma == len(tokens)-1:
		a.fail(tokens[comma].at, "the B-operand is missing after this comma")
	case comma > 0 && takesOneOperand(op) && a.dialect.Historic():
		a.secondOperand(op, tokens[comma], tokens[comma+1])
	case second.isBareMode():
		a.fail(second.first.at, bareMode, second.first.quoted())
	case first.isBareMode() && (comma < 0 || a.dialect.Historic()):
		a.fail(first.first.at, bareMode, first.first.quoted())
	default:
		ok = true
	}
	return first, second, ok
}

func (a *assembler) checkModes(op Opcode, first, second operand) {
	if a.dialect.modern() {
		return
	}
	immediateA, immediateB := a.dialect.allowsImmediate(op)
	if first.mode == Immediate && !immediateA {
		a.misfit(first.first.at, "under rules %s the target of %s cannot be immediate; remove the `#`", a.dialect, op)
	}
	if second.mode == Immediate && !immediateB {
		a.misfit(second.first.at, "under rules %s the B-operand of %s cannot be immediate; remove the `#`", a.dialect, op)
	}
	for _, o := range [...]operand{first, second} {
		switch {
		case !a.dialect.hasMode(o.mode):
			a.notInDialect(o.first, o.mode.String())
		case op != DAT || o.mode == Immediate:
		case a.dialect == Dialect88 && o.mode != DecrementB:
			a.misfit(o.first.at, "under rules 88 an operand of DAT needs `#` or `<`, as in `DAT #0`")
		case o.mode == IndirectB, o.mode == DecrementB && a.dialect.amiga():
			a.fail(o.first.at, "under rules %s DAT holds a plain number; remove the %s", a.dialect, o.first.quoted())
		}
	}
}

func (a *assembler) field(o operand) int32 {
	if o.isBareMode() {
		a.failOrWarn(a.warn, o.first.at, "no number follows the mode "+o.first.quoted(), "it is read as 0",
			"write one, or give its EQU a value")
	}
	if len(o.expression) == 0 {
		return 0
	}
	return a.reduce(a.value(o.expression, o.first))
}

func (a *assembler) value(expression []token, place token) int64 {
	if a.dialect.amiga() {
		a.checkAmigaOperators(expression)
	}
	value, bad := a.evaluate(expression, place)
	if bad != nil {
		a.report(*bad)
	}
	return value
}

func (a *assembler) reduce(value int64) int32 { return int32(Wrap(int(value), a.env.CoreSize)) }

// evaluate computes an expression, and warns of what would surprise its author.
func (a *assembler) evaluate(expression []token, place token) (int64, *problem) {
	e := &a.eval
	before := e.registers
	value, bad := e.evaluate(expression, place)
	if bad != nil {
		return 0, bad
	}
	if t := e.unset; t != nil && a.isOutOfReach(*t) {
		a.failOutOfReach(*t)
	} else if t != nil {
		a.warn(t.at, "%s is not a label, so it is read as a register that was never set", t.quoted())
	}
	if t := e.overflowed; t != nil {
		a.warnLikePMARS(t.at, "the result of this %s does not fit 64 bits", t.quoted())
	}
	if t := e.regrouped; t != nil && !a.warnings.has(t.at) {
		usual := evaluator{registers: before, usualGrouping: true}
		expected, bad := usual.evaluate(expression, place)
		switch {
		case bad != nil || expected == value:
		case a.dialect.Historic():
			return expected, nil
		default:
			a.warn(t.at, "pMARS groups this expression to give %d, not %d, and so do we; add parentheses", value, expected)
		}
	}
	return value, nil
}
