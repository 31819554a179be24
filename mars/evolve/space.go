package evolve

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A Parameter is a constant and the values to try for it.
type Parameter struct {
	Name     string
	From, To int   // both included
	Step     int   // between values, counted from From; 0 is 1
	OneOf    []int // if not nil, these in place of a range
}

func (p Parameter) stride() int { return max(p.Step, 1) }

func (p Parameter) size() int {
	if p.OneOf != nil {
		return len(p.OneOf)
	}
	return (p.To-p.From)/p.stride() + 1
}

func (p Parameter) at(index int) int {
	if p.OneOf != nil {
		return p.OneOf[index]
	}
	return p.From + index*p.stride()
}

// index is the inverse of at. It is -1 for a value that is not to be tried.
func (p Parameter) index(value int) int {
	switch {
	case p.OneOf != nil:
		return slices.Index(p.OneOf, value)
	case value < p.From || value > p.To || (value-p.From)%p.stride() != 0:
		return -1
	}
	return (value - p.From) / p.stride()
}

func (p Parameter) validate() error {
	ends := append([]int{p.From, p.To}, p.OneOf...)
	switch {
	case p.OneOf != nil && len(p.OneOf) == 0:
		return fmt.Errorf("the list of values for %s is empty", p.Name)
	case p.From > p.To:
		return fmt.Errorf("the range of %s runs backwards, from %d to %d", p.Name, p.From, p.To)
	case p.Step < 0:
		return fmt.Errorf("the step of %s must be 1 or more, not %d", p.Name, p.Step)
	case slices.Min(ends) < math.MinInt32 || slices.Max(ends) > math.MaxInt32:
		return fmt.Errorf("the values of %s must lie between %d and %d", p.Name, math.MinInt32, math.MaxInt32)
	}
	return nil
}

// A space is all the sets of values of some parameters.
type space []Parameter

func (s space) validate() error {
	if len(s) == 0 {
		return errors.New("name at least one constant to optimize")
	}
	for _, p := range s {
		if err := p.validate(); err != nil {
			return err
		}
	}
	return nil
}

// size counts the sets of values, of which there may be more than an int holds.
func (s space) size() float64 {
	size := 1.0
	for _, p := range s {
		size *= float64(p.size())
	}
	return size
}

// shuffled returns a function that gives each set of values in a random order, and then
// nil. So a search that ends early has seen a fair sample. It takes no memory.
func (s space) shuffled(random *rand.Rand) func() []int {
	const countable = 1 << 52
	if s.size() > countable {
		return func() []int { return s.random(random) }
	}
	size, next := uint64(s.size()), uint64(0)
	shuffle := permutation(size, random)
	return func() []int {
		if next == size {
			return nil
		}
		index := shuffle(next)
		next++
		values := make([]int, len(s))
		for i, p := range s {
			values[i] = p.at(int(index % uint64(p.size())))
			index /= uint64(p.size())
		}
		return values
	}
}

// permutation returns a random one of the numbers below size. Each of its steps permutes
// those below the next power of two, and it repeats them until it is back below size.
func permutation(size uint64, random *rand.Rand) func(uint64) uint64 {
	width := bits.Len64(size)
	mask := uint64(1)<<width - 1
	keys := [...]uint64{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
	return func(x uint64) uint64 {
		for {
			for _, key := range keys {
				x = (x*(key|1) + key>>32) & mask
				x ^= x >> (width/2 + 1)
			}
			if x < size {
				return x
			}
		}
	}
}

func (s space) random(random *rand.Rand) []int {
	values := make([]int, len(s))
	for i, p := range s {
		values[i] = p.at(random.IntN(p.size()))
	}
	return values
}

// vary changes one value of a parent, which are given best first. In Redcode a near
// value is often no more alike than a far one, so it tries both.
func (s space) vary(parents [][]int, random *rand.Rand) []int {
	pick := func() []int { return parents[random.IntN(1+random.IntN(len(parents)))] }
	values := slices.Clone(pick())
	i := random.IntN(len(values))
	p := s[i]
	switch random.IntN(4) {
	case 0:
		values[i] = pick()[i]
	case 1:
		reach := 1 << random.IntN(7)
		near := p.index(values[i]) + random.IntN(2*reach+1) - reach
		values[i] = p.at(min(max(near, 0), p.size()-1))
	default:
		values[i] = p.at(random.IntN(p.size()))
	}
	return values
}

// valuesOf returns a warrior's own values, or nil unless all are among those to try.
func (s space) valuesOf(warrior *redcode.Warrior) []int {
	constants := warrior.Constants()
	var values []int
	for _, p := range s {
		i := slices.IndexFunc(constants, func(c redcode.Constant) bool { return c.Name == p.Name && c.Numeric })
		if i < 0 || p.index(constants[i].Value) < 0 {
			return nil
		}
		values = append(values, constants[i].Value)
	}
	return values
}

// named returns values by the names of their parameters.
func (s space) named(values []int) map[string]int {
	named := make(map[string]int, len(s))
	for i, p := range s {
		named[p.Name] = values[i]
	}
	return named
}
