package replay

import (
	"strings"

	"github.com/corebook/corebook/redcode"
)

// A Pattern tells whether a cell is wanted, given its instruction in full and its Text.
type Pattern func(full, shown string) bool

// Search returns the addresses of the cells that match.
func (s *Snapshot) Search(matches Pattern) []int {
	type look struct {
		instruction redcode.Instruction
		warrior     int
	}
	found, matched := []int{}, map[look]bool{}
	for address := range s.Rules.CoreSize {
		cell := look{s.Cell(address), s.dialectOwner(address)}
		if _, known := matched[cell]; !known {
			matched[cell] = matches(cell.instruction.Format(s.Rules.CoreSize), s.Text(address))
		}
		if matched[cell] {
			found = append(found, address)
		}
	}
	return found
}

// Containing matches a cell that contains a text, whatever its case and
// spaces. As in a source, the text may leave out the modifier and each `$`.
func Containing(text string) Pattern {
	plain := func(text string) string { return strings.ToUpper(strings.Join(strings.Fields(text), "")) }
	text = plain(text)
	contains := func(written string) bool { return strings.Contains(plain(written), text) }
	return func(full, shown string) bool {
		if !strings.Contains(text, "$") {
			full = strings.ReplaceAll(full, "$", "")
		}
		operation, operands, _ := strings.Cut(full, " ")
		opcode, _, _ := strings.Cut(operation, ".")
		return contains(full) || contains(opcode+operands) || contains(shown)
	}
}
