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
	log := &r.logs[warrior]
	recent := &log.recent
	fate := Fate{Warrior: warrior, Alive: true, Reason: Running, Slowed: log.slowed(), Killer: Nobody}
	if recent.turns == 0 {
		fate.Text = r.Name(warrior) + " has not moved yet."
		if log.turns > 0 {
			fate.Text = fmt.Sprintf("%s has had %s.", r.Name(warrior), text.Plural(log.turns, "turn"))
		}
		return fate
	}

	recently := "in its last " + text.Plural(recent.turns, "turn")
	var doing string
	switch {
	case 2*recent.imps > recent.turns:
		fate.Reason, doing = Imp, r.imp(warrior, recently)
	case fate.Slowed && 4*recent.stuns > recent.turns:
		fate.Reason = Stunned
		doing = fmt.Sprintf("was stunned: %s it ran SPL bombs %s of the time, and %s.",
			recently, share(recent.stuns, recent.turns), recent.summary())
	case len(recent.cells) <= loopCells && recent.turns >= 2*len(recent.cells):
		fate.Reason = Looping
		doing = fmt.Sprintf("was looping through %s: %s it %s.", r.loop(warrior), recently, recent.summary())
	default:
		cells := text.Plural(len(recent.cells), "different cell")
		doing = fmt.Sprintf("ran %s %s, and %s.", cells, recently, recent.summary())
	}
	fate.Text = fmt.Sprintf("%s, alive with %s, %s", r.Name(warrior), text.Plural(processes, "process"), doing)
	if fate.Reason != Imp && recent.imps > 0 {
		fate.Text += fmt.Sprintf(" Imps took %s of those turns.", share(recent.imps, recent.turns))
	}
	switch {
	case fate.Slowed:
		fate.Text += " It had been slowed by SPL bombs. " + r.slowdown(warrior)
	case fate.Reason != Imp && 2*recent.foreign > recent.turns:
		fate.Text += fmt.Sprintf(" Others' code took %s of those turns.", share(recent.foreign, recent.turns))
	}
	return fate
}

func (r *recorder) imp(warrior int, recently string) string {
	log := &r.logs[warrior]
	since := log.impSince
	switch {
	case log.recent.imps < log.recent.turns:
		return fmt.Sprintf("was mostly imps: %s, %s of what it ran was a MOV that copies itself.",
			recently, share(log.recent.imps, log.recent.turns))
	case since.isForeign():
		return fmt.Sprintf(
			"had become an imp. In cycle %s it ran %s. %s From then on it only copied that MOV ahead of itself.",
			text.Count(int(since.cycle)), r.cite(since.event, warrior), r.placement(since, warrior))
	default:
		return fmt.Sprintf("was an imp: since it ran %s in cycle %s, it only copied a MOV ahead of itself.",
			r.cite(since.event, warrior), text.Count(int(since.cycle)))
	}
}

// loop names the cells that a warrior ran lately, and the lines they go back to.
func (r *recorder) loop(warrior int) string {
	cells := r.logs[warrior].recent.cells
	lines := make([][]int, len(r.Warriors))
	for _, from := range cells {
		if from.isSource() {
			lines[from.warrior] = append(lines[from.warrior], r.Warriors[from.warrior].Lines[from.offset].Number)
		}
	}
	var sources []string
	for author, numbers := range lines {
		if len(numbers) > 0 {
			sources = append(sources, r.whose(int16(author), warrior)+" "+spans("line", numbers))
		}
	}
	text := spans("cell", slices.Collect(maps.Keys(cells)))
	if len(sources) > 0 {
		text += " (" + strings.Join(sources, "; ") + ")"
	}
	return text
}

// spans writes numbers as in "lines 2 to 4 and 7".
func spans(noun string, numbers []int) string {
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

// summary says what a warrior did in those turns.
func (a *activity) summary() string {
	var done []string
	add := func(verb string, count int, noun string) {
		if count > 0 {
			done = append(done, verb+" "+text.Plural(count, noun))
		}
	}
	add("placed", a.bombs, "DAT")
	add("copied", a.copies, "instruction")
	add("wrote", a.otherWrites, "number")
	add("ran", a.splits, "SPL")
	if len(done) == 0 && a.imps > 0 {
		return "wrote only imps"
	}
	if len(done) == 0 {
		return "wrote nothing"
	}
	return series(done)
}
