package mars

// A sweep is the writes that one instruction of a loop makes, one each lap.
type sweep struct {
	time, interval int
	count          int
	address, a, b  progression
	form           form
	parts          Parts
	solver         solver // for address; zero for a single write
}

func (s *sweep) timeOf(k int) int { return s.time + k*s.interval }

// before counts the writes made before a time.
func (s *sweep) before(time int) int {
	return min(s.count, int(uint32(time-s.time+s.interval-1)/uint32(s.interval)))
}

// lastAt returns which of the writes so far was the last to an address, or -1.
func (s *sweep) lastAt(address int32, now int, size int32) int {
	if s.interval == 0 {
		if s.address.first == address {
			return 0
		}
		return -1
	}
	k, count, period := s.solver.reach(s.address.first, address, size), s.before(now), int(s.solver.period)
	if k >= count {
		return -1
	}
	return k + (count-1-k)/period*period
}

// apply makes some parts of write k to a cell.
func (s *sweep) apply(k int, parts Parts, to *cell, size int32) {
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

// never is later than any turn, yet can be multiplied without overflow.
const never = 1 << 40

// A progression is the numbers first, first+stride, ... modulo the core size.
type progression struct {
	first, stride int32
}

func between(first, second, size int32) progression {
	return progression{first, wrap(second+size-first, size)}
}

func (p progression) at(k int, size int32) int32 {
	return int32((int64(p.first) + int64(k)*int64(p.stride)) % int64(size))
}

// A solver finds when a progression with one stride reaches a number.
type solver struct {
	gcd, period uint32
	inverse     uint32 // of stride/gcd, modulo period
}

func newSolver(stride, size int32) solver {
	// Euclid's algorithm, keeping x such that x*stride = r.
	r, nextR, x, nextX := size, stride, int32(0), int32(1)
	for nextR != 0 {
		q := r / nextR
		r, nextR, x, nextX = nextR, r-q*nextR, nextX, x-q*nextX
	}
	period := size / r
	return solver{uint32(r), uint32(period), uint32(reduce(int(x), int(period)))}
}

// reach returns the least k at which the progression from first is target, or never.
func (s solver) reach(first, target, size int32) int {
	gap := uint32(wrap(target+size-first, size))
	if gap%s.gcd != 0 {
		return never
	}
	return int(uint64(gap/s.gcd) * uint64(s.inverse) % uint64(s.period))
}
