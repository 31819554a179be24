package redcode

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corebook/corebook/internal/text"
)

// A token is a number, a word or one character of punctuation.
type token struct {
	text    string
	at      int32 // byte offset in the source
	kind    byte  // the character itself, for punctuation
	keyword keyword
	spaced  bool // a blank follows
}

// The kinds of token that are not punctuation.
const (
	nothing    = 0
	numberKind = '0'
	wordKind   = 'a'
	strayKind  = '?' // a character outside ASCII, or a control character
)

func (t token) isKeyword() bool { return t.keyword != notKeyword }
func (t token) isName() bool    { return t.kind == wordKind && t.keyword == notKeyword }
func (t token) isOpcode() bool  { return t.isKeyword() && t.keyword < keyORG }

// nesting is 1 for a FOR, -1 for a ROF, and else 0.
func (t token) nesting() int {
	switch t.keyword {
	case keyFOR:
		return 1
	case keyROF:
		return -1
	}
	return 0
}

// endsValue reports whether an operator, and not another value, would follow the token.
func (t token) endsValue() bool { return t.kind == numberKind || t.kind == wordKind || t.kind == ')' }

func (t token) isMode() bool { return strings.IndexByte(modeSigns, t.kind) >= 0 }

// quoted is the token as messages show it.
func (t token) quoted() string { return "`" + text.Shorten(t.text, 40) + "`" }

// A keyword is a reserved word: an opcode of '94 plus one, or a pseudo-op.
type keyword uint8

const notKeyword keyword = 0

const (
	keyORG = keyword(STP) + 2 + iota
	keyEND
	keyPIN
	keyEQU
	keyFOR
	keyROF
)

// keywords lists the reserved words in the order of their numbers.
const keywords = "DAT MOV ADD SUB MUL DIV MOD JMP JMZ JMN DJN SPL SLT CMP SEQ SNE NOP LDP STP ORG END PIN EQU FOR ROF"

func (k keyword) String() string { return keywords[4*(k-1):][:3] }

func (k keyword) opcode() (Opcode, bool) { return Opcode(k - 1), k != notKeyword && k < keyORG }

func findKeyword(word string) keyword {
	if len(word) != 3 {
		return notKeyword
	}
	const lowerCase = 'a' - 'A'
	a, b, c := word[0]&^lowerCase, word[1]&^lowerCase, word[2]&^lowerCase
	for i := 0; i < len(keywords); i += 4 {
		if keywords[i] == a && keywords[i+1] == b && keywords[i+2] == c {
			return keyword(i/4 + 1)
		}
	}
	return notKeyword
}

// lex appends the tokens of a line up to its comment. The line starts at that offset.
func lex(tokens []token, line string, offset int) []token {
	first := len(tokens)
	for i := 0; i < len(line) && line[i] != ';'; {
		t, n := token{at: int32(offset + i), kind: line[i]}, 1
		switch c := line[i]; {
		case c == ' ' || c == '\t':
			t.kind = nothing
		case isDigit(c):
			t.kind = numberKind
			for i+n < len(line) && isDigit(line[i+n]) {
				n++
			}
		case isLetter(c) || c == '_':
			n = wordLength(line[i:])
			t.kind, t.keyword = wordKind, findKeyword(line[i:i+n])
		case c < ' ' || c > '~':
			var r rune
			r, n = utf8.DecodeRuneInString(line[i:])
			t.kind = typographicKind(r)
		}
		if t.kind != nothing {
			t.text = line[i : i+n]
			tokens = append(tokens, t)
		} else if len(tokens) > first {
			tokens[len(tokens)-1].spaced = true
		}
		i += n
	}
	return tokens
}

// lexLine appends the tokens of a logical line, from a byte of its text on.
func lexLine(tokens []token, line logicalLine, from int) []token {
	if line.pieces == nil {
		return lex(tokens, line.text[from:], line.from+from)
	}
	first := len(tokens)
	tokens = lex(tokens, line.text[from:], from)
	pieces, passed := line.pieces, 0
	for i := first; i < len(tokens); i++ {
		for int(tokens[i].at) >= passed+pieces[0].to-pieces[0].from {
			passed += pieces[0].to - pieces[0].from
			pieces = pieces[1:]
		}
		tokens[i].at += int32(pieces[0].from - passed)
	}
	return tokens
}

// typographicKind reads what web pages and PDFs put in place of ASCII.
func typographicKind(r rune) byte {
	switch {
	case isBlank(r):
		return nothing
	case isMinus(r):
		return '-'
	case r == '\u2217':
		return '*'
	}
	return strayKind
}

// isBlank includes the zero-width spaces, and the Ctrl-Z or NUL that ends some old files.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200B' || r == '\u2060' || r == '\uFEFF' || r == '\x1A' || r == 0
}

// trimBlanks drops the blanks that start a text.
func trimBlanks(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	if text != "" && text[0] > ' ' && text[0] < utf8.RuneSelf {
		return text
	}
	return strings.TrimLeftFunc(text, isBlank)
}

func isMinus(r rune) bool {
	return r == '-' || r >= '\u2010' && r <= '\u2015' || r == '\u2212' || r == '\u00AD' || r == '\uFE63' || r == '\uFF0D'
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func wordLength(text string) int {
	n := 0
	for n < len(text) && (isLetter(text[n]) || isDigit(text[n]) || text[n] == '_') {
		n++
	}
	return n
}

// appendNumber appends the tokens that spell n, in the place of the token that stood for it.
func appendNumber(tokens []token, n int, place token) []token {
	digits, negative := strings.CutPrefix(strconv.Itoa(n), "-")
	if negative {
		tokens = append(tokens, token{text: "-", at: place.at, kind: '-'})
	}
	return append(tokens, token{text: digits, at: place.at, kind: numberKind, spaced: place.spaced})
}

// kindAt is the kind of tokens[i], or nothing past the end.
func kindAt(tokens []token, i int) byte {
	if i < len(tokens) {
		return tokens[i].kind
	}
	return nothing
}

func hasKind(tokens []token, kind byte) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == kind })
}

// spell writes tokens as text.
func spell(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		text.WriteString(t.text)
		if t.spaced && i+1 < len(tokens) {
			text.WriteByte(' ')
		}
	}
	return text.String()
}
