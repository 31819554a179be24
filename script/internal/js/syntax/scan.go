// Package syntax reads unfinished JavaScript, to tell what is being typed at its end.
package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// A Step is one link of a chain such as a.b(c)[0].
type Step struct {
	Kind StepKind
	Name string // of a Member; of an Index, if that is a literal; of a Literal, its constructor
}

// A StepKind says what a Step does.
type StepKind int

// The kinds of Step.
const (
	Member  StepKind = iota // a name: a variable at the start of a chain, else a property
	Call                    // (…)
	Index                   // […]
	Literal                 // a string, number or array that starts a chain
	Unknown                 // any other expression that starts one
)

// A Position is what stands at the end of some code.
type Position struct {
	Word  string // the name, or the inside of a string, that is being typed
	Owner []Step // what Word is a property of, if it follows a dot

	InString, InComment bool
	InMultiline         bool // in a template or comment that may go on over lines

	Open []Bracket // the brackets not yet closed, the outermost first
}

// A Bracket is an open (, [ or {.
type Bracket struct {
	Sign     byte
	Before   []Step // what is called or indexed, if anything
	Argument int    // how many commas it holds so far
	Key      string // in an object, the key whose value is being typed; "" where a key is due
	template bool   // it is the ${ of a template
	from     int
}

// Depth counts the open brackets, as a line's indent should: none in a template.
func (p Position) Depth() int {
	if p.InMultiline {
		return 0
	}
	return len(p.Open)
}

type scanner struct {
	Position
	code     string
	at       int
	chain    []Step // the expression just read
	afterDot bool
	lastText string // the last name or string, which a colon makes a key
}

// Scan reads code to its end.
func Scan(code string) Position {
	s := &scanner{code: code}
	for s.at < len(code) {
		s.next()
	}
	if s.afterDot {
		s.Owner = s.chain
	}
	return s.Position
}

func (s *scanner) next() {
	rest := s.code[s.at:]
	if n := WordLength(rest); n > 0 {
		s.word(rest[:n])
		return
	}
	s.at++
	switch sign := rest[0]; {
	case sign == ' ' || sign == '\t' || sign == '\n' || sign == '\r':
	case strings.HasPrefix(rest, "//"):
		s.comment(rest, "\n")
	case strings.HasPrefix(rest, "/*"):
		s.comment(rest, "*/")
		s.InMultiline = s.InComment
	case strings.HasPrefix(rest, "..."):
		s.at += 2
		s.chain = nil
	case strings.HasPrefix(rest, "?."):
	case sign == '.':
		s.afterDot = len(s.chain) > 0
	case sign == '"' || sign == '\'' || sign == '`' || sign == '/' && len(s.chain) == 0:
		s.quoted(sign)
	case sign == '(' || sign == '[' || sign == '{':
		s.Open = append(s.Open, Bracket{Sign: sign, Before: s.chain, from: s.at})
		s.chain, s.afterDot = nil, false
	case sign == ')' || sign == ']' || sign == '}':
		s.close()
	default:
		if n := len(s.Open); n > 0 && sign == ',' {
			s.Open[n-1].Argument++
			s.Open[n-1].Key = ""
		} else if n > 0 && sign == ':' && s.Open[n-1].Key == "" {
			s.Open[n-1].Key = s.lastText
		}
		s.chain, s.afterDot = nil, false
	}
}

func (s *scanner) word(word string) {
	s.at += len(word)
	s.lastText = word
	if !s.afterDot {
		s.chain = nil
	}
	if s.at == len(s.code) {
		s.Word, s.Owner = word, s.chain
	}
	switch {
	case word[0] >= '0' && word[0] <= '9':
		s.chain = []Step{{Kind: Unknown}}
	case s.afterDot || !slices.Contains([]string{"return", "await", "typeof", "new", "in", "of", "case", "else"}, word):
		s.chain = append(s.chain, Step{Name: word})
	}
	s.afterDot = false
}

func (s *scanner) comment(rest, end string) {
	if i := strings.Index(rest[2:], end); i >= 0 {
		s.at += 1 + i + len(end)
	} else {
		s.at, s.InComment = len(s.code), true
	}
}

// quoted reads the rest of a string, template or regular expression.
func (s *scanner) quoted(mark byte) {
	s.afterDot = false
	for from := s.at; ; s.at++ {
		switch rest := s.code[min(s.at, len(s.code)):]; {
		case rest == "":
			s.Word, s.InString, s.InMultiline = s.code[from:], true, mark == '`'
			return
		case rest[0] == '\\':
			s.at++
		case mark == '`' && strings.HasPrefix(rest, "${"):
			s.at += 2
			s.Open = append(s.Open, Bracket{Sign: '(', template: true})
			s.chain = nil
			return
		case rest[0] == mark || rest[0] == '\n' && mark != '`':
			s.lastText, s.chain = s.code[from:s.at], []Step{{Literal, "String"}}
			s.at++
			if mark == '/' {
				s.chain[0].Name = "RegExp"
			}
			return
		}
	}
}

func (s *scanner) close() {
	s.chain, s.afterDot = []Step{{Kind: Unknown}}, false
	if len(s.Open) == 0 {
		return
	}
	last := s.Open[len(s.Open)-1]
	s.Open = s.Open[:len(s.Open)-1]
	switch {
	case last.template:
		s.quoted('`')
	case last.Sign == '[' && len(last.Before) == 0:
		s.chain = []Step{{Literal, "Array"}}
	case last.Sign == '[':
		s.chain = slices.Concat(last.Before, []Step{{Index, literal(strings.TrimSpace(s.code[last.from : s.at-1]))}})
	case last.Sign == '(' && len(last.Before) > 0:
		s.chain = slices.Concat(last.Before, []Step{{Kind: Call}})
	}
}

// literal returns the key that an index such as 0 or "a" names, or else "".
func literal(index string) string {
	if _, err := strconv.Atoi(index); err == nil {
		return index
	}
	if n := len(index); n >= 2 && index[0] == index[n-1] && strings.ContainsAny(index[:1], `"'`) {
		return index[1 : n-1]
	}
	return ""
}
