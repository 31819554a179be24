package replay

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An Account is a step as it is told to a person: the instruction in its source line, each
// operand's way to its cell, each change as before and after, and where the process went.
type Account struct {
	mars.Step
	setup   *Setup
	origins stepOrigins
}

// Author returns the warrior whose code the instruction is, or else the one that ran it.
func (a *Account) Author() int { return a.origins.ran.authorOr(a.Warrior) }

// Text returns the instruction as it was when it ran.
func (a *Account) Text() string { return a.setup.FormatBy(a.Author(), a.Instruction) }

// Source returns the line that the instruction is a copy of, or "" if there is none.
func (a *Account) Source() string {
	line := a.origins.ran
	if !line.isSource() {
		return ""
	}
	return a.setup.Statement(int(line.warrior), int(line.offset))
}

// Statement returns the source of a warrior's instruction, fit to print.
func (s *Setup) Statement(warrior, offset int) string {
	const longest = 48
	return text.Shorten(s.Warriors[warrior].Statement(offset), longest)
}

// Ways returns those of the A-operand and the B-operand.
func (a *Account) Ways() (ways [2]Way) {
	ways[0], ways[1] = a.setup.Ways(&a.Step)
	return ways
}

// Wording returns the words for the step, with their blanks.
func (a *Account) Wording() Wording { return a.setup.wording(&a.Step, a.Author()) }

// Sentences tell the step in the order in which it happened.
func (a *Account) Sentences() []Sentence {
	sentences := a.Wording().Sentences()
	for i, sentence := range sentences {
		told := a.choose(sentence)
		sentences[i] = Sentence{Topic: told.Topic, Text: a.fill(told.Text, told.Write), Brief: a.fill(told.Brief, told.Write)}
	}
	return sentences
}

// Briefly says in a few words what the step changed, and what became of the process.
func (a *Account) Briefly() (changes, sequel string) {
	var briefs []string
	for _, sentence := range a.Wording().outcome() {
		briefs = append(briefs, a.fill(a.choose(sentence).Brief, sentence.Write))
	}
	last := len(briefs) - 1
	return strings.Join(briefs[:last], "; "), briefs[last]
}

// choose returns the form of a sentence that fits the step.
func (a *Account) choose(sentence Sentence) Sentence {
	if sentence.Unchanged != nil && a.Writes[sentence.Write].Before == a.Writes[sentence.Write].After {
		return *sentence.Unchanged
	}
	return sentence
}

// fill fills in the blanks of a sentence about some write. Each is a percent sign and a name in letters.
func (a *Account) fill(sentence string, write int) string {
	pieces := strings.Split(sentence, "%")
	for i, piece := range pieces[1:] {
		rest := strings.TrimLeftFunc(piece, unicode.IsLetter)
		pieces[1+i] = a.blank(strings.TrimSuffix(piece, rest), write) + rest
	}
	return strings.Join(pieces, "")
}

// blank returns what goes in a blank.
func (a *Account) blank(name string, write int) string {
	switch name {
	case "before":
		return a.setup.FormatBy(a.origins.written[write].before.authorOr(a.Warrior), a.Writes[write].Before)
	case "after":
		return a.setup.FormatBy(a.origins.written[write].after.authorOr(a.Warrior), a.Writes[write].After)
	case "cell":
		return strconv.Itoa(a.Writes[write].Address)
	default:
		return strconv.Itoa(a.number(name))
	}
}

// number returns what goes in a blank that is not about a write.
func (a *Account) number(name string) int {
	signed := func(n int) int { return redcode.Signed(int32(a.setup.Wrap(n)), a.setup.Rules.CoreSize) }
	switch name {
	case "first":
		return a.Queued[0]
	case "second":
		return a.Queued[1]
	case "index":
		return a.Store.Index
	case "value":
		return signed(a.Store.Value)
	}
	ways := a.Ways()
	way, field := ways[0], a.Instruction.A
	if name[0] == 'b' {
		way, field = ways[1], a.Instruction.B
	}
	switch name[1:] {
	case "Number":
		return signed(int(field))
	case "Pointer":
		return way.Pointer
	case "Distance":
		return signed(way.Cell - way.Pointer)
	default:
		return way.Cell
	}
}
