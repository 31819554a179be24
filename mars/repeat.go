package mars

import "slices"

// Unless P-space changes, the core and the queues decide all that follows. So a round whose state
// repeats is a tie, and need not be played out. As in Brent's cycle detection, the state is saved
// at doubling intervals. It is compared after each batch of cycles.

// saveIsDue reports whether to save the state of a round of so many cycles. Until it has been saved, savedAt is 0.
func (e *Engine) saveIsDue(cycle, savedAt, cycles int) bool {
	return !e.stores && cycle >= max(e.config.CoreSize/2, 2*savedAt) && cycle < cycles/2
}

// batchCycles returns some hundreds of cycles that divide the core size, or are a multiple of it.
// A pointer comes back after whole laps of the core, so a period is likely to be whole batches.
func batchCycles(coreSize int) int {
	const short, long = 64, 800
	if coreSize < short {
		return coreSize * (short / coreSize)
	}
	return smallestPart(coreSize, max(1, coreSize/long))
}

// A savedState is a copy of a Machine's core and queues between two cycles.
type savedState struct {
	core   []cell
	queues [MaxWarriors][]int32
	cursor int32 // the cell that differed last, and so is likely to again
}

func (s *savedState) save(m *Machine) {
	s.core, s.cursor = append(s.core[:0], m.core...), 0
	for warrior := range m.queues {
		s.queues[warrior] = append(s.queues[warrior][:0], m.queues[warrior].waiting()...)
	}
}

// matches reports whether the Machine that was saved has come back to that state.
func (s *savedState) matches(m *Machine) bool {
	for warrior := range m.queues {
		if !slices.Equal(s.queues[warrior], m.queues[warrior].waiting()) {
			return false
		}
	}
	for range s.core {
		if s.core[s.cursor] != m.core[s.cursor] {
			return false
		}
		s.cursor = wrap(s.cursor+1, int32(len(s.core)))
	}
	return true
}
