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

func (q *inquest) survival(warrior, processes int) Fate {
	life := &q.lives[warrior]
	habits := &life.habits
	fate := Fate{Warrior: warrior, Alive: true, Reason: Running, Slowed: life.slowed(), Killer: Nobody}
	if habits.turns == 0 {
		fate.Text = q.Name(warrior) + " has not moved yet."
		if life.turns > 0 {
			fate.Text = fmt.Sprintf("%s has had %s.", q.Name(warrior), text.Plural(life.turns, "turn"))
		}
		return fate
	}

	recently := "in its last " + text.Plural(habits.turns, "turn")
	var doing string
	switch {
	case 2*habits.imps > habits.turns:
		fate.Reason, doing = Imp, q.imp(warrior, recently)
	case fate.Slowed && 4*habits.stuns > habits.turns:
		fate.Reason = Stunned
		doing = fmt.Sprintf("was stunned: %s it ran SPL bombs %s of the time, and %s.", recently, share(habits.stuns, habits.turns), habits.work())
	case len(habits.cells) <= loopCells && habits.turns >= 2*len(habits.cells):
		fate.Reason = Looping
		doing = fmt.Sprintf("was looping through %s: %s it %s.", q.loop(warrior), recently, habits.work())
	default:
		doing = fmt.Sprintf("ran %s %s, and %s.", text.Plural(len(habits.cells), "different cell"), recently, habits.work())
	}
	fate.Text = fmt.Sprintf("%s, alive with %s, %s", q.Name(warrior), text.Plural(processes, "process"), doing)
	if fate.Reason != Imp && habits.imps > 0 {
		fate.Text += fmt.Sprintf(" Imps took %s of those turns.", share(habits.imps, habits.turns))
	}
	switch {
	case fate.Slowed:
		fate.Text += " It had been slowed by SPL bombs. " + q.slowdown(warrior)
	case fate.Reason != Imp && 2*habits.foreign > habits.turns:
		fate.Text += fmt.Sprintf(" Others' code took %s of those turns.", share(habits.foreign, habits.turns))
	}
	return fate
}

func (q *inquest) imp(warrior int, recently string) string {
	life := &q.lives[warrior]
	since := life.impSince
	switch {
	case life.habits.imps < life.habits.turns:
		return fmt.Sprintf("was mostly imps: %s, %s of what it ran was a MOV that copies itself.", recently, share(life.habits.imps, life.habits.turns))
	case isForeignDeed(since.deed):
		return fmt.Sprintf("had become an imp. In cycle %s it ran %s. %s From then on it only copied that MOV ahead of itself.",
			text.Count(int(since.cycle)), q.cite(since.deed, warrior), q.placement(since, warrior))
	default:
		return fmt.Sprintf("was an imp: since it ran %s in cycle %s, it only copied a MOV ahead of itself.",
			q.cite(since.deed, warrior), text.Count(int(since.cycle)))
	}
}

// loop names the cells that a warrior ran lately, and the lines they go back to.
func (q *inquest) loop(warrior int) string {
	cells := q.lives[warrior].habits.cells
	lines := make([][]int, len(q.Warriors))
	for _, from := range cells {
		if from.warrior != Nobody && from.offset != madeUp {
			lines[from.warrior] = append(lines[from.warrior], q.Warriors[from.warrior].Lines[from.offset].Number)
		}
	}
	var sources []string
	for author, numbers := range lines {
		if len(numbers) > 0 {
			sources = append(sources, q.whose(int32(author), warrior)+" "+spans("line", numbers))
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
	if len(numbers) > 1 {
		noun += "s"
	}
	return noun + " " + series(parts)
}

// work says what a warrior's turns came to.
func (h *habits) work() string {
	var deeds []string
	for _, deed := range []struct {
		count      int
		verb, noun string
	}{
		{h.bombs, "placed", "DAT"},
		{h.copies, "copied", "instruction"},
		{h.otherWrites, "wrote", "number"},
		{h.splits, "ran", "SPL"},
	} {
		if deed.count > 0 {
			deeds = append(deeds, deed.verb+" "+text.Plural(deed.count, deed.noun))
		}
	}
	if len(deeds) == 0 && h.imps > 0 {
		return "wrote only imps"
	}
	if len(deeds) == 0 {
		return "wrote nothing"
	}
	return series(deeds)
}
