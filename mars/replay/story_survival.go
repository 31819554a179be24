package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/text"
)

// loopCells is the most cells that are still described as one loop.
const loopCells = 24

func (r *recorder) survival(warrior, processes int) Fate {
	n, log := r.narrator(warrior), &r.logs[warrior]
	recent := &log.recent
	fate := Fate{Warrior: warrior, Alive: true, Reason: Running, Slowed: log.slowed(), Killer: Nobody}
	switch {
	case log.turns == 0:
		fate.say(r.names[warrior] + " has not moved yet.")
		return fate
	case recent.turns == 0:
		fate.say(fmt.Sprintf("%s has had %s.", r.names[warrior], text.Plural(log.turns, "turn")))
		return fate
	}

	recently := "in its last " + text.Plural(recent.turns, "turn")
	if recent.turns == 1 {
		recently = "in its last turn"
	}
	var doing, imps, enemies string
	switch {
	case 2*recent.imps > recent.turns:
		fate.Reason, doing = Imp, n.imp(recently)
	case fate.Slowed && 4*recent.stuns > recent.turns:
		fate.Reason = Stunned
		doing = fmt.Sprintf("was stunned: %s it ran SPL bombs %s of the time, and %s.",
			recently, share(recent.stuns, recent.turns), n.summary())
	case len(recent.cells) > 0 && len(recent.cells) <= loopCells && recent.turns-recent.losses >= 2*len(recent.cells):
		fate.Reason = Looping
		doing = fmt.Sprintf("was looping through %s: %s it %s.", n.loop(), recently, n.summary())
	case len(recent.cells) == 0:
		doing = fmt.Sprintf("was dying: %s it %s.", recently, n.summary())
	case len(recent.cells) == 1:
		doing = fmt.Sprintf("ran %s %s, and %s.", n.loop(), recently, n.summary())
	default:
		cells := text.Plural(len(recent.cells), "different cell")
		doing = fmt.Sprintf("ran %s %s, and %s.", cells, recently, n.summary())
	}
	if fate.Reason != Imp && recent.imps > 0 {
		imps = fmt.Sprintf("Imps took %s of those turns.", share(recent.imps, recent.turns))
	}
	switch {
	case fate.Slowed:
		enemies = n.slowdown()
	case fate.Reason != Imp && 2*recent.foreign > recent.turns:
		enemies = fmt.Sprintf("Others' code took %s of those turns.", share(recent.foreign, recent.turns))
	}
	opening := fmt.Sprintf("%s, alive with %s, ", r.names[warrior], text.Plural(processes, "process"))
	fate.say(opening+doing, imps, enemies)
	return fate
}

func (n *narrator) imp(recently string) string {
	log := &n.logs[n.subject]
	since := log.impSince
	switch {
	case log.recent.imps < log.recent.turns:
		return fmt.Sprintf("was mostly imps: %s, %s of what it ran was a MOV that copies itself.",
			recently, share(log.recent.imps, log.recent.turns))
	case since.isForeign():
		return fmt.Sprintf("had become an imp. %s it ran %s, and from then on it only copied that MOV ahead of itself.",
			text.Capitalize(when(since.event)), n.foreign(since))
	default:
		return fmt.Sprintf("was an imp: since it ran %s %s, it only copied a MOV ahead of itself.",
			n.cite(since.event), when(since.event))
	}
}

// slowdown says when SPL bombs first caught a warrior, and what they cost it.
func (n *narrator) slowdown() string {
	log := &n.logs[n.subject]
	caught := log.stun.first
	if !caught.cell.placed.happened() { // It was led to an SPL within the enemy's code.
		caught = log.firstForeign
	}
	return fmt.Sprintf("It had been slowed by SPL bombs since it ran %s %s: they took %s of its turns, and it went from %s to as many as %s.",
		n.foreign(caught), when(caught.event), share(log.stun.turns, log.turns-log.stun.turnsBefore),
		text.Plural(log.stun.processesThen, "process"), text.Count(log.peakProcesses))
}

// capture says when a warrior first ran another's instruction.
func (n *narrator) capture() string {
	first := n.logs[n.subject].firstForeign
	return fmt.Sprintf("It had left its own code %s, when it ran %s.", when(first.event), n.foreign(first))
}

// foreign cites another's instruction that a warrior ran, and where it lay.
func (n *narrator) foreign(run execution) string {
	cited := n.cite(run.event)
	if !run.origin.isSource() {
		return cited
	}
	if line := run.cell.overwrittenLineOf(n.subject); line.isSource() {
		return fmt.Sprintf("a copy of %s in place of its own line %d", cited, n.lineNumber(line))
	}
	return fmt.Sprintf("%s in cell %d", cited, run.pc)
}

// loop names the cells that a warrior ran lately, and the lines they go back to.
func (n *narrator) loop() string {
	cells := n.logs[n.subject].recent.cells
	lines := make([][]int, len(n.Warriors))
	for _, from := range cells {
		if from.isSource() {
			lines[from.warrior] = append(lines[from.warrior], n.lineNumber(from))
		}
	}
	var sources []string
	for author, numbers := range lines {
		if len(numbers) > 0 {
			sources = append(sources, n.whose(author)+" "+ranges("line", numbers))
		}
	}
	named := ranges("cell", slices.Collect(maps.Keys(cells)))
	if len(sources) > 0 {
		named += " (" + strings.Join(sources, "; ") + ")"
	}
	return named
}

// ranges writes numbers as in "lines 2 to 4 and 7".
func ranges(noun string, numbers []int) string {
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := numbers[i]
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		switch numbers[i] - first {
		case 0:
			parts = append(parts, fmt.Sprint(first))
		case 1:
			parts = append(parts, fmt.Sprint(first), fmt.Sprint(first+1))
		default:
			parts = append(parts, fmt.Sprintf("%d to %d", first, numbers[i]))
		}
	}
	return text.Noun(len(numbers), noun) + " " + series(parts)
}

// summary says what the warrior did in its last turns.
func (n *narrator) summary() string {
	a := &n.logs[n.subject].recent
	var done []string
	add := func(verb string, count int, noun string) {
		if count > 0 {
			done = append(done, verb+" "+text.Plural(count, noun))
		}
	}
	// A line that copies code is not bombing when a DAT is among what it copies.
	bombs, copies := 0, 0
	for line, made := range a.moves {
		copies += made.others
		if made.dats > made.others && !n.copiers[line] {
			bombs += made.dats
		} else {
			copies += made.dats
		}
	}
	add("placed", bombs, "DAT")
	add("copied", copies, "instruction")
	add("wrote", a.otherWrites, "number")
	add("ran", a.splits, "SPL")
	add("lost", a.losses, "process")
	if len(done) == 0 && a.imps > 0 {
		return "wrote only imps"
	}
	if len(done) == 0 {
		return "wrote nothing"
	}
	return series(done)
}
