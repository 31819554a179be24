package replay

import (
	"strings"

	"github.com/corebook/corebook/redcode"
)

// Search returns the addresses whose disassembly matches.
func (s *Snapshot) Search(matches func(text string) bool) []int {
	found, matched := []int{}, map[redcode.Instruction]bool{}
	for address := range s.marks {
		cell := s.Cell(address)
		if _, known := matched[cell]; !known {
			matched[cell] = matches(s.Format(cell))
		}
		if matched[cell] {
			found = append(found, address)
		}
	}
	return found
}

// Containing matches a disassembly that contains a text, whatever its case and
// spaces. As in a source, the text may leave out the modifier and each `$`.
func Containing(text string) func(string) bool {
	plain := func(text string) string { return strings.ToUpper(strings.Join(strings.Fields(text), "")) }
	text = plain(text)
	return func(disassembly string) bool {
		if !strings.Contains(text, "$") {
			disassembly = strings.ReplaceAll(disassembly, "$", "")
		}
		operation, operands, _ := strings.Cut(disassembly, " ")
		opcode, _, _ := strings.Cut(operation, ".")
		return strings.Contains(plain(disassembly), text) || strings.Contains(plain(opcode+operands), text)
	}
}
