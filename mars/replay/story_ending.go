package replay

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// How a warrior's last process ended is plain to see, whoever is to blame for it.

// reason says what kind of end it was.
func (r *recorder) reason(end *death) Reason {
	cell, previous, warrior := end.last.cell, end.previous, int(end.last.warrior)
	switch {
	case end.kind == mars.DividedByZero:
		return DivisionByZero
	case cell.placed.happened() && cell.placed.warrior == Nobody:
		return Edited
	case cell.placed.happened() && end.bomber() == warrior:
		return OwnBomb
	case cell.placed.happened():
		return EnemyBomb
	case !previous.happened():
		return RanIntoData
	case previous.warrior == Nobody:
		return Edited
	case r.walked(end) && !r.codeFollows(cell.origin):
		return RanOffEnd
	case cell.origin.warrior != Nobody:
		return RanIntoData
	}
	return JumpedAstray
}

// bomber returns whose bomb the fatal DAT was. A warrior's copy of an enemy's DAT is the enemy's.
func (d *death) bomber() int {
	if d.last.cell.placed.warrior == d.last.warrior && d.last.isForeign() {
		return int(d.last.origin.warrior)
	}
	return int(d.last.cell.placed.warrior)
}

var skipOpcodes = []redcode.Opcode{redcode.CMP, redcode.CMP84, redcode.SEQ, redcode.SNE, redcode.SLT}

// walked reports whether the last process came to its DAT without a jump.
func (r *recorder) walked(end *death) bool {
	gap := r.Wrap(int(end.last.pc - end.previous.pc))
	return gap == 1 || gap == 2 && slices.Contains(skipOpcodes, end.previous.instruction.Opcode)
}

// codeFollows reports whether a warrior has more than DATs from a line on.
func (r *recorder) codeFollows(line origin) bool {
	isCode := func(in redcode.Instruction) bool { return in.Opcode != redcode.DAT }
	return line.isSource() && slices.ContainsFunc(r.Warriors[line.warrior].Code[line.offset:], isCode)
}

// involvesEnemy reports whether another warrior wrote or authored the cells of a warrior's last two steps.
func (d *death) involvesEnemy() bool {
	for _, cell := range []provenance{d.last.cell, d.previous.cell, d.zero} {
		for _, write := range []event{cell.placed, cell.changed} {
			if write.happened() && write.warrior != Nobody && (write.warrior != d.last.warrior || write.isForeign()) {
				return true
			}
		}
	}
	return d.last.isForeign() || d.previous.happened() && d.previous.isForeign()
}

// isLike reports whether two deaths came at the same time and place, and by the same way.
func (d *death) isLike(other *death) bool {
	return d.kind == other.kind && d.last.cycle == other.last.cycle && d.last.pc == other.last.pc &&
		d.previous.pc == other.previous.pc && d.last.cell.placed.cycle == other.last.cell.placed.cycle
}

// fatalLine returns the line of a warrior's own at which it came to its end, or nowhere.
func (d *death) fatalLine() origin {
	warrior := int(d.last.warrior)
	switch {
	case d.kind == mars.DividedByZero:
		return d.last.cell.lineOf(warrior)
	case d.last.cell.placed.happened():
		return d.last.cell.overwrittenLineOf(warrior)
	case d.previous.happened() && d.previous.warrior != Nobody:
		return d.previous.cell.lineOf(warrior)
	}
	return d.last.cell.lineOf(warrior)
}

// headline follows the warrior's name.
func (n *narrator) headline(end *death) string {
	switch n.reason(end) {
	case DivisionByZero:
		return "divided by zero"
	case Edited:
		return "died of a change in the debugger"
	case OwnBomb, EnemyBomb:
		return n.killedByDAT(end)
	case RanOffEnd:
		return fmt.Sprintf("ran off the end of %s code", n.whose(end.previous.origin.authorOr(n.subject)))
	case JumpedAstray:
		return "jumped into empty core"
	}
	if !end.previous.happened() {
		return "started on a DAT"
	}
	return fmt.Sprintf("ran into %s data", n.whoseOwn(end.last.origin.authorOr(n.subject)))
}

// killedByDAT is the headline for a DAT that was put there during the round. Not each is meant as a bomb.
func (n *narrator) killedByDAT(end *death) string {
	put, whose := end.last.cell.placed, n.whoseOwn(end.bomber())
	// A pointer that moves along a warrior's own lines copies them, even if it has not come to its own.
	copiesLines := modes[put.instruction.AMode].changesPointer() && end.last.origin.isLineOf(end.bomber())
	switch {
	case int(put.warrior) != end.bomber():
		return fmt.Sprintf("was killed by its own copy of %s DAT", whose)
	case copiesLines || n.copiers[put.origin]:
		return fmt.Sprintf("was killed by %s copying", whose)
	case n.setsData(put):
		return fmt.Sprintf("was killed by %s data", whose)
	}
	return fmt.Sprintf("was killed by %s bomb", whose)
}

// lastStep says when the last process died, and on what.
func (n *narrator) lastStep(end *death, whose string) string {
	last, previous := end.last, end.previous
	var did string
	switch {
	case end.kind == mars.DividedByZero:
		did = fmt.Sprintf("ran %s, which divided by the zero in cell %d", n.cite(last.event), end.divisor)
	case last.cell.placed.happened():
		did = "ran " + n.bomb(end)
	case !previous.happened():
		did = "began on " + n.oldDAT(last)
	case previous.warrior == Nobody:
		did = "died on " + n.oldDAT(last)
	case n.walked(end):
		did = fmt.Sprintf("went on from %s and died on %s", n.asItStood(previous), n.oldDAT(last))
	default:
		did = fmt.Sprintf("came by a jump from %s and died on %s", n.asItStood(previous), n.oldDAT(last))
	}
	return fmt.Sprintf("%s %s last process %s.", inCycle(int(last.cycle)), whose, did)
}

// bomb describes a fatal DAT that was put there during the round.
func (n *narrator) bomb(end *death) string {
	cell, what := end.last.cell, "the DAT"
	if end.bomber() != int(cell.placed.warrior) {
		what = fmt.Sprintf("a copy of %s DAT", n.whose(end.bomber()))
	}
	had := n.who(int(cell.placed.warrior)) + " had"
	if int(cell.placed.warrior) == n.subject {
		had += " itself"
	}
	described := fmt.Sprintf("%s that %s put on cell %d %s", what, had, end.last.pc, when(cell.placed))
	return described + n.over(cell.overwrittenLineOf(n.subject), int(end.last.pc), cell.placed)
}

// oldDAT describes a fatal cell that had been a DAT all along.
func (n *narrator) oldDAT(last execution) string {
	if last.origin.isSource() {
		return "the DAT of " + n.source(last.origin)
	}
	return fmt.Sprintf("cell %d, which like empty core held only a DAT", last.pc)
}

// asItStood cites an instruction that was run, and shows how it differed from its line of source.
func (n *narrator) asItStood(run execution) string {
	if placed := run.cell.placed; placed.happened() && int(placed.warrior) != n.subject {
		return fmt.Sprintf("the %s that %s had put on cell %d",
			n.ran(run.event), n.who(int(placed.warrior)), run.pc)
	}
	if from := run.origin; from.isSource() && n.Warriors[from.warrior].Code[from.offset] != run.instruction {
		return fmt.Sprintf("%s, by then %s,", n.cite(run.event), n.ran(run.event))
	}
	return n.cite(run.event)
}
