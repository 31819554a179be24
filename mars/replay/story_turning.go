package replay

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// seen returns the step of the real round that a deviation predicted, or nil. Later writes
// of an enemy may have changed what came between the turning point and the death.
func (n *narrator) seen(d *deviation) *keptStep {
	if d == nil {
		return nil
	}
	s := n.logs[n.subject].kept[d.step.Cycle]
	if !sameCourse(&s.step, &d.step) || sameCourse(&s.step, &d.otherwise) && sameValues(&s.step, &d.otherwise) {
		return nil
	}
	return s
}

var testOpcodes = append([]redcode.Opcode{redcode.JMZ, redcode.JMN, redcode.DJN}, skipOpcodes...)

// isSighting reports whether the warrior tested a cell that was not its own, and went another way for it.
func (n *narrator) isSighting(d *deviation) bool {
	s := n.seen(d)
	if s == nil || !slices.Contains(testOpcodes, d.step.Instruction.Opcode) {
		return false
	}
	tested := d.cell != d.step.PC && (d.cell == d.step.A || d.cell == d.step.B) // and not a pointer on the way
	return tested && !s.cells[d.cell].lineOf(n.subject).isSource() && !slices.Equal(d.step.Queued, d.otherwise.Queued)
}

// blamedReason is the reason for a death that had a turning point. How the last process ended
// stands as the reason only if the killer had a part in it.
func (n *narrator) blamedReason(t *turningPoint) Reason {
	end := n.logs[n.subject].end
	reason, previous := n.reason(end), end.previous
	ranKillersCode := previous.isForeign() && previous.cell.placed.happened() && !previous.cell.changed.happened() &&
		int(previous.cell.placed.warrior) == t.killer
	switch {
	case t.edit != nil:
		return Edited
	case reason == DivisionByZero, reason == EnemyBomb && end.bomber() == t.killer:
		return reason
	case t.cycle == 0 || n.isSighting(t.deviation):
		return Misled
	case ranKillersCode && !end.last.cell.placed.happened():
		return reason
	}
	return Sabotaged
}

// fatalWrite returns a turning point's instruction, and the write of it that mattered.
// The write is nil if it was to P-space.
func (n *narrator) fatalWrite(t *turningPoint) (*keptStep, *mars.Write) {
	s := n.logs[t.killer].kept[t.cycle]
	var fatal *mars.Write
	for i := range s.step.Writes {
		write := &s.step.Writes[i]
		if write.Before != write.After && (t.deviation == nil || write.Address == t.deviation.cell) {
			fatal = write
		}
	}
	if fatal == nil && s.step.Store == nil {
		fatal = &s.step.Writes[len(s.step.Writes)-1]
	}
	return s, fatal
}

// hitLine returns the line of the warrior's own that a turning point hit. Failing that, it is the
// line at which the warrior left its own code, or else the one that was misled.
func (n *narrator) hitLine(t *turningPoint) origin {
	log := &n.logs[n.subject]
	var cells []provenance
	if t.cycle > 0 {
		if s, write := n.fatalWrite(t); write != nil {
			cells = append(cells, s.cells[write.Address])
		}
	}
	if s := n.seen(t.deviation); s != nil {
		if t.edit != nil && t.deviation.cell != noCell {
			cells = append(cells, s.cells[t.deviation.cell])
		}
		cells = append(cells, s.cell)
	}
	if log.firstForeign.happened() {
		cells = append(cells, log.firstForeign.cell)
	}
	for _, cell := range cells {
		if line := cell.lineOf(n.subject); line.isSource() {
			return line
		}
	}
	return log.end.fatalLine()
}

// blamedStory leads from a turning point to the death.
func (n *narrator) blamedStory(t *turningPoint) []string {
	end, d := n.logs[n.subject].end, t.deviation
	story := []string{fmt.Sprintf("%s %s: %s.", n.names[n.subject], n.blamedHeadline(t), n.turningPoint(t))}
	bomb, whose := end.last.cell.placed, n.names[n.subject]+"'s"
	if end.kind == mars.RanDAT && int(bomb.warrior) == t.killer && t.cycle > 0 && int(bomb.cycle) == t.cycle {
		return append(story, ranThatDAT(end, whose))
	}
	if s := n.seen(d); s != nil && d.step.Cycle < int(end.last.cycle) {
		story = append(story, fmt.Sprintf("So %s %s.", when(s.event), n.deviation(d, s, t.cycle > 0)))
		whose = "its"
	}
	return append(story, text.Capitalize(n.lastStep(end, whose)))
}

func (n *narrator) blamedHeadline(t *turningPoint) string {
	switch n.blamedReason(t) {
	case Edited:
		return "died of a change in the debugger"
	case DivisionByZero:
		return "was made to divide by zero by " + n.names[t.killer]
	case Misled:
		return "was misled by " + n.names[t.killer]
	case EnemyBomb:
		return n.killedByDAT(n.logs[n.subject].end)
	case RanOffEnd, RanIntoData, JumpedAstray:
		return fmt.Sprintf("was led to its death by %s code", n.whose(t.killer))
	}
	return "was sabotaged by " + n.names[t.killer]
}

// turningPoint says what the killer did.
func (n *narrator) turningPoint(t *turningPoint) string {
	switch {
	case t.edit != nil:
		return fmt.Sprintf("before cycle %s the debugger %s", text.Count(t.edit.turns[n.subject]+1), t.edit.description)
	case t.cycle == 0:
		return fmt.Sprintf("%s code was loaded at cell %d, where there would otherwise have been empty core",
			n.whose(t.killer), n.Placement.At[t.killer])
	}
	s, write := n.fatalWrite(t)
	did := fmt.Sprintf("%s %s ", when(s.event), n.doer(s.event))
	if write == nil {
		return did + fmt.Sprintf("changed cell %d of the P-space that they share", s.step.Store.Index)
	}
	cell := s.cells[write.Address]
	line := cell.lineOf(n.subject)
	if write.Parts == mars.WholeCell {
		if !line.isSource() && write.Before.Opcode != redcode.DAT {
			line = cell.origin
		}
		did += fmt.Sprintf("put %s on cell %d", n.instruction(int(s.warrior), write.After), write.Address)
		return did + n.over(line, write.Address, s.event)
	}
	did += fmt.Sprintf("changed cell %d", write.Address)
	if line.isSource() && line == cell.origin {
		did += ", which held " + n.line(n.names[n.subject]+"'s", line) + ","
	}
	author := cell.origin.authorOr(n.subject)
	return did + fmt.Sprintf(" from %s to %s", n.instruction(author, write.Before), n.instruction(author, write.After))
}
