package redcode

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/internal/text"
)

// Version is the release of pMARS that the assembler follows, as VERSION gives it.
const Version = 92

// A symbol is what a name stands for.
type symbol struct {
	kind      symbolKind
	at        int32  // where it is defined
	value     int    // a label's offset, or the number of a counter or constant
	body      []line // of an EQU
	expanding bool   // the EQU is being expanded, so meeting it again is a loop
	used      bool
}

// holdsInstruction reports whether the symbol, which may be nil, is an EQU with an opcode and operands in its text.
func (s *symbol) holdsInstruction() bool {
	return s != nil && slices.ContainsFunc(s.body, func(l line) bool {
		i := slices.IndexFunc(l.tokens, token.isOpcode)
		return i >= 0 && i+1 < len(l.tokens)
	})
}

type symbolKind uint8

const (
	labelSymbol symbolKind = iota
	equSymbol
	counterSymbol  // of a FOR, while it runs
	constantSymbol // predefined
)

// currentLine is not a symbol, as its value changes.
const currentLine = "CURLINE"

// predefine makes the table of symbols, with room for those of so many lines.
func (a *assembler) predefine(lines int) {
	env := a.env
	constants := []struct {
		name  string
		value int
	}{
		{"CORESIZE", env.CoreSize}, {"MAXCYCLES", env.Cycles}, {"MAXPROCESSES", env.Processes},
		{"MAXLENGTH", env.Length}, {"MINDISTANCE", env.Distance}, {"PSPACESIZE", env.PSpace},
		{"ROUNDS", env.Rounds}, {"WARRIORS", env.Warriors}, {"VERSION", Version},
		{"READLIMIT", cmp.Or(env.ReadLimit, env.CoreSize)}, {"WRITELIMIT", cmp.Or(env.WriteLimit, env.CoreSize)},
	}
	if env.ReadLimit == 0 && env.WriteLimit == 0 {
		constants = constants[:len(constants)-2] // pMARS 0.9.2 leaves these names to the warrior
	}
	a.symbols = make(map[string]*symbol, len(constants)+min(lines, MaxInstructions))
	symbols := make([]symbol, len(constants))
	for i, c := range constants {
		symbols[i] = symbol{kind: constantSymbol, at: nowhere, value: c.value}
		a.symbols[c.name] = &symbols[i]
	}
}

// is reports whether a name is, by now, a symbol of that kind.
func (a *assembler) is(name token, kind symbolKind) bool {
	s := a.symbols[name.text]
	return s != nil && s.kind == kind
}

// counterText has two digits at least, so that x&i is x01.
func counterText(count int) string {
	if count < 10 {
		return "00010203040506070809"[2*count:][:2]
	}
	return strconv.Itoa(count)
}

// undefined reports a name that stands for nothing.
func (a *assembler) undefined(name token, mayBeComment bool) {
	loop, isCounter := a.counters[name.text]
	switch {
	case a.errors.has(name.at):
	case name.isKeyword():
		a.misplacedKeyword(name)
	case name.text == currentLine:
		a.fail(name.at, "CURLINE has no value here; define the EQU that holds it before its first use")
	case slices.ContainsFunc(a.pending, func(t token) bool { return t.text == name.text }):
		a.fail(name.at, "the label %s has no instruction after it; end the source with END", name.quoted())
	case a.isOutOfReach(name):
		a.failOutOfReach(name)
	case isCounter && !a.warnings.has(name.at): // With a warning, it is inside its FOR but touches the opcode.
		a.fail(name.at, "%s is no label, but the counter of the FOR on line %d, as the last name before a FOR always is; "+
			"to label the block, put a second name after it, as in `%s i FOR`",
			name.quoted(), a.index.number(loop), text.Shorten(name.text, 40))
	default:
		hint := a.nearestName(name.text)
		if hint == "" && mayBeComment {
			hint = "; if it starts a comment, put `;` before it"
		}
		a.fail(name.at, "the label %s is not defined%s", name.quoted(), hint)
	}
}

func (a *assembler) nearestName(word string) string {
	if a.knownNames == nil {
		a.knownNames = append(slices.Sorted(maps.Keys(a.symbols)), currentLine)
	}
	if len(a.knownNames) > 2000 {
		return "" // among this many names, a guess is not worth its time
	}
	return didYouMean(word, a.knownNames)
}

func didYouMean(word string, among []string) string {
	if nearest, ok := suggest.Nearest(word, among); ok {
		return fmt.Sprintf("; did you mean `%s`?", text.Shorten(nearest, 80))
	}
	return ""
}
