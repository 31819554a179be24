package replay

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An edit is a change made from outside, once so many instructions have run.
// Going back undoes it and going forward makes it again, until an edit at an
// earlier moment replaces it.
type edit struct {
	steps int
	change
}

type change interface {
	apply(*mars.Machine) error
	// testify tells an inquest of the change, as a deed of Nobody.
	testify(q *inquest, byHand deed)
}

// Fill puts an instruction in a range of cells, which keep their owners.
func (d *Debugger) Fill(cells Cells, value redcode.Instruction) error {
	return d.timeline.edit(cellChange{cells, value})
}

type cellChange struct {
	Cells
	value redcode.Instruction
}

func (c cellChange) apply(m *mars.Machine) error {
	for i := range c.Count {
		m.SetCell(c.First+i, c.value)
	}
	return nil
}

func (c cellChange) testify(q *inquest, byHand deed) {
	for i := range c.Count {
		cell := &q.cells[q.Wrap(c.First+i)]
		*cell = past{origin: byHand.origin, content: byHand.origin, replaced: cell.origin, placed: byHand, written: byHand}
	}
}

// SetProcesses replaces the queue of a living warrior, next first.
func (d *Debugger) SetProcesses(warrior int, addresses []int) error {
	return d.timeline.edit(queueChange{warrior, slices.Clone(addresses)})
}

type queueChange struct {
	warrior   int
	addresses []int
}

func (c queueChange) apply(m *mars.Machine) error { return m.SetProcesses(c.warrior, c.addresses) }

func (c queueChange) testify(q *inquest, byHand deed) {
	life := &q.lives[c.warrior]
	life.arrivals, life.head = slices.Repeat([]visit{{deed: byHand}}, len(c.addresses)), 0
}

// SetPrivate changes a cell of a warrior's P-space. The index and the value wrap.
func (d *Debugger) SetPrivate(warrior, index, value int) error {
	return d.timeline.edit(privateChange{warrior, index, value})
}

type privateChange struct{ warrior, index, value int }

func (c privateChange) apply(m *mars.Machine) error {
	m.PSpace().Set(c.warrior, c.index, c.value)
	return nil
}

func (privateChange) testify(*inquest, deed) {}

// Parse reads one instruction that is to stand at an address: as '94 if it has a
// modifier, else in the dialect of the rules. It may use the warriors' labels.
func (s *Setup) Parse(text string, address int) (redcode.Instruction, error) {
	environment := s.Rules.Environment(len(s.Warriors), 1)
	code, _, _ := strings.Cut(text, ";")
	if strings.Contains(code, ".") {
		environment.Dialect = redcode.Dialect94
	}
	words := strings.FieldsFunc(code, func(r rune) bool { return r != '_' && r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if !slices.ContainsFunc(s.Warriors, func(w *redcode.Warrior) bool { _, has := w.Labels[word]; return has }) {
			continue
		}
		at, err := s.Address(word)
		if err != nil {
			return redcode.Instruction{}, err
		}
		text += fmt.Sprintf("\n%s EQU (%d)", word, at-address)
	}
	warrior, err := redcode.Inspect(redcode.Source{Text: text}, environment)
	if err != nil {
		return redcode.Instruction{}, err
	} else if len(warrior.Code) > 1 {
		return redcode.Instruction{}, errors.New("a cell holds one instruction; set each on its own")
	}
	return warrior.Code[0], nil
}
