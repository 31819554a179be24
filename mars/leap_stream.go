package mars

import "github.com/corebook/corebook/redcode"

// A stream is a DJN whose target moves through the core, taking one from each
// cell. Its loop holds until it meets a 1, which is rare, so a glide takes it
// that it never does, and this file checks that once the round is over.

// streams reports whether two laps of an instruction are a stream that has not met a 1.
func streams(one, two *effect) bool {
	if one.fetched.form.opcode() != redcode.DJN || one.b == two.b {
		return false
	}
	return !one.bValue.hasOne() && !two.bValue.hasOne()
}

func (c *cell) hasOne() bool { return c.a == 1 || c.b == 1 }

// Past this many, the check costs more than playing the round.
const maxSuspects = 64

// streamsHeld reports whether it is sure that no stream met a 1 in an untracked cell before a time.
func (c *lazyCore) streamsHeld(end int) bool {
	size, passes := c.size(), 0
	for i := range c.log {
		if s := &c.log[i]; s.decrements {
			passes += (s.before(end) + s.solver.period.n - 1) / s.solver.period.n
		}
	}
	if passes == 0 {
		return true
	}
	if passes > maxSuspects || passes >= int(size) {
		return false
	}
	// A field that was 1 at the last of the passes had been set to that many, at most.
	suspects := 0
	innocent := func(address int32) bool {
		suspects++
		return suspects <= maxSuspects && !c.metOne(address, end)
	}
	small := func(n int32) bool { return n >= 1 && int(n) <= passes }
	for warrior, program := range c.programs {
		for offset, in := range program.Code {
			if (small(in.A) || small(in.B)) && !innocent(wrap(int32(c.at[warrior]+offset), size)) {
				return false
			}
		}
	}
	for i := range c.log {
		s := &c.log[i]
		for part, values := range [...]progression{s.a, s.b} {
			if s.decrements || s.parts&(1<<part) == 0 || values.stride == 0 && !small(values.first) {
				continue
			}
			solver, count := c.solver(values.stride), s.before(end)
			for n := int32(1); small(n); n++ {
				for k := solver.reach(values.first, n, size); k < count; k += solver.period.n {
					if !innocent(s.address.at(k, size)) {
						return false
					}
				}
			}
		}
	}
	return true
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
			if value, _ := c.workOut(address, s.timeOf(first+visit*s.solver.period.n)); *value.field(s.parts) == 1 {
				return true
			}
		}
	}
	return false
}
