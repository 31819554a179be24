package replay

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/corebook/corebook/redcode"
)

// Dialect returns the dialect that a warrior is written in or, for Nobody, the newest in the round.
func (s *Setup) Dialect(warrior int) redcode.Dialect {
	if warrior == Nobody {
		return redcode.Newest(s.Warriors)
	}
	return s.Warriors[warrior].Dialect
}

// FormatBy writes an instruction as a warrior's author would.
func (s *Setup) FormatBy(warrior int, instruction redcode.Instruction) string {
	return instruction.FormatIn(s.Dialect(warrior), s.Rules.CoreSize)
}

// Format writes an instruction that is no warrior's in particular.
func (s *Setup) Format(instruction redcode.Instruction) string {
	return s.FormatBy(Nobody, instruction)
}

// Author returns the warrior whose code an address holds, be it as a copy or as a DAT
// that it built. For empty core, and for what the debugger set, that is Nobody.
func (s *Snapshot) Author(address int) int { return int(s.origins[s.Wrap(address)].warrior) }

// Text writes the cell at an address in the dialect of its Author, or else of its last writer.
func (s *Snapshot) Text(address int) string {
	return s.FormatBy(s.dialectOwner(address), s.Cell(address))
}

func (s *Snapshot) dialectOwner(address int) int {
	return s.origins[s.Wrap(address)].authorOr(int(s.Mark(address).Owner))
}

// Parse reads one instruction that is to stand at an address: as '94 if it has a
// modifier, else in the dialect of the rules. It may use the warriors' labels.
func (s *Setup) Parse(text string, address int) (redcode.Instruction, error) {
	environment := s.Rules.Environment(len(s.Warriors), 1)
	code, _, _ := strings.Cut(text, ";")
	if strings.Contains(code, ".") {
		environment.Dialect = redcode.Dialect94
	}
	separates := func(r rune) bool { return r != '_' && r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(code, separates)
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
	}
	if len(warrior.Code) > 1 {
		return redcode.Instruction{}, errors.New("a cell holds one instruction; set each on its own")
	}
	return warrior.Code[0], nil
}
