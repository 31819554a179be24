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

// between returns the progression that starts with two numbers.
func between(first, second, size int32) progression {
	return progression{first, wrap(second+size-first, size)}
}

func (p progression) at(k int, size int32) int32 {
	return int32((int64(p.first) + int64(k)*int64(p.stride)) % int64(size))
}

// A solver finds when a progression with one stride reaches a number, which is to solve
// k*stride = distance modulo the core size. With gcd that of the stride and the size, there
// is a solution only if gcd divides the distance, and then one in every size/gcd terms.
type solver struct {
	stride      int32
	gcd, period divisor
	inverse     int // of stride/gcd, modulo period
}

func newSolver(stride, size int32) solver {
	// This is the extended Euclidean algorithm. It keeps x*stride = r modulo size.
	r, nextR := size, stride
	x, nextX := int32(0), int32(1)
	for nextR != 0 {
		q := r / nextR
		r, nextR = nextR, r-q*nextR
		x, nextX = nextX, x-q*nextX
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

// A divisor divides by multiplying, which is several times faster. The reciprocal is
// rounded down, and multiplying by x+1 makes up for that. It is exact while (x+1)*n fits 64
// bits, which holds up to the square of MaxCoreSize.
type divisor struct {
	n          int
	reciprocal uint64
}

func newDivisor(n int32) divisor { return divisor{int(n), math.MaxUint64 / uint64(n)} }

func (d divisor) divide(x int) (quotient, remainder int) {
	high, _ := bits.Mul64(uint64(x+1), d.reciprocal)
	return int(high), x - int(high)*d.n
}
