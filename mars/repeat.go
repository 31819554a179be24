package mars

import "slices"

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
