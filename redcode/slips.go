package redcode

// This file finds the slips that leave a source well formed: a lost space turns
// an instruction into a label, and a lost comma turns two operands into one.

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/internal/text"
)

// checkCommas looks at the operands of an instruction as they were written.
func (a *assembler) checkCommas(operation token, written []token) {
	if a.asPMARS || a.dialect.Historic() {
		return
	}
	if kindAt(written, 0) == '.' {
		written = written[min(2, len(written)):]
	}
	op, _ := operation.keyword.opcode()
	mayLackComma := takesOneOperand(op) && !hasKind(a.operands, ',')
	depth := 0
	for i := 1; i < len(written); i++ {
		before, t := written[i-1], written[i]
		switch before.kind {
		case '(':
			depth++
		case ')':
			depth--
		}
		switch {
		case !before.endsValue():
		case before.spaced && (t.kind == numberKind || t.kind == wordKind), t.kind == wordKind && a.is(t, labelSymbol):
			a.checkValuesInARow(before, t, takesOneOperand(op) || hasKind(a.operands, ','))
		case !mayLackComma || depth > 0:
		case t.kind == '<', t.kind == '>':
			a.warn(t.at, "%s compares here, so %s has one operand; for two, put a comma before it, or for one, add parentheses",
				t.quoted(), op)
		case before.spaced && !t.spaced && (t.kind == '-' || t.kind == '+'), before.spaced != t.spaced && t.kind == '*':
			a.warn(t.at, "%s is arithmetic here, so %s has one operand; for two, put a comma before it, or for one, a space on both sides",
				t.quoted(), op)
			return
		}
	}
}

// checkValuesInARow reports two values with no operator between them. pMARS reads `1 2`
// as 12, and `1 back` as a difference if the label lies behind. It refuses most other pairs.
func (a *assembler) checkValuesInARow(first, second token, passes bool) {
	switch {
	case !passes, first.isKeyword(), second.isKeyword():
	case a.is(first, equSymbol), second.kind == wordKind && (a.symbols[second.text] == nil || a.is(second, equSymbol)):
		// An EQU may hold the operator.
		a.warn(second.at, "only a space separates %s from %s, so they make one operand; is a comma missing?",
			first.quoted(), second.quoted())
	default:
		a.fail(second.at, "a comma or an operator is missing between %s and %s",
			first.quoted(), second.quoted())
	}
}

// checkTouchingCounter warns of `DAT#i`. pMARS reads what touches the opcode only when the FOR is over.
func (a *assembler) checkTouchingCounter(touching []token) {
	for i := 1; i < len(touching); i++ {
		if t := touching[i]; t.kind == wordKind && touching[i-1].kind != '.' && a.is(t, counterSymbol) {
			a.warn(t.at, "%s is not the counter here, as its operand touches the opcode; put a space after the opcode", t.quoted())
		}
	}
}

// startsWithKeyword reports whether a word is a keyword and its operand run together.
func (a *assembler) startsWithKeyword(word token) bool {
	if len(word.text) <= 3 || findKeyword(word.text[:3]) == notKeyword {
		return false
	}
	head, tail := word.text[:3], word.text[3:]
	caseChanges := head == strings.ToUpper(head) && isLetter(tail[0]) && tail == strings.ToLower(tail)
	return strings.Trim(tail, "0123456789") == "" || caseChanges || a.symbols[tail] != nil || tail == currentLine
}

// endsInKeyword reports whether a word is a label and a keyword run together, as `loopJMP` is.
func endsInKeyword(word token) bool {
	n := len(word.text)
	if n <= 3 {
		return false
	}
	last := findKeyword(word.text[n-3:])
	_, isInstruction := last.opcode()
	return isInstruction || last == keyEQU // many a plain word ends in "end" or "pin"
}

// isFusedStatement reports whether a space would make a word a whole statement, as it would `JMP0`.
func (a *assembler) isFusedStatement(word token) bool {
	if !a.startsWithKeyword(word) {
		return false
	}
	head := findKeyword(word.text[:3])
	if s := a.symbols[word.text]; head == keyEND && s != nil && s.value < a.count {
		return false // it marks where some code ends, as `endloop` may
	}
	op, isInstruction := head.opcode()
	return !isInstruction || takesOneOperand(op)
}

// checkLoneLabels looks at the labels that have no opcode after them, and that nothing refers to.
func (a *assembler) checkLoneLabels() {
	const colon = "or, if it is a label, end it with `:`"
	for _, label := range a.loneLabels {
		if s := a.symbols[label.text]; s != nil && s.used && s.kind == labelSymbol || a.aborted {
			continue
		}
		a.charge(label)
		a.work += guessWork
		switch meant, near := a.nearestStatement(label); {
		case a.isFusedStatement(label):
			a.fail(label.at, "%s is not an opcode; put a space after `%s` %s", label.quoted(), label.text[:3], colon)
		case strings.EqualFold(label.text, "noop"):
			a.fail(label.at, "%s is not an opcode; write `NOP 0` %s", label.quoted(), colon)
		case near:
			a.warn(label.at, "%s is read as a label, which nothing uses; write `%s` if you meant that %s",
				label.quoted(), text.Shorten(meant, 40), colon)
		}
	}
}

// nearestStatement returns the opcode, or the EQU of instructions, that a lone word may be meant as.
func (a *assembler) nearestStatement(word token) (string, bool) {
	if slices.Contains([]string{"halt", "hlt", "stop", "exit", "die"}, strings.ToLower(word.text)) {
		return "DAT 0", true
	}
	if findKeyword(word.text[:min(3, len(word.text))]) == keyword(JMP)+1 {
		return word.text[:3] + " " + word.text[3:], true
	}
	// Many a short label, such as `top`, is one letter away from an opcode.
	if meant, near := nearestKeyword(word); near && word.text == strings.ToUpper(word.text) {
		return meant, true
	}
	for _, name := range a.equs {
		a.charge(name)
		if a.aborted || name.text == word.text || !a.symbols[name.text].holdsInstruction() {
			continue
		}
		if _, near := suggest.Nearest(word.text, []string{name.text}); near || strings.HasSuffix(word.text, name.text) {
			return name.text, true
		}
	}
	return "", false
}

// checkSemicolonForColon warns of `loop; MOV 0, 1`.
func (a *assembler) checkSemicolonForColon(label token) {
	from := int(label.at) + len(label.text)
	if from >= len(a.text) || a.text[from] != ';' {
		return
	}
	end, _ := lineEnd(a.text, from)
	a.work += end - from
	if a.readsAsInstruction(lex(nil, a.text[from+1:end], from+1)) {
		a.warn(int32(from), "this `;` makes the instruction after it a comment; a label ends with `:`")
	}
}

// checkFusedEQU warns of `bombEQU DAT 0`, which is a label and an instruction.
func (a *assembler) checkFusedEQU(label token) {
	if n := len(label.text) - 3; n > 0 && strings.EqualFold(label.text[n:], "equ") {
		a.warn(label.at, "%s is read as a label; to define a name, put a space before `%s`", label.quoted(), label.text[n:])
	}
}

// checkEQUNames warns of a label that stands above an EQU with a name of its own, and so names the same text.
func (a *assembler) checkEQUNames(equ token) {
	n := len(a.pending)
	if n == 1 && len(a.loneLabels) > 0 && a.loneLabels[len(a.loneLabels)-1] == a.pending[0] {
		a.loneLabels = a.loneLabels[:len(a.loneLabels)-1]
	}
	if n > 1 && !a.asPMARS && a.index.number(a.pending[0].at) < a.index.number(equ.at) {
		a.warn(a.pending[0].at, "%s is not a label here, but another name for the EQU below it; put it just above its instruction",
			a.pending[0].quoted())
	}
}
