package redcode

import (
	"slices"
	"strings"
)

// punctuate rewrites a line of a historic dialect as '94 would have it: with a
// comma where a space separates operands, and without kdk's unmarked comments.
func (a *assembler) punctuate(tokens []token) []token {
	kdk := a.dialect == DialectKDK
	if kdk && tokens[0].kind == '*' {
		return nil
	}
	head := slices.IndexFunc(tokens, token.isKeyword) + 1
	if head == 0 {
		return tokens
	}
	op, isInstruction := tokens[head-1].keyword.opcode()
	if kindAt(tokens, head) == '.' && kindAt(tokens, head+1) == wordKind {
		head += 2
	}
	// The first operand ends at a comma, if the line has one of its own, or else at a space.
	end := head + a.dialect.operandEnd(tokens[head:], false)
	hasComma := kindAt(tokens, end) == ','
	if !kdk {
		hasComma = hasKind(tokens, ',')
	}
	if !hasComma && isInstruction {
		end = head + a.dialect.operandEnd(tokens[head:], true)
		if end < len(tokens) && (!kdk || !takesOneOperand(op) || isLoneOperand(tokens[end:])) {
			tokens = slices.Insert(tokens, end, token{text: ",", at: tokens[end].at, kind: ','})
		}
	}
	if !kdk {
		return tokens
	}
	if kindAt(tokens, end) == ',' {
		end += 1 + a.dialect.operandEnd(tokens[end+1:], !hasComma)
	}
	if isLoneOperand(tokens[end:]) {
		a.fail(tokens[end].at, "is this one operand too many, or a comment? Start a comment with `;`")
	}
	return tokens[:end]
}

// operandEnd finds where the first operand ends: at a comma, or at a space
// after a value that no operator bridges. If signsStart, a sign that touches
// what follows it starts an operand rather than bridging, as in `ADD #5 -1`.
func (d Dialect) operandEnd(tokens []token, signsStart bool) int {
	depth := 0
	for i, t := range tokens {
		switch t.kind {
		case ',':
			return i
		case '(':
			depth++
		case ')':
			depth--
		}
		endsValue := t.endsValue() || t.kind == '*' && d.amiga()
		if depth <= 0 && endsValue && t.spaced && i+1 < len(tokens) && !d.bridges(tokens[i+1:], signsStart) {
			return i + 1
		}
	}
	return len(tokens)
}

// bridges reports whether tokens start with an operator that goes on with the value before it.
func (d Dialect) bridges(tokens []token, signsStart bool) bool {
	op, then := tokens[0], kindAt(tokens, 1)
	startsValue := then == numberKind || then == wordKind || then == '(' || then == '*' && d.amiga()
	switch op.kind {
	case '+', '-':
		return op.spaced || startsValue && !signsStart
	case '*':
		return !d.amiga() && (op.spaced || startsValue)
	case '/', '%':
		return op.spaced || startsValue
	}
	return false
}

// isLoneOperand reports whether what would be a comment in kdk looks like `5`, `#x` or `-1` instead.
func isLoneOperand(tokens []token) bool {
	signs := 0
	for signs < len(tokens) && strings.IndexByte("#$@<+-", tokens[signs].kind) >= 0 && !tokens[signs].spaced {
		signs++
	}
	return len(tokens) == signs+1 && (tokens[signs].kind == numberKind || signs == 1 && tokens[signs].kind == wordKind)
}

// checkAmigaOperators refuses the arithmetic that '86 lacks. A `*` has become
// the current line by now, so it shows as a number that follows a number.
func (a *assembler) checkAmigaOperators(expression []token) {
	for i, t := range expression {
		times := i > 0 && expression[i-1].kind == numberKind && t.kind == numberKind && a.text[t.at] == '*'
		if times || strings.IndexByte("/%=!&|", t.kind) >= 0 {
			a.fail(t.at, "under rules %s expressions have only `+` and `-`, and `*` is the current line", a.dialect)
			return
		}
	}
}
