package mars

import "slices"

// turns keeps track of whose turn it is, and of when a round is over.
type turns struct {
	living      []int // the warriors still in, in the order they move
	turn        int   // index into living
	cycle       int
	steps       int
	stepsLeft   int
	finishCycle bool
}

func (t *turns) start(config *Config, warriors, first int) {
	*t = turns{living: t.living[:0], stepsLeft: config.Cycles * warriors, finishCycle: config.FinishCycle}
	for i := range warriors {
		t.living = append(t.living, (first+i)%warriors)
	}
}

// until counts the turns up to the end of a cycle, if nobody dies first.
func (t *turns) until(cycle int) int {
	return min(t.stepsLeft, (cycle-t.cycle)*len(t.living)-t.turn)
}

// advance accounts for turns taken. With out, the last of them put its warrior out.
func (t *turns) advance(steps int, out bool) {
	t.steps += steps
	t.stepsLeft -= steps
	last := t.turn + steps - 1
	if last >= len(t.living) {
		t.cycle += last / len(t.living)
		last %= len(t.living)
	}
	t.turn = last + 1
	if out {
		// The loser's share of the turns goes with it and, as in pMARS, one more.
		t.stepsLeft -= t.stepsLeft/len(t.living) + 1
		t.living = slices.Delete(t.living, last, last+1)
		t.turn = last
		if len(t.living) <= 1 {
			t.stepsLeft = 0
			if t.finishCycle {
				t.stepsLeft = len(t.living) - t.turn
			}
		}
	}
	if t.turn == len(t.living) || t.Done() {
		t.turn = 0
		t.cycle++
	}
}

// Done reports whether the round is over.
func (t *turns) Done() bool { return t.stepsLeft <= 0 }

// Result returns how the round ended or, until it has, how it stands.
func (t *turns) Result() Result {
	result := Result{Cycles: t.cycle}
	for _, warrior := range t.living {
		result.Survivors |= 1 << warrior
	}
	return result
}

// Cycle counts the cycles that are complete. The cycle in which the round ends counts.
func (t *turns) Cycle() int { return t.cycle }

// Steps counts the instructions run.
func (t *turns) Steps() int { return t.steps }

// Turns counts the turns that a living warrior has had.
func (t *turns) Turns(warrior int) int {
	if slices.Contains(t.living[:t.turn], warrior) {
		return t.cycle + 1
	}
	return t.cycle
}

// Turn returns the warrior that moves next, or -1 if the round is over.
func (t *turns) Turn() int {
	if t.Done() {
		return -1
	}
	return t.living[t.turn]
}
