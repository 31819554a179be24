package mars

// A series is the writes that one instruction of a loop makes, one each lap. Write k
// happens at time+k*interval. A single write is a series with an interval of 0.
type series struct {
	time, interval int
	count          int
	address, a, b  progression
	form           form
	parts          Parts
	decrements     bool   // It is a DJN stream, which takes one from the field, whatever that held.
	solver         solver // It solves for address, and is zero for a single write.
}

func (s *series) timeOf(k int) int { return s.time + k*s.interval }

// countBefore counts the writes made before a time.
func (s *series) countBefore(time int) int {
	if s.interval == 0 {
		return s.count
	}
	return min(s.count, int(uint32(max(0, time-s.time+s.interval-1))/uint32(s.interval)))
}

// visits returns which of the writes before a time was the first to an address,
// and how many went there. They are solver.period apart.
func (s *series) visits(address int32, time int, size int32) (first, count int) {
	if s.interval == 0 {
		if s.address.first == address && s.time < time {
			return 0, 1
		}
		return 0, 0
	}
	first = s.solver.reach(s.address.first, address, size)
	if first >= s.count || s.timeOf(first) >= time {
		return 0, 0
	}
	return first, 1 + (s.countBefore(time)-1-first)/s.solver.period.n
}

// apply makes some parts of write k to a cell.
func (s *series) apply(k int, parts Parts, to *cell, size int32) {
	if s.decrements {
		*to.field(parts) = wrap(*to.field(parts)+size-1, size)
		return
	}
	if parts&FieldA != 0 {
		to.a = s.a.at(k, size)
	}
	if parts&FieldB != 0 {
		to.b = s.b.at(k, size)
	}
	if parts&opcodeAndModes != 0 {
		to.form = s.form
	}
}
