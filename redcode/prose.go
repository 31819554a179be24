package redcode

// This file tells code from prose, in lines that the assembler does not read.

import "slices"

// isCode reports whether an unread line would have added an instruction, continued an EQU,
// or set the entry or the PIN.
func (a *assembler) isCode(tokens []token) bool {
	if a.readsAsInstruction(tokens) || tokens[0].keyword == keyEQU && len(tokens) > 1 {
		return true
	}
	if hasKind(tokens, ',') && !isProse(tokens[1:]) && isMistypedStatement(tokens) {
		return true
	}
	if len(tokens) > 2 && tokens[1].keyword == keyEQU {
		return a.readsAsInstruction(tokens[2:])
	}
	if first := tokens[0].keyword; first == keyORG || first == keyEND || first == keyPIN {
		isUnknown := func(t token) bool { return t.kind == wordKind && a.symbols[t.text] == nil }
		return len(tokens) > 1 && !isProse(tokens[1:]) && !slices.ContainsFunc(tokens[1:], isUnknown)
	}
	return len(tokens) <= 2 && a.symbols[tokens[len(tokens)-1].text].holdsInstruction()
}

// readsAsInstruction tells an instruction, even one with a slip in it, from a sentence with an opcode in it.
func (a *assembler) readsAsInstruction(tokens []token) bool {
	i := slices.IndexFunc(tokens, token.isKeyword)
	if i < 0 || i+1 == len(tokens) {
		return false
	}
	op, isInstruction := tokens[i].keyword.opcode()
	operands := tokens[i+1:]
	if len(operands) > 2 && operands[0].kind == '.' && !operands[0].spaced {
		operands = operands[2:]
	}
	mostLabels := 2 // More words than that start a sentence, unless two operands follow.
	if hasKind(operands, ',') {
		mostLabels = maxLabels
	}
	// In a historic dialect words may stand in a row: as two operands, or as a comment of kdk.
	mayHaveWords := a.dialect.Historic() && len(operands) == 2 && !takesOneOperand(op) ||
		a.dialect == DialectKDK && operands[0].kind != wordKind
	if !isInstruction || !areLabels(tokens[:i], mostLabels) || isProse(operands) && !mayHaveWords {
		return false
	}
	return takesOneOperand(op) || len(operands) > 1
}

// areLabels reports whether some tokens are labels, of which at most so many lack a colon.
func areLabels(tokens []token, most int) bool {
	plain := 0
	for i, t := range tokens {
		switch next := kindAt(tokens, i+1); {
		case t.kind != wordKind && (i == 0 || t.kind != ':' && t.kind != '&'):
			return false
		case t.kind == wordKind && next != ':' && next != '&':
			plain++
		}
	}
	return plain <= most
}

// isProse reports whether what follows a keyword has the marks of a sentence.
func isProse(tokens []token) bool {
	for i, t := range tokens {
		next := kindAt(tokens, i+1)
		if t.kind == '/' && next == '/' {
			return i == 0 // the rest is a comment in the manner of JavaScript
		}
		wordsInARow := t.kind == wordKind && next == wordKind
		if wordsInARow || isMeaningless(t) || t.kind == '.' || t.kind == '?' || t.kind == '!' && next == nothing {
			return true
		}
	}
	return false
}

// isCount reports whether what follows the word "for" could be the count of a loop.
func (a *assembler) isCount(tokens []token) bool {
	return len(tokens) > 0 && !isProse(tokens) && (!tokens[0].isName() || a.symbols[tokens[0].text] != nil)
}
