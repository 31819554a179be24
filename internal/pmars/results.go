package pmars

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// evaluateFormula returns the points for a round as one of 1, 2, ... survivors.
func evaluateFormula(formula string, warriors int) (points []int, registers redcode.Registers, err error) {
	registers.Set('W', int64(warriors))
	for survivors := 1; survivors <= warriors; survivors++ {
		registers.Set('S', int64(survivors))
		value, err := redcode.Evaluate(formula, &registers)
		if err != nil {
			return nil, registers, err
		}
		points = append(points, int(value))
	}
	return points, registers, nil
}

// results are those of a match.
type results struct {
	warriors []*redcode.Warrior
	tally    arena.Tally
	points   []int
}

func (r results) score(warrior int) int {
	score := 0
	for i, rounds := range r.tally.Survived(warrior) {
		score += rounds * r.points[i]
	}
	return score
}

// order lists the warriors as given or, if sorted, best first.
func (r results) order(sorted bool) []int {
	order := make([]int, len(r.warriors))
	for i := range order {
		order[i] = i
	}
	if sorted {
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(r.score(j), r.score(i)) })
	}
	return order
}

func (r results) write(out *bytes.Buffer, sorted bool) {
	order := r.order(sorted)
	for _, i := range order {
		name, author := nameAndAuthor(r.warriors[i])
		fmt.Fprintf(out, "%s by %s scores %d\n", name, author, r.score(i))
		if len(order) > 2 {
			fmt.Fprint(out, "  Results:")
			r.writeRow(out, i)
		}
	}
	if len(order) == 2 {
		record := r.tally.Record(order[0])
		fmt.Fprintf(out, "Results: %d %d %d\n", record.Wins, record.Losses, record.Ties)
	}
}

func (r results) writeKotH(out *bytes.Buffer) {
	for i := range r.warriors {
		if len(r.warriors) == 2 {
			record := r.tally.Record(i)
			fmt.Fprintln(out, record.Wins, record.Ties)
		} else {
			fmt.Fprint(out, r.score(i))
			r.writeRow(out, i)
		}
	}
}

// writeRow writes how often a warrior was one of 1, 2, ... survivors, and how often it died.
func (r results) writeRow(out *bytes.Buffer, warrior int) {
	for _, rounds := range r.tally.Survived(warrior) {
		fmt.Fprint(out, " ", rounds)
	}
	fmt.Fprintf(out, " %d\n", r.tally.Record(warrior).Losses)
}

// answer is the exit code for -Q.
func (r results) answer(query int, sorted bool) int {
	order := r.order(sorted)
	switch {
	case query >= 1 && query <= len(order):
		return r.score(order[query-1])
	case query > 100 && query <= 100+len(order):
		return order[query-101] + 1
	}
	switch query {
	case 1000:
		return redcode.Version
	case 1001:
		return 0 // the variant with no debugger and no display
	case 1002:
		return redcode.Version * 10
	case 1003:
		return 4 // bytes in a field
	case 2000:
		return r.sharers()
	}
	return -1
}

// sharers is one more than the number of warriors that have the PIN of an earlier one.
func (r results) sharers() int {
	sharers, seen := 1, map[int]bool{}
	for _, w := range r.warriors {
		if w.PIN != nil {
			if seen[*w.PIN] {
				sharers++
			}
			seen[*w.PIN] = true
		}
	}
	return sharers
}
