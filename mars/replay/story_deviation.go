package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/mars"
)

// deviation says what the warrior did differently. With named, the changed cell has just been named.
func (n *narrator) deviation(d *deviation, s *keptStep, named bool) string {
	cell := fmt.Sprint("cell ", d.cell)
	if named {
		cell = "that cell"
	} else if d.cell != noCell && s.cells[d.cell].origin.isSource() {
		cell = n.source(s.cells[d.cell].origin) + " in " + cell
	}
	otherwise := n.difference(s, &d.otherwise)
	switch d.cell {
	case noCell:
		return n.doer(s.event) + " " + otherwise
	case d.step.PC:
		return fmt.Sprintf("%s ran %s and %s", n.names[n.subject], cell, otherwise)
	}
	doer, verb := n.doer(s.event), "read"
	if rest, own := strings.CutPrefix(doer, "its "); own {
		doer = n.names[n.subject] + "'s " + rest
	}
	if n.isSighting(d) {
		verb = "saw"
	}
	return fmt.Sprintf("%s %s %s and %s", doer, verb, cell, otherwise)
}

// difference says what a step did that it would not otherwise have done.
func (n *narrator) difference(s *keptStep, otherwise *mars.Step) string {
	step := &s.step
	switch {
	case len(step.Queued) == 0 && len(otherwise.Queued) > 0:
		return "lost a process"
	case len(step.Queued) == 2 && !slices.Equal(step.Queued, otherwise.Queued):
		return fmt.Sprintf("split off a process to cell %d", step.A)
	case len(step.Queued) == 1 && len(otherwise.Queued) == 0:
		return fmt.Sprintf("went to cell %d instead of losing a process", step.Queued[0])
	case len(step.Queued) == 1 && step.Queued[0] != otherwise.Queued[0]:
		return n.wentInstead(s, step.Queued[0], otherwise.Queued[0])
	case len(step.Queued) < len(otherwise.Queued):
		return "did not split"
	case target(step) == noCell && target(otherwise) != noCell:
		return fmt.Sprintf("did not write to cell %d", target(otherwise))
	case target(step) != noCell && target(otherwise) == noCell:
		return fmt.Sprintf("wrote to cell %d", target(step))
	case target(step) != target(otherwise):
		return fmt.Sprintf("wrote to cell %d instead of cell %d", target(step), target(otherwise))
	}
	for i, write := range slices.Backward(step.Writes) {
		if i >= len(otherwise.Writes) || write.Address != otherwise.Writes[i].Address {
			return fmt.Sprintf("changed cell %d", write.Address)
		}
		if other := otherwise.Writes[i]; !sameWrite(write, other) {
			return fmt.Sprintf("left %s in cell %d instead of %s",
				n.instruction(n.subject, write.After), write.Address, n.instruction(n.subject, other.After))
		}
	}
	if len(step.Writes) < len(otherwise.Writes) {
		return fmt.Sprintf("did not change cell %d", otherwise.Writes[len(step.Writes)].Address)
	}
	return "stored something else in P-space"
}

// wentInstead names two ways to go: by the warrior's lines if they are two of those, else by their cells.
func (n *narrator) wentInstead(s *keptStep, taken, other int) string {
	a, b := s.cells[taken].origin, s.cells[other].origin
	if n.lineNumber(a) != n.lineNumber(b) && a.isLineOf(n.subject) && b.isLineOf(n.subject) {
		return fmt.Sprintf("went to line %d instead of line %d", n.lineNumber(a), n.lineNumber(b))
	}
	return fmt.Sprintf("went to cell %d instead of cell %d", taken, other)
}
