package redcode

import (
	"errors"
	"fmt"
	"strconv"
)

// Registers are the variables a to z of expressions.
type Registers [26]int64

// Set gives a value to the register with that letter.
func (r *Registers) Set(letter byte, value int64) { r[registerIndex(letter)] = value }

func registerIndex(letter byte) byte { return letter | 0x20 - 'a' }

func isRegister(t token) bool { return t.kind == wordKind && len(t.text) == 1 && t.text != "_" }

// Evaluate computes an expression of numbers and registers, which it may assign to.
func Evaluate(expression string, registers *Registers) (int64, error) {
	e := evaluator{registers: *registers}
	value, bad := e.evaluate(lex(nil, expression, 0), token{})
	if bad != nil {
		return 0, errors.New(bad.message)
	}
	*registers = e.registers
	return value, nil
}

// An evaluator computes expressions.
type evaluator struct {
	registers     Registers
	assigned      uint32 // a bit for each register
	usualGrouping bool   // group as C does, not as pMARS does

	tokens []token // that are still to read
	last   token   // that was read
	depth  int
	bad    *problem

	// The places in the latest expression that deserve a warning.
	unset, overflowed, regrouped *token
}

// An operator is a binary operator. Its rank is how tightly it binds; 0 is none.
type operator struct {
	sign  string
	rank  int
	token *token
}

func (e *evaluator) evaluate(tokens []token, place token) (int64, *problem) {
	e.tokens, e.last, e.bad = tokens, place, nil
	e.unset, e.overflowed, e.regrouped = nil, nil, nil
	value := e.expression()
	if len(e.tokens) > 0 {
		e.fail(e.tokens[0], "this `)` closes no `(`")
	}
	return value, e.bad
}

func (e *evaluator) fail(t token, format string, args ...any) {
	if e.bad == nil {
		e.bad = &problem{at: t.at, message: fmt.Sprintf(format, args...)}
	}
	e.tokens = nil
}

func (e *evaluator) take() *token {
	t := &e.tokens[0]
	e.last, e.tokens = *t, e.tokens[1:]
	return t
}

// A postponed operation waits for its right side, which binds more tightly.
type postponed struct {
	left     int64
	op       operator
	previous int  // the rank of the operator before op
	tighter  int  // the rank of the operator that made it wait
	resumed  bool // it is only a mark: work went on from here once already
}

// expression reads up to a closing parenthesis or the end.
//
// Hills play what pMARS assembles, and pMARS does not group quite as C does.
// It returns to a postponed operation only where three operators in a row fall
// in rank, so 1-2*3+4 is 1-(2*3+4). It gives up if it would return for == or
// a second time from the same place.
func (e *evaluator) expression() int64 {
	var room [4]postponed
	waiting := room[:0]
	var left int64
	var op operator
	previous := -1
	for {
		right := e.operand()
		next := e.operator()
		if next.rank > op.rank {
			waiting = append(waiting, postponed{left: left, op: op, previous: previous, tighter: next.rank})
			left, op, previous = right, next, op.rank
			continue
		}
		left = e.apply(left, op, right)
		goesBack := next.rank == 0 || op.rank > previous && previous > next.rank
		previous = op.rank
		if goesBack && (next.rank == 0 || !e.usualGrouping) {
			left, previous, waiting = e.goBack(left, next, waiting)
		}
		for e.usualGrouping && len(waiting) > 0 && waiting[len(waiting)-1].op.rank >= next.rank {
			top := waiting[len(waiting)-1]
			left, waiting = e.apply(top.left, top.op, left), waiting[:len(waiting)-1]
		}
		if next.rank == 0 {
			return left
		}
		if n := len(waiting); e.regrouped == nil && (goesBack || n > 0 && waiting[n-1].op.rank >= next.rank) {
			e.regrouped = next.token
		}
		op = next
	}
}

// goBack completes postponed operations until one can take next after it.
func (e *evaluator) goBack(value int64, next operator, waiting []postponed) (int64, int, []postponed) {
	for len(waiting) > 0 {
		top := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if next.rank > 0 && (top.resumed || next.sign == "==") {
			e.fail(*next.token, "pMARS cannot read this mix of operators; put what is left of `%s` in parentheses", next.sign)
		}
		value = e.apply(top.left, top.op, value)
		if next.rank > 0 && next.rank >= top.previous {
			return value, top.tighter, append(waiting, postponed{resumed: true})
		}
	}
	return value, 0, waiting
}

func (e *evaluator) operator() operator {
	if kind := kindAt(e.tokens, 0); kind == nothing || kind == ')' {
		return operator{}
	}
	t := e.take()
	for _, op := range [...]struct {
		sign string
		rank int
	}{
		{"+", 4}, {"-", 4}, {"*", 5}, {"/", 5}, {"%", 5},
		{"==", 3}, {"!=", 3}, {"<=", 3}, {">=", 3}, {"<", 3}, {">", 3}, {"&&", 2}, {"||", 1},
	} {
		if op.sign[0] == t.kind && (len(op.sign) == 1 || op.sign[1] == kindAt(e.tokens, 0)) {
			if len(op.sign) == 2 {
				e.take()
			}
			return operator{op.sign, op.rank, t}
		}
	}
	switch t.kind {
	case ',':
		e.fail(*t, "this comma starts one operand too many")
	case '=':
		e.fail(*t, "`=` assigns only to a register, a to z; to compare, write `==`")
	case numberKind, wordKind, '(', '#', '$', '@', '{', '}':
		e.fail(*t, "an operator or a comma is missing before this; a comment starts with `;`")
	default:
		e.fail(*t, "%s", unexpected(*t))
	}
	return operator{}
}

func (e *evaluator) operand() int64 {
	if len(e.tokens) == 0 {
		e.fail(e.last, "a number or a label must follow %s", e.last.quoted())
		return 0
	}
	t := e.take()
	if t.kind == numberKind {
		value, err := strconv.ParseInt(t.text, 10, 64)
		if err != nil {
			e.fail(*t, "the number %s is too large", t.quoted())
		}
		return value
	}
	if e.depth == MaxDepth {
		e.fail(*t, "this expression is nested past the depth limit of %d", MaxDepth)
		return 0
	}
	e.depth++
	value := e.compound(t)
	e.depth--
	return value
}

// compound reads an operand that starts with t and is not a plain number.
func (e *evaluator) compound(t *token) int64 {
	switch {
	case t.kind == '+':
		return e.operand()
	case t.kind == '-':
		return -e.operand()
	case t.kind == '!':
		return truth(e.operand() == 0)
	case t.kind == '(':
		value := e.expression()
		if len(e.tokens) == 0 {
			e.fail(*t, "this `(` is never closed")
			return 0
		}
		e.take()
		return value
	case isRegister(*t):
		return e.register(t)
	case t.kind == wordKind:
		e.fail(*t, "%s must be defined before this line", t.quoted())
	case t.isMode():
		e.fail(*t, "a number or a label belongs here; a mode such as %s stands only at the start of an operand", t.quoted())
	default:
		e.fail(*t, "%s", unexpected(*t))
	}
	return 0
}

func (e *evaluator) register(name *token) int64 {
	i := registerIndex(name.text[0])
	if kindAt(e.tokens, 0) == '=' && kindAt(e.tokens, 1) != '=' {
		e.take()
		e.assigned |= 1 << i // first, since x=x+1 means to count from 0
		e.registers[i] = e.expression()
	}
	if e.assigned>>i&1 == 0 {
		e.unset = name
	}
	return e.registers[i]
}

func (e *evaluator) apply(x int64, op operator, y int64) int64 {
	var z int64
	overflow := false
	switch op.sign {
	case "":
		z = y
	case "+":
		z = x + y
		overflow = (z > x) != (y > 0)
	case "-":
		z = x - y
		overflow = (z < x) != (y > 0)
	case "*":
		z = x * y
		overflow = x != 0 && z/x != y
	case "/", "%":
		switch {
		case y == 0:
			e.fail(*op.token, "this divides by zero")
		case op.sign == "/":
			z = x / y
		default:
			z = x % y
		}
	default:
		z = truth(holds(x, op.sign, y))
	}
	if overflow {
		e.overflowed = op.token
	}
	return z
}

func holds(x int64, sign string, y int64) bool {
	switch sign {
	case "==":
		return x == y
	case "!=":
		return x != y
	case "<":
		return x < y
	case ">":
		return x > y
	case "<=":
		return x <= y
	case ">=":
		return x >= y
	case "&&":
		return x != 0 && y != 0
	default:
		return x != 0 || y != 0
	}
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
