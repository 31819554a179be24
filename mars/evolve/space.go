package evolve

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A Parameter is an EQU constant and the values to try, both ends included.
type Parameter struct {
	Name     string
	From, To int
}

func (p Parameter) size() int { return p.To - p.From + 1 }

// A space is all the sets of values of some parameters.
type space struct {
	parameters []Parameter
	drawn      map[string]bool
}

func (s *space) validate() error {
	if len(s.parameters) == 0 {
		return errors.New("name at least one constant to optimize")
	}
	for _, p := range s.parameters {
		if p.From > p.To {
			return fmt.Errorf("the range of %s runs backwards, from %d to %d", p.Name, p.From, p.To)
		}
		if p.From < math.MinInt32 || p.To > math.MaxInt32 {
			return fmt.Errorf("the range of %s must lie between %d and %d", p.Name, math.MinInt32, math.MaxInt32)
		}
	}
	return nil
}

// size counts the sets of values, up to limit.
func (s *space) size(limit int) int {
	size := 1
	for _, p := range s.parameters {
		size = min(size*p.size(), limit)
	}
	return size
}

// all returns every set of values. They are shuffled, so that a search that is
// stopped early has seen a fair sample.
func (s *space) all(size int, random *rand.Rand) [][]int {
	sets := make([][]int, size)
	for i, index := range random.Perm(size) {
		for _, p := range s.parameters {
			sets[i] = append(sets[i], p.From+index%p.size())
			index /= p.size()
		}
	}
	return sets
}

// draw returns n sets of values that it has not returned before; so many must be
// left. Most are variations of the winners, which are given best first.
func (s *space) draw(n int, winners []*candidate, random *rand.Rand) [][]int {
	if s.drawn == nil {
		s.drawn = map[string]bool{}
	}
	var sets [][]int
	for len(sets) < n {
		var values []int
		if len(winners) == 0 || random.IntN(4) == 0 {
			for _, p := range s.parameters {
				values = append(values, p.From+random.IntN(p.size()))
			}
		} else {
			values = s.vary(winners, random)
		}
		if key := fmt.Sprint(values); !s.drawn[key] {
			s.drawn[key] = true
			sets = append(sets, values)
		}
	}
	return sets
}

// vary changes one value of a winner. In Redcode a near value is often no more
// alike than a far one, so it tries both.
func (s *space) vary(winners []*candidate, random *rand.Rand) []int {
	pick := func() []int { return winners[random.IntN(1+random.IntN(len(winners)))].values }
	values := slices.Clone(pick())
	i := random.IntN(len(values))
	p := s.parameters[i]
	switch random.IntN(4) {
	case 0:
		values[i] = pick()[i]
	case 1:
		reach := 1 << random.IntN(7)
		values[i] = min(max(values[i]+random.IntN(2*reach+1)-reach, p.From), p.To)
	default:
		values[i] = p.From + random.IntN(p.size())
	}
	return values
}

// valuesOf returns a warrior's own values, if all are numbers within their ranges.
func (s *space) valuesOf(warrior *redcode.Warrior) (values []int, ok bool) {
	constants := warrior.Constants()
	for _, p := range s.parameters {
		for _, c := range constants {
			if c.Name == p.Name && c.Numeric && c.Value >= p.From && c.Value <= p.To {
				values = append(values, c.Value)
				break
			}
		}
	}
	return values, len(values) == len(s.parameters)
}

// apply returns the warrior with the values, besides any others that it has.
func (s *space) apply(warrior redcode.Source, values []int) redcode.Source {
	all := make(map[string]int, len(warrior.Values)+len(values))
	maps.Copy(all, warrior.Values)
	for i, p := range s.parameters {
		all[p.Name] = values[i]
	}
	warrior.Values = all
	return warrior
}
