package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A cause says why a warrior died.
type cause struct {
	reason   Reason
	killer   int
	headline string   // follows the warrior's name
	evidence []string // sentences
}

func (r *recorder) death(warrior int) Fate {
	log := &r.logs[warrior]
	last := log.end.last
	why := r.causeOfDeath(warrior, log.end)
	sentences := append([]string{
		fmt.Sprintf("%s %s.", r.Name(warrior), why.headline),
		fmt.Sprintf("In cycle %s its last process ran %s.", text.Count(int(last.cycle)), r.fatalCell(last, warrior)),
	}, why.evidence...)
	switch {
	case log.slowed():
		sentences = append(sentences, "Earlier, it had been slowed by SPL bombs.", r.slowdown(warrior))
	case log.firstForeign.happened() && log.end.previous.isForeign():
		sentences = append(sentences, r.capture(warrior))
	}
	return Fate{
		Warrior: warrior, Reason: why.reason, Slowed: log.slowed(), Killer: why.killer,
		Cycle: int(last.cycle), Address: int(last.pc), Text: strings.Join(sentences, " "),
	}
}

// fatalCell cites the cell that a process died on. Of a bomb, what matters is
// the line that it replaced.
func (r *recorder) fatalCell(last execution, subject int) string {
	if !last.cell.placed.happened() || last.instruction.Opcode != redcode.DAT {
		return r.cite(last.event, subject)
	}
	text := fmt.Sprintf("`%s` at %d", r.Format(last.instruction), last.pc)
	if source := r.source(last.cell.replaced, subject); source != "" {
		text += ", in place of " + source
	}
	return text
}

func (r *recorder) causeOfDeath(warrior int, end *death) cause {
	if end.kind == mars.DividedByZero {
		return r.division(warrior, end)
	}
	cell := end.last.cell
	var c cause
	if cell.placed.happened() {
		c = r.bomb(warrior, cell)
	} else {
		c = r.existingDAT(warrior, end)
	}
	if cell.written != cell.placed {
		lastWrite := r.did(cell.written, "last written the fatal cell", warrior)
		c.evidence = append(c.evidence, lastWrite, "It was a DAT before that too.")
	}
	return c
}

func (r *recorder) division(warrior int, end *death) cause {
	source := fmt.Sprintf("The zero came from the cell at %d.", end.divisor)
	c := cause{DivisionByZero, Nobody, "divided by zero", []string{source}}
	for _, writer := range []event{end.zero.changed, end.zero.placed} {
		if writer.happened() {
			c.killer = int(writer.warrior)
			c.evidence = append(c.evidence, r.did(writer, "last changed that cell", warrior))
			break
		}
	}
	return c
}

// bomb explains a death on a DAT that was put there during the round.
func (r *recorder) bomb(warrior int, cell provenance) cause {
	c := cause{killer: int(cell.placed.warrior), evidence: []string{r.did(cell.placed, "put that DAT there", warrior)}}
	switch c.killer {
	case Nobody:
		c.reason, c.headline = Edited, "died on a cell that was set in the debugger"
	case warrior:
		c.reason, c.headline = OwnBomb, "was killed by its own bomb"
		if from := cell.origin.warrior; from != Nobody && int(from) != warrior {
			c.reason, c.killer = EnemyBomb, int(from)
			c.headline = fmt.Sprintf("was killed by a copy that it had made of %s DAT", r.whose(from, warrior))
			c.evidence = append(c.evidence, fmt.Sprintf("The DAT had first come from %s.", r.Name(int(from))))
		}
	default:
		c.reason, c.headline = EnemyBomb, fmt.Sprintf("was killed by %s bomb", r.whose(int16(cell.placed.warrior), warrior))
	}
	return c
}

// existingDAT explains a death on a cell that had been a DAT all along.
func (r *recorder) existingDAT(warrior int, end *death) cause {
	previous, last := end.previous, end.last
	if !previous.happened() {
		return cause{RanIntoData, Nobody, "started on a DAT", nil}
	}
	if previous.warrior == Nobody {
		return cause{Edited, Nobody, "was put on a DAT in the debugger", nil}
	}
	c := cause{killer: Nobody, evidence: []string{fmt.Sprintf("It had come from %s.", r.cite(previous.event, warrior))}}
	gap := r.Wrap(int(last.pc - previous.pc))
	walked := gap == 1 || gap == 2 && slices.Contains(skipOpcodes, previous.instruction.Opcode)
	switch {
	case walked && !r.codeFollows(last.origin):
		c.reason, c.headline = RanOffEnd, "ran off the end of its code"
		if previous.isForeign() {
			c.headline = fmt.Sprintf("ran off the end of %s code", r.whose(previous.origin.warrior, warrior))
		}
	case last.origin.warrior != Nobody:
		c.reason, c.headline = RanIntoData, fmt.Sprintf("ran into %s data", r.whose(last.origin.warrior, warrior))
	default:
		c.reason, c.headline = JumpedAstray, "jumped into empty core"
	}
	placed := previous.cell.placed
	if placed.happened() && int(placed.warrior) != warrior && previous.isForeign() {
		c.killer = int(placed.warrior)
	}
	if changed := previous.cell.changed; changed.happened() {
		c.evidence = append(c.evidence, r.did(changed, "changed that instruction", warrior))
		if by := int(changed.warrior); by != warrior {
			c.reason, c.killer = Sabotaged, by
			c.headline += fmt.Sprintf(" after %s had changed an instruction", r.Name(by))
		}
	}
	return c
}

var skipOpcodes = []redcode.Opcode{redcode.CMP, redcode.CMP84, redcode.SEQ, redcode.SNE, redcode.SLT}

// codeFollows reports whether a warrior has more than DATs from a line on.
func (r *recorder) codeFollows(line origin) bool {
	isCode := func(in redcode.Instruction) bool { return in.Opcode != redcode.DAT }
	return line.isSource() && slices.ContainsFunc(r.Warriors[line.warrior].Code[line.offset:], isCode)
}
