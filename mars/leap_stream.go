package mars

import (
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A stream is a DJN whose target moves through the core, taking one from each cell. It jumps
// unless it finds a 1, which is rare. So a leap assumes that it finds none in an untracked
// cell, and streamsHeld checks that assumption once the round is over.

// isStream reports whether two laps of an instruction are a stream that has not met a 1.
func isStream(one, two *effect) bool {
	return one.fetched.form.opcode() == redcode.DJN && one.b != two.b && !one.bValue.hasOne() && !two.bValue.hasOne()
}

func (c *cell) hasOne() bool { return c.a == 1 || c.b == 1 }

// Past this many passes or candidate cells, the check costs more than playing the round.
const maxCandidates = 64

// streamsHeld reports whether it is sure that no stream met a 1 in an untracked cell before a time.
//
// If the streams together passed over any one cell at most n times, a field in which they met
// a 1 must have been loaded or stored with a number from 1 to n. Few cells were, and only
// those candidates are worked out.
func (c *lazyCore) streamsHeld(end int) bool {
	size, passes := c.size(), 0
	for i := range c.log {
		if s := &c.log[i]; s.decrements {
			passes += (s.countBefore(end) + s.solver.period.n - 1) / s.solver.period.n
		}
	}
	if passes == 0 {
		return true
	}
	if passes > maxCandidates || passes >= int(size) {
		return false
	}
	small := func(n int32) bool { return n >= 1 && int(n) <= passes }
	candidates := make([]int32, 0, maxCandidates+1)
	for warrior, program := range c.programs {
		for offset, in := range program.Code {
			if small(in.A) || small(in.B) {
				candidates = append(candidates, wrap(int32(c.at[warrior]+offset), size))
			}
		}
	}
	for i := range c.log {
		s := &c.log[i]
		for bit, values := range [...]progression{s.a, s.b} {
			if s.decrements || s.parts&(1<<bit) == 0 || values.stride == 0 && !small(values.first) {
				continue
			}
			solver, count := c.solver(values.stride), s.countBefore(end)
			for n := int32(1); small(n); n++ {
				for k := solver.reach(values.first, n, size); k < count; k += solver.period.n {
					if len(candidates) >= maxCandidates {
						return false
					}
					candidates = append(candidates, s.address.at(k, size))
				}
			}
		}
	}
	metOne := func(address int32) bool { return c.metOne(address, end) }
	return len(candidates) <= maxCandidates && !slices.ContainsFunc(candidates, metOne)
}

// metOne reports whether a stream met a 1 in a cell, before a time and before the cell was tracked.
func (c *lazyCore) metOne(address int32, end int) bool {
	if c.setOf(address) != untracked {
		end = min(end, c.trackedAt[c.index[address]])
	}
	for i := range c.log {
		s := &c.log[i]
		if !s.decrements {
			continue
		}
		first, count := s.visits(address, end, c.size())
		for visit := range count {
			value, _ := c.workOut(address, s.timeOf(first+visit*s.solver.period.n))
			if *value.field(s.parts) == 1 {
				return true
			}
		}
	}
	return false
}
