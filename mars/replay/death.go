package replay

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A verdict is the cause of a death.
type verdict struct {
	reason   Reason
	killer   int
	headline string   // follows the warrior's name
	evidence []string // sentences
}

func (q *inquest) death(warrior int) Fate {
	life := &q.lives[warrior]
	last := life.end.last
	verdict := q.verdict(warrior, life.end)
	sentences := append([]string{
		fmt.Sprintf("%s %s.", q.Name(warrior), verdict.headline),
		fmt.Sprintf("In cycle %s its last process ran %s.", text.Count(int(last.cycle)), q.fatalCell(last, warrior)),
	}, verdict.evidence...)
	switch {
	case life.slowed():
		sentences = append(sentences, "Earlier, it had been slowed by SPL bombs.", q.slowdown(warrior))
	case life.captured.happened() && isForeignDeed(life.end.previous.deed):
		sentences = append(sentences, q.capture(warrior))
	}
	return Fate{
		Warrior: warrior, Reason: verdict.reason, Slowed: life.slowed(), Killer: verdict.killer,
		Cycle: int(last.cycle), Address: int(last.pc), Text: strings.Join(sentences, " "),
	}
}

func isForeignDeed(d deed) bool {
	return d.happened() && d.origin.warrior != Nobody && d.origin.warrior != d.warrior
}

// fatalCell cites the cell that a process died on. Of a bomb, what matters is
// the line that it replaced.
func (q *inquest) fatalCell(last visit, subject int) string {
	if !last.past.placed.happened() || last.instruction.Opcode != redcode.DAT {
		return q.cite(last.deed, subject)
	}
	text := fmt.Sprintf("`%s` at %d", q.Format(last.instruction), last.pc)
	if source := q.source(last.past.replaced, subject); source != "" {
		text += ", in place of " + source
	}
	return text
}

func (q *inquest) verdict(warrior int, end *end) verdict {
	if end.death == mars.DividedByZero {
		return q.division(warrior, end)
	}
	cell := end.last.past
	var v verdict
	if cell.placed.happened() {
		v = q.bomb(warrior, cell)
	} else {
		v = q.stray(warrior, end)
	}
	if cell.written != cell.placed {
		v.evidence = append(v.evidence, q.did(cell.written, "last written the fatal cell", warrior), "It was a DAT before that too.")
	}
	return v
}

func (q *inquest) division(warrior int, end *end) verdict {
	v := verdict{DivisionByZero, Nobody, "divided by zero", []string{fmt.Sprintf("The zero came from the cell at %d.", end.divisor)}}
	for _, writer := range []deed{end.zero.changed, end.zero.placed} {
		if writer.happened() {
			v.killer = int(writer.warrior)
			v.evidence = append(v.evidence, q.did(writer, "last changed that cell", warrior))
			break
		}
	}
	return v
}

func (q *inquest) bomb(warrior int, cell past) verdict {
	v := verdict{killer: int(cell.placed.warrior), evidence: []string{q.did(cell.placed, "put that DAT there", warrior)}}
	switch v.killer {
	case Nobody:
		v.reason, v.headline = Edited, "died on a cell that was set in the debugger"
	case warrior:
		v.reason, v.headline = OwnBomb, "was killed by its own bomb"
		if from := cell.origin.warrior; from != Nobody && int(from) != warrior {
			v.reason, v.killer = EnemyBomb, int(from)
			v.headline = fmt.Sprintf("was killed by a copy that it had made of %s DAT", q.whose(from, warrior))
			v.evidence = append(v.evidence, fmt.Sprintf("The DAT had first come from %s.", q.Name(int(from))))
		}
	default:
		v.reason, v.headline = EnemyBomb, fmt.Sprintf("was killed by %s bomb", q.whose(cell.placed.warrior, warrior))
	}
	return v
}

// stray explains a death on a cell that had been a DAT all along.
func (q *inquest) stray(warrior int, end *end) verdict {
	previous, last := end.previous, end.last
	if !previous.happened() {
		return verdict{RanIntoData, Nobody, "started on a DAT", nil}
	} else if previous.warrior == Nobody {
		return verdict{Edited, Nobody, "was put on a DAT in the debugger", nil}
	}
	v := verdict{killer: Nobody, evidence: []string{fmt.Sprintf("It had come from %s.", q.cite(previous.deed, warrior))}}
	gap := q.Wrap(int(last.pc - previous.pc))
	walked := gap == 1 || gap == 2 && skips(previous.instruction.Opcode)
	switch {
	case walked && !q.codeFollows(last.origin):
		v.reason, v.headline = RanOffEnd, "ran off the end of its code"
		if isForeignDeed(previous.deed) {
			v.headline = fmt.Sprintf("ran off the end of %s code", q.whose(previous.origin.warrior, warrior))
		}
	case last.origin.warrior != Nobody:
		v.reason, v.headline = RanIntoData, fmt.Sprintf("ran into %s data", q.whose(last.origin.warrior, warrior))
	default:
		v.reason, v.headline = JumpedAstray, "jumped into empty core"
	}
	if placed := previous.past.placed; placed.happened() && int(placed.warrior) != warrior && isForeignDeed(previous.deed) {
		v.killer = int(placed.warrior)
	}
	if changed := previous.past.changed; changed.happened() {
		v.evidence = append(v.evidence, q.did(changed, "changed that instruction", warrior))
		if by := int(changed.warrior); by != warrior {
			v.reason, v.killer = Sabotaged, by
			v.headline += fmt.Sprintf(" after %s had changed an instruction", q.Name(by))
		}
	}
	return v
}

func skips(opcode redcode.Opcode) bool {
	switch opcode {
	case redcode.CMP, redcode.CMP84, redcode.SEQ, redcode.SNE, redcode.SLT:
		return true
	default:
		return false
	}
}

// codeFollows reports whether a warrior has more than DATs from a line on.
func (q *inquest) codeFollows(line origin) bool {
	if line.warrior == Nobody || line.offset == madeUp {
		return false
	}
	for _, instruction := range q.Warriors[line.warrior].Code[line.offset:] {
		if instruction.Opcode != redcode.DAT {
			return true
		}
	}
	return false
}
