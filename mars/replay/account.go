package replay

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An Account is a step as it is told to a person: the instruction in its source line, each
// operand's way to its cell, each change as before and after, and where the process went.
type Account struct {
	mars.Step
	setup   *Setup
	origin  origin      // of the instruction
	written [][2]origin // of each written cell, before and after
}

// accounts tells the steps that a timeline has just taken, given the origins before them.
func (t *timeline) accounts(origins []origin, steps []mars.Step) []Account {
	accounts := make([]Account, len(steps))
	taken := t.now.Steps() - len(steps)
	edits := t.edits[t.editsBefore(taken+1):]
	for i, step := range steps {
		accounts[i] = Account{Step: step, setup: t.now.Setup, origin: origins[step.PC]}
		for _, write := range step.Writes {
			before := origins[write.Address]
			if write.Parts == mars.WholeCell {
				origins[write.Address] = originOfCopy(&step, origins[step.A])
			}
			accounts[i].written = append(accounts[i].written, [2]origin{before, origins[write.Address]})
		}
		for ; len(edits) > 0 && edits[0].steps == taken+i+1; edits = edits[1:] {
			for j := range edits[0].cells.Count {
				origins[t.now.Wrap(edits[0].cells.First+j)] = nowhere
			}
		}
	}
	return accounts
}

// author returns the warrior in whose dialect a cell is shown: the one that moves, if it is nobody's code.
func (a *Account) author(cell origin) int {
	if cell.warrior == Nobody {
		return a.Warrior
	}
	return int(cell.warrior)
}

// Author returns the warrior whose code the instruction is, or else the one that ran it.
func (a *Account) Author() int { return a.author(a.origin) }

// Text returns the instruction as it was when it ran.
func (a *Account) Text() string { return a.setup.FormatBy(a.Author(), a.Instruction) }

// Source returns the line that the instruction is a copy of, or "" if there is none.
func (a *Account) Source() string {
	if !a.origin.isSource() {
		return ""
	}
	return a.setup.Statement(int(a.origin.warrior), int(a.origin.offset))
}

// Statement returns the source of a warrior's instruction, fit to print.
func (s *Setup) Statement(warrior, offset int) string {
	const longest = 48
	return text.Shorten(s.Warriors[warrior].Statement(offset), longest)
}

// Ways returns those of the A-operand and the B-operand.
func (a *Account) Ways() [2]Way { return a.setup.Ways(&a.Step) }

// Wording returns the words for the step, with their blanks.
func (a *Account) Wording() Wording { return a.setup.Wording(&a.Step, a.Author()) }

// Sentences tell the step in the order in which it happened.
func (a *Account) Sentences() []Sentence {
	sentences := a.Wording().Sentences()
	for i, sentence := range sentences {
		sentences[i].Text, sentences[i].Brief = a.fill(sentence.Text), a.fill(sentence.Brief)
	}
	return sentences
}

// Briefly says in a few words what the step changed, and what became of the process.
func (a *Account) Briefly() (changes, sequel string) {
	var briefs []string
	for _, sentence := range a.Wording().outcome() {
		briefs = append(briefs, a.fill(sentence.Brief))
	}
	last := len(briefs) - 1
	return strings.Join(briefs[:last], "; "), briefs[last]
}

var blank = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%\w+`) })

func (a *Account) fill(sentence string) string {
	return blank().ReplaceAllStringFunc(sentence, func(blank string) string {
		name := strings.TrimRight(blank[1:], "0123456789")
		index, _ := strconv.Atoi(blank[1+len(name):])
		switch name {
		case "before":
			return a.setup.FormatBy(a.author(a.written[index][0]), a.Writes[index].Before)
		case "after":
			return a.setup.FormatBy(a.author(a.written[index][1]), a.Writes[index].After)
		default:
			return strconv.Itoa(a.number(name, index))
		}
	})
}

// number returns what goes in a blank.
func (a *Account) number(name string, index int) int {
	signed := func(n int) int { return redcode.Signed(int32(a.setup.Wrap(n)), a.setup.Rules.CoreSize) }
	switch name {
	case "cell":
		return a.Writes[index].Address
	case "queued":
		return a.Queued[index]
	case "index":
		return a.Store.Index
	case "value":
		return signed(a.Store.Value)
	}
	way, field := a.Ways()[0], a.Instruction.A
	if name[0] == 'b' {
		way, field = a.Ways()[1], a.Instruction.B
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
