package redcode

// This file explains mistakes. What went wrong is often not where the
// assembler stumbles: in `MOVE 0, 1` it takes MOVE for a label and stops at 0.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/internal/text"
)

// badStart reports a token that stands where a label or an opcode should.
func (a *assembler) badStart(t token) {
	words := leadingNames(a.written)
	defer a.placeLabels() // so that their uses are not errors too
	if len(a.written) == 0 || a.errors.has(a.written[0].at) {
		return
	}
	a.work += len(a.written)
	hasKeyword := slices.ContainsFunc(a.written, token.isKeyword)
	if len(words) > 0 && len(words) < len(a.written) && a.written[len(words)].isKeyword() {
		for _, name := range words {
			if s := a.symbols[name.text]; s != nil && s.kind != labelSymbol || name.text == currentLine {
				a.fail(name.at, "%s", a.alreadyDefined(name, s))
				return
			}
		}
	}
	switch {
	case t.kind == strayKind, t.kind == '`':
		a.fail(t.at, "%s", unexpected(t))
	case t.kind == '=' && len(words) > 0:
		a.fail(t.at, "to give a name to a value, write `%s EQU ...`", text.Shorten(words[len(words)-1].text, 40))
	case t.kind == ':':
		a.fail(t.at, "a colon must touch its label")
	case len(words) == 0 && t.kind == numberKind && hasKeyword:
		a.fail(t.at, "a line cannot start with a number; remove the line number, or start the label with a letter")
	case len(words) == 0:
		a.fail(t.at, "a line starts with a label or an opcode, not %s; a comment starts with `;`", t.quoted())
	case t.kind == '(' && len(words) == 1 && !words[0].spaced && !hasKeyword:
		a.fail(words[0].at, "%s is not an opcode; if this line is JavaScript, it needs a cell of its own", words[0].quoted())
	case hasKeyword && !a.written[len(a.written)-1].isName() && !words[len(words)-1].spaced && t.kind != '.':
		a.fail(t.at, "a label may hold only letters, digits and `_`, not %s", t.quoted())
	case len(words) > 3 && !hasKeyword && !hasKind(a.written, ':') && !hasKind(a.written, numberKind):
		a.dropLabels(words[0])
		a.fail(words[0].at, "this line is not an instruction; if it is a comment, start it with `;`")
	default:
		a.unknownOpcode(a.likelyOpcode(words, a.written))
	}
}

// leadingNames returns the names that start a line, with their colons.
func leadingNames(tokens []token) []token {
	n := 0
	for n < len(tokens) && n <= 2*maxLabels && (tokens[n].isName() || n > 0 && tokens[n].kind == ':') {
		n++
	}
	return tokens[:n]
}

// likelyOpcode picks the leading name that was meant as an opcode: the one
// before the first operand or, if that is like none, any that is.
func (a *assembler) likelyOpcode(names, line []token) token {
	i := len(names) - 1
	if a.symbols[names[i].text] == nil && a.startsWithKeyword(names[i]) {
		return names[i]
	}
	switch next := kindAt(line, len(names)); {
	case next == '.' || i == 0:
	case next == nothing || next == ',' || !names[i].spaced ||
		line[len(names)].spaced && next != numberKind && next != '#':
		i-- // the last name is an operand
	}
	if names[i].kind == ':' {
		i--
	}
	if _, near := nearestKeyword(names[i]); !near {
		for _, name := range slices.Backward(names[:i]) {
			if _, near := nearestKeyword(name); near || endsInKeyword(name) {
				return name
			}
		}
	}
	return names[i]
}

func nearestKeyword(t token) (string, bool) {
	// Opcodes are short for English words, which are too far off to be found as typos.
	for _, meant := range [...]struct{ word, keyword string }{
		{"data", "DAT"}, {"copy", "MOV"}, {"split", "SPL"}, {"fork", "SPL"}, {"goto", "JMP"}, {"compare", "CMP"},
		{"subtract", "SUB"}, {"multiply", "MUL"}, {"divide", "DIV"}, {"jz", "JMZ"}, {"jnz", "JMN"}, {"djz", "DJN"},
	} {
		if strings.EqualFold(t.text, meant.word) {
			return meant.keyword, true
		}
	}
	return suggest.Nearest(t.text, strings.Fields(keywords))
}

// dropLabels forgets the names, from t on, that were wrongly taken for labels.
func (a *assembler) dropLabels(t token) {
	if i := slices.IndexFunc(a.pending, func(name token) bool { return name.at == t.at }); i >= 0 {
		a.pending = a.pending[:i]
	}
}

func (a *assembler) unknownOpcode(t token) {
	a.dropLabels(t)
	switch nearest, near := nearestKeyword(t); {
	case a.startsWithKeyword(t):
		a.fail(t.at, "%s is not an opcode; put a space after `%s`", t.quoted(), t.text[:3])
	case near:
		a.fail(t.at, "%s is not an opcode; did you mean `%s`?", t.quoted(), nearest)
	case endsInKeyword(t):
		label := t
		label.text = t.text[:len(t.text)-3]
		a.fail(t.at, "%s is not an opcode; put a space after the label %s", t.quoted(), label.quoted())
		if a.symbols[label.text] == nil {
			a.pending = append(a.pending, label) // so that its uses are not errors too
		}
	default:
		a.fail(t.at, "%s is not an opcode; if this line is a comment, start it with `;`", t.quoted())
	}
}

// mistypedOpcode finds the typo in a line that pMARS would pass over as mere labels, such as `JUMP loop`.
func (a *assembler) mistypedOpcode() (opcode token, found bool) {
	names := leadingNames(a.written)
	if a.asPMARS || len(names) < 2 || len(names) > 4 || len(a.written) > 40 ||
		slices.ContainsFunc(a.written, token.isKeyword) {
		return opcode, false
	}
	opcode = names[len(names)-2]
	if len(names) < len(a.written) {
		opcode = a.likelyOpcode(names, a.written)
	} else if names[len(names)-1].kind == ':' || len(names) > 3 && names[1].kind != ':' {
		return opcode, false
	}
	a.work += guessWork
	_, near := nearestKeyword(opcode)
	return opcode, near || endsInKeyword(opcode) || kindAt(a.written, len(names)) == ','
}

// checkBareLabels looks at a line on which no keyword came.
func (a *assembler) checkBareLabels() {
	if len(a.written) == 0 || len(a.pending) == 0 || a.asPMARS {
		return
	}
	a.work += len(a.pending) / maxLabels // historic dialects allow any number
	word, label := a.written[len(a.written)-1], a.pending[len(a.pending)-1]
	a.checkSemicolonForColon(word)
	isRepeated := slices.ContainsFunc(a.pending[:len(a.pending)-1], func(t token) bool { return t.text == label.text })
	if label.at != word.at {
		return
	}
	opcode, mistyped := a.mistypedOpcode()
	switch fused := a.isFusedStatement(word); {
	case fused && isRepeated:
		a.unknownOpcode(word)
	case !fused && mistyped:
		a.unknownOpcode(opcode)
		a.placeLabels()
	default:
		a.loneLabels = append(a.loneLabels, label)
	}
}

func (a *assembler) redefined(name token, s *symbol) {
	if a.warnings.has(name.at) || a.errors.has(name.at) {
		return
	}
	opcode, mistyped := a.mistypedOpcode()
	switch {
	case mistyped:
		a.unknownOpcode(opcode)
		a.placeLabels()
	case !a.asPMARS && len(a.written) == 1 && a.isFusedStatement(name):
		a.unknownOpcode(name)
	default:
		a.failOrWarn(a.warnLikePMARS, name.at, a.alreadyDefined(name, s), "this whole line is ignored",
			"choose another name")
	}
}

func (a *assembler) alreadyDefined(name token, s *symbol) string {
	if s == nil || s.at == nowhere {
		return name.quoted() + " is predefined; choose another name"
	}
	return fmt.Sprintf("%s is already defined on line %d", name.quoted(), a.index.number(s.at))
}

func (a *assembler) tooManyLabels(name token) {
	a.fail(name.at, "more than %d labels in a row have no opcode; if this is a comment, start it with `;`", maxLabels)
	a.placeLabels()
}

// isMeantAsLabel reports whether the keyword that starts a statement is followed by a colon or by an opcode.
func isMeantAsLabel(t token, rest []token) bool {
	if t.keyword == keyEQU || t.keyword == keyROF || len(rest) == 0 {
		return false // any text may follow these two
	}
	return rest[0].kind == ':' || rest[0].isKeyword() && len(rest) > 1 && rest[1].kind != ',' && rest[0].keyword != keyEND
}

func (a *assembler) reservedLabel(t token) {
	a.fail(t.at, "%s is a reserved word, so it cannot be a label; choose another name", t.quoted())
}

func (a *assembler) misplacedKeyword(t token) {
	if n := len(a.operands); n > 0 && a.operands[n-1].endsValue() && (n != 2 || a.operands[0].kind != '.') {
		a.fail(t.at, "%s is a reserved word; each instruction needs a line of its own", t.quoted())
		return
	}
	a.reservedLabel(t)
}

// notInDialect reports a part of '94 that the dialect lacks, and the two ways out.
func (a *assembler) notInDialect(t token, what string) {
	if a.dialect == Dialect94NoP {
		a.misfit(t.at, "`%s` needs P-space; these rules are 94nop", what)
		return
	}
	subject, standard, rewrite := "`"+what+"`", "'94", "do without it"
	switch {
	case what == "ORG":
		rewrite = "set the entry with `END label`"
	case what == "FOR":
		rewrite = "write the lines out"
	case what == "SLT":
		standard = "'88"
	case what == "SEQ":
		rewrite = "write `CMP`"
	case what == "NOP":
		rewrite = "write `JMP 1`"
	case what[0] == '.':
		rewrite = "leave the modifier out"
	case t.isMode():
		subject, rewrite = "the mode "+subject, "use one of `# $ @ <`"
	}
	change := "choose rules of '94"
	if a.outline.Dialect != "" {
		change = "change the header to `;redcode-94`"
	}
	a.misfit(t.at, "%s is %s; these rules are %s, so %s, or %s", subject, standard, a.dialect, rewrite, change)
}

func (a *assembler) missingOperand(op Opcode, name token, tokens []token) {
	hint := ""
	if len(tokens) > 0 && !a.dialect.Historic() && a.spaceSeparates(name) {
		hint = "; to separate them with a space, as in the 1980s, start the warrior with `;redcode-86`"
	}
	a.fail(name.at, "%s needs two operands with a comma between them, as in `%[1]s 0, 1`%s", op, hint)
}

// spaceSeparates reports whether a historic dialect would find two operands after an opcode.
func (a *assembler) spaceSeparates(opcode token) bool {
	if a.errors.has(opcode.at) {
		return false
	}
	end, _ := lineEnd(a.text, int(opcode.at))
	tokens := lex(nil, a.text[opcode.at:end], 0)[1:]
	if kindAt(tokens, 0) == '.' {
		return false
	}
	return Dialect86.operandEnd(tokens, true) < len(tokens)
}

func (a *assembler) secondOperand(op Opcode, comma, t token) {
	advice := "remove this one"
	if spaceSeparates := comma.at == t.at; spaceSeparates && (t.kind == '+' || t.kind == '-') {
		advice = "for a sum, put a space on both sides of the sign or on neither"
	} else if spaceSeparates {
		advice += " or, if it is a comment, put `;` before it"
	}
	a.fail(t.at, "under rules %s %s takes one operand; %s", a.dialect, op, advice)
}

// sayWhereUsed adds the line of an instruction to its errors that lie in an EQU.
func (a *assembler) sayWhereUsed(errors problems, operation token) {
	for i, p := range errors {
		if used := a.index.number(operation.at); p.at != nowhere && a.index.number(p.at) != used {
			errors[i].message += fmt.Sprintf(" (used on line %d)", used)
		}
	}
}

// unexpected explains a token that has no meaning where it stands.
func unexpected(t token) string {
	r, size := utf8.DecodeRuneInString(t.text)
	switch {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%X is not UTF-8; retype it, or save the file as UTF-8", t.text[0])
	case t.kind == strayKind && unicode.IsLetter(r):
		return fmt.Sprintf("a label may hold only a to z, digits and `_`, not %s", t.quoted())
	case t.kind == strayKind && !unicode.IsPrint(r):
		return fmt.Sprintf("the invisible character %U does not belong here", r)
	case t.kind == '.':
		return "a dot belongs only between an opcode and its modifier; numbers are whole"
	case t.kind == ':':
		return "a colon follows a label only where it is defined; remove it here"
	case t.kind == '`':
		return "a backquote does not belong here; leave out the lines that fence the code"
	case t.kind == strayKind && size > 1:
		return fmt.Sprintf("%s (%U) does not belong here; retype it as a plain character", t.quoted(), r)
	case t.kind == '/':
		return "`/` does not belong here; a comment starts with `;`"
	}
	return t.quoted() + " does not belong here"
}
