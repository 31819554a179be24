package mars

import (
	"math"
	"math/bits"
)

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
	stride      int32
	gcd, period divisor
	inverse     int // of stride/gcd, modulo period
}

func newSolver(stride, size int32) solver {
	// Euclid's algorithm, keeping x such that x*stride = r.
	r, nextR, x, nextX := size, stride, int32(0), int32(1)
	for nextR != 0 {
		q := r / nextR
		r, nextR, x, nextX = nextR, r-q*nextR, nextX, x-q*nextX
	}
	period := size / r
	return solver{stride, newDivisor(r), newDivisor(period), int(reduce(int(x), int(period)))}
}

// reach returns the least k at which the progression from first is target, or never.
func (s *solver) reach(first, target, size int32) int {
	strides, rest := s.gcd.divide(int(wrap(target+size-first, size)))
	if rest != 0 {
		return never
	}
	_, k := s.period.divide(strides * s.inverse)
	return k
}

// A divisor divides by multiplying, which is several times faster. It is exact
// up to the square of MaxCoreSize.
type divisor struct {
	n          int
	reciprocal uint64
}

func newDivisor(n int32) divisor { return divisor{int(n), math.MaxUint64 / uint64(n)} }

func (d divisor) divide(x int) (quotient, remainder int) {
	high, _ := bits.Mul64(uint64(x+1), d.reciprocal)
	return int(high), x - int(high)*d.n
}
