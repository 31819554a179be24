package redcode

import (
	"slices"
	"strings"
)

// LooksLikeRedcode reports whether the text of a cell is Redcode rather than
// JavaScript: it starts with ;redcode or ;name, or is plainly a listing. `MOV 0, 1`
// is one; `add(1, 2)` and `mod = 5` are not. A listing with mistakes in it still counts.
func LooksLikeRedcode(text string) bool {
	instructions, others := 0, 0
	commented := false
	var tokens []token
	text = withPlainBreaks(text[:min(len(text), MaxSourceSize)])
	for l := range logicalLines(text, span{0, len(text)}) {
		name, rest, tight := directive(l.text)
		// JavaScript may start with a semicolon too, as in ";name = 1".
		isHeader := name == "redcode" || name != "" && name != "assert" && tight && !strings.HasPrefix(rest, "=")
		if isHeader && instructions+others == 0 {
			return true
		}
		tokens = lex(tokens[:0], l.text[:min(len(l.text), MaxLineLength)], 0)
		switch {
		case len(tokens) == 0:
			commented = commented || strings.Contains(l.text, ";")
		case isPlainStatement(tokens), isMistypedStatement(tokens):
			instructions++
			if tokens[0].keyword == keyEND {
				return true
			}
		case instructions == 0 && !couldBeRedcode(tokens):
			return false // Redcode further down is in a string or a comment
		case slices.ContainsFunc(tokens, func(t token) bool { return t.kind != wordKind && t.kind != ':' }):
			others++
		}
	}
	return instructions > 0 && (instructions >= others || commented)
}

// isPlainStatement reports whether a line is labels, a keyword and an operand,
// in a way that JavaScript could not be.
func isPlainStatement(tokens []token) bool {
	labels := leadingNames(tokens)
	rest := tokens[len(labels):]
	if len(rest) < 2 || !rest[0].isKeyword() || !couldBeRedcode(tokens) {
		return false
	}
	if rest[0].keyword == keyFOR && (rest[1].kind == '(' || rest[1].text == "await") {
		return false
	}
	isInstruction := rest[0].isOpcode()
	if rest[1].kind == '.' { // MOV.I 0, 1 but not mov.i + 1
		if len(rest) < 4 || rest[2].kind != wordKind {
			return false
		}
		rest = rest[2:]
	}
	if len(labels) > 0 && labels[len(labels)-1].kind != ':' {
		return true // two names in a row
	}
	switch next := rest[1]; next.kind {
	case numberKind, '#', '@':
		return true
	case wordKind:
		return next.text != "in" && next.text != "instanceof"
	case '$', '{', '}':
		return rest[0].spaced
	case '-', '+', '<', '>', '*': // JMP -2 but not add - 2
		upper := rest[0].text == strings.ToUpper(rest[0].text)
		paired := hasKind(rest, ',')
		touches := !next.spaced && len(rest) > 2 && rest[2].kind != '=' && rest[2].kind != next.kind
		return isInstruction && rest[0].spaced && (touches || upper && paired)
	}
	return false
}

// isMistypedStatement reports whether a line is like `MOVE 0, 1`, which is no JavaScript either.
func isMistypedStatement(tokens []token) bool {
	operandFollows := slices.Contains([]byte{numberKind, '#', '@'}, kindAt(tokens, 1))
	if !tokens[0].isName() || !tokens[0].spaced || !operandFollows || !couldBeRedcode(tokens) {
		return false
	}
	_, near := nearestKeyword(tokens[0])
	return near
}

// couldBeRedcode reports whether a line, right or wrong, is free of the marks of JavaScript.
func couldBeRedcode(tokens []token) bool {
	if tokens[0].kind != wordKind {
		return false
	}
	switch tokens[0].text {
	case "const", "let", "var", "function", "class", "return", "typeof", "await", "async",
		"new", "delete", "throw", "void", "if", "while", "try", "do":
		return false
	}
	afterKeyword := false
	for i, t := range tokens {
		if strings.IndexByte("`'\"[]", t.kind) >= 0 || !afterKeyword && (t.kind == '=' || t.kind == '(') {
			return false
		}
		next := kindAt(tokens, i+1)
		assignedOrCalled := next == '=' || next == '(' && !t.spaced
		afterKeyword = afterKeyword || t.isKeyword() && !assignedOrCalled
	}
	return true
}
