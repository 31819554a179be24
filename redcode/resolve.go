package redcode

import (
	"strings"

	"github.com/corebook/corebook/internal/text"
)

// resolve appends tokens with their names replaced: an EQU by its first line,
// and a label by its distance, or by its offset if absolute. Registers stay.
func (a *assembler) resolve(out, tokens []token, absolute bool) []token {
	for i, t := range tokens {
		a.charge(t)
		if a.aborted || a.garbled {
			break
		}
		if t.kind == '#' || t.kind == ',' {
			a.immediate = t.kind == '#'
		}
		origin := len(a.program.Code)
		if absolute || a.immediate && a.dialect.amiga() {
			origin = 0
		}
		var before token
		if len(out) > 0 {
			before = out[len(out)-1]
		}
		switch {
		case t.kind == '*' && a.dialect.amiga() && startsOperand(out) && startsMode(tokens[i:]):
			a.notInDialect(t, "*")
			a.garbled = true
		case t.kind == '*' && a.dialect.amiga():
			a.sawLabel = true
			out = appendNumber(out, len(a.program.Code)-origin, t)
		case isMeaningless(t), t.kind == '/' && before.kind == '/':
			a.giveUpLine(t, unexpected(t))
		case t.kind != wordKind || before.kind == '.':
			out = append(out, t)
		default:
			switch s := a.symbols[t.text]; {
			case s == nil && isRegister(t) && !a.dialect.Historic():
				out = append(out, t)
			case s == nil:
				a.unknownName(before, tokens[i:])
				out = appendNumber(out, 1, t)
			case s.kind == labelSymbol:
				a.sawLabel, s.used = true, true
				out = appendNumber(out, s.value-origin, t)
			case s.kind == constantSymbol:
				out = appendNumber(out, s.value, t)
			case s.expanding:
				a.circularEQU(t)
				out = appendNumber(out, 1, t)
			default:
				a.enterEQU(t, s)
				out = a.resolve(out, s.body[0].tokens, absolute)
				a.leaveEQU(s)
				a.checkGrowth(out, t)
			}
		}
	}
	return out
}

// startsOperand reports whether an operand comes next, after these tokens of a statement.
func startsOperand(before []token) bool {
	n := len(before)
	return n == 0 || before[n-1].kind == ',' || n == 2 && before[0].kind == '.'
}

// startsMode reports whether the `*` that starts some tokens has a value after it, as the mode of '94 has.
func startsMode(tokens []token) bool {
	next := kindAt(tokens, 1)
	return next == wordKind || next == numberKind || next == '('
}

// isMeaningless reports whether a token can stand nowhere in an operand.
func isMeaningless(t token) bool {
	return t.kind == strayKind || strings.IndexByte("\\[]^~:'\"`", t.kind) >= 0
}

// giveUpLine reports a mistake that would make nonsense of any other on its line.
func (a *assembler) giveUpLine(t token, message string) {
	a.fail(t.at, "%s", message)
	a.garbled = true
}

// unknownName explains why the first of some tokens stands for nothing.
func (a *assembler) unknownName(before token, tokens []token) {
	name := tokens[0]
	switch {
	case before.kind == numberKind && int(before.at)+len(before.text) == int(name.at):
		a.giveUpLine(before, "`"+text.Shorten(before.text+name.text, 40)+"` is not a number; numbers are decimal, and a product needs `*`")
	case before.kind == numberKind || before.kind == ')':
		a.giveUpLine(name, name.quoted()+" follows a whole operand; a comment starts with `;`, and operands are separated by a comma")
	case !name.spaced && kindAt(tokens, 1) == strayKind:
		a.giveUpLine(tokens[1], unexpected(tokens[1]))
	default:
		// Files of the time have bare comments, whose first word may be taken for an operand.
		afterSpace := before.kind == ',' && before.at == name.at ||
			strings.IndexByte("+-*/", before.kind) >= 0 && int(before.at)+len(before.text) < int(name.at)
		mayBeComment := a.dialect.Historic() && afterSpace
		a.undefined(name, mayBeComment)
		a.garbled = mayBeComment
	}
}
