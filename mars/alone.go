package mars

import "slices"

// Turns counts the turns that a living warrior has had.
func (m *Machine) Turns(warrior int) int {
	if slices.Contains(m.living[:m.turn], warrior) {
		return m.cycle + 1
	}
	return m.cycle
}

// Alone returns a Clone in which a living warrior plays on by itself, among whatever the
// others have left in the core. Its Steps and its Cycle both count that warrior's turns.
func (m *Machine) Alone(warrior int) *Machine {
	alone, had := m.Clone(), m.Turns(warrior)
	alone.turns = turns{living: []int{warrior}, cycle: had, steps: had, stepsLeft: m.config.Cycles - had}
	for other := range alone.queues {
		if other != warrior {
			alone.queues[other] = queue{}
		}
	}
	return alone
}

// RunSteps runs up to most instructions, unwatched. It stops early once a warrior is out.
func (m *Machine) RunSteps(most int) {
	most = min(most, m.stepsLeft)
	if most > 0 && !m.config.limited() {
		m.advance(m.execute(most))
		return
	}
	for living := len(m.living); most > 0 && len(m.living) == living; most-- {
		m.Step()
	}
}
