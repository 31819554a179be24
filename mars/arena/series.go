package arena

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A Series says where the warriors stand in each round, and who moves first.
// The first warrior is always at 0.
type Series struct {
	Method Method
	Seed   uint64
}

// A Method is a way to choose placements.
type Method uint8

// The methods.
const (
	// Uniform draws each round from all legal placements. The first move rotates.
	Uniform Method = iota
	// Exhaustive lists each placement of a duel with each first mover. Round
	// 2k+1 is round 2k with the warriors' parts swapped.
	Exhaustive
	// PMARS is the series of pMARS. The seed is its generator's state.
	PMARS
	// PMARSPermuted is the series of pMARS with -P.
	PMARSPermuted
)

// Random returns the uniform series of a seed.
func Random(seed uint64) Series { return Series{Method: Uniform, Seed: seed} }

// A Placer gives the placements of a Series for one set of warriors. It serves
// one goroutine at a time.
type Placer struct {
	series   Series
	key      uint64 // the seed, mixed, so that close seeds give unrelated series
	coreSize int
	distance int
	room     []int // for each warrior, the least distance from its start to the next start
	slack    int   // the cells left over when all stand as close as they may
	at       []int
	order    []int // scratch for a melee
	cuts     []int // scratch for a melee
	pmars    pmarsState
}

// NewPlacer returns an error if the warriors do not fit the core or the series.
func NewPlacer(config mars.Config, programs []redcode.Program, series Series) (*Placer, error) {
	p := new(Placer)
	if err := p.reset(config, programs, series); err != nil {
		return nil, err
	}
	return p, nil
}

// reset is NewPlacer on memory that is already there.
func (p *Placer) reset(config mars.Config, programs []redcode.Program, series Series) error {
	n := len(programs)
	duelOnly := series.Method == Exhaustive || series.Method == PMARSPermuted
	switch {
	case n < 1 || n > mars.MaxWarriors:
		return fmt.Errorf("a round takes 1 to %d warriors, not %d", mars.MaxWarriors, n)
	case series.Method > PMARSPermuted:
		return fmt.Errorf("unknown placement method %d", series.Method)
	case duelOnly && n != 2:
		return fmt.Errorf("only two warriors can play all placements, not %d: give a number of rounds", n)
	case series.Method >= PMARS && config.FreeDistance:
		return fmt.Errorf("pMARS's placements cannot keep %d free cells between warriors", config.Distance)
	}
	p.series, p.key = series, mix(series.Seed)
	p.coreSize, p.distance, p.slack = config.CoreSize, config.Distance, config.CoreSize
	p.at = append(p.at[:0], make([]int, n)...)
	p.room = slices.Grow(p.room[:0], n)
	for _, program := range programs {
		room := config.Distance
		if config.FreeDistance {
			room += len(program.Code)
		}
		p.room = append(p.room, room)
		p.slack -= room
	}
	if n > 1 && p.slack < 0 {
		return fmt.Errorf("%d warriors do not fit a core of %d: at a distance of %d they need %d cells",
			n, config.CoreSize, config.Distance, config.CoreSize-p.slack)
	}
	p.pmars.restart(series.Seed)
	return nil
}

// duelRounds counts the placements of a duel, once for each first mover.
func (p *Placer) duelRounds() int { return 2 * (p.slack + 1) }

// Place returns the placement of a round, numbered from 0. Its At is valid
// until the next call. The pMARS methods step through their series, so they are
// fast only for rounds in rising order; the others take constant time.
func (p *Placer) Place(round int) mars.Placement {
	first := round & 1
	switch {
	case len(p.at) == 1:
		first = 0
	case p.series.Method >= PMARS:
		first = p.placePMARS(round)
	case p.series.Method == Exhaustive:
		p.at[1] = p.room[0] + round/2
		if first == 1 {
			p.at[1] = p.room[0] + p.slack - round/2
		}
	case len(p.at) == 2:
		p.drawDuel(p.stream(round))
	default:
		p.drawMelee(p.stream(round))
		first = round % len(p.at)
	}
	return mars.Placement{At: p.at, First: first}
}

// drawDuel draws as if the warriors had no length, and again if they then stand
// too close. So warriors of different lengths meet on the same placements
// wherever both can, which is what a paired comparison needs.
func (p *Placer) drawDuel(random splitMix) {
	for {
		at := p.distance + random.below(p.coreSize-2*p.distance+1)
		if at >= p.room[0] && at <= p.room[0]+p.slack {
			p.at[1] = at
			return
		}
	}
}

// drawMelee draws the order of the warriors round the core, then a division of
// the slack among the gaps. Each legal placement is exactly one such pair.
func (p *Placer) drawMelee(random splitMix) {
	others := len(p.at) - 1
	p.order, p.cuts = p.order[:0], p.cuts[:0]
	for i := range others {
		p.order = slices.Insert(p.order, random.below(i+1), i+1)

		// Floyd's sampling of distinct numbers below slack+others.
		top := p.slack + i
		cut := random.below(top + 1)
		index, taken := slices.BinarySearch(p.cuts, cut)
		if taken {
			index, cut = i, top
		}
		p.cuts = slices.Insert(p.cuts, index, cut)
	}
	packed := p.room[0]
	for i, warrior := range p.order {
		p.at[warrior] = packed + p.cuts[i] - i
		packed += p.room[warrior]
	}
}

// stream returns the random numbers of one round.
func (p *Placer) stream(round int) splitMix {
	return splitMix(mix(p.key + uint64(round)*golden))
}

// splitMix is the SplitMix64 generator, which can start anywhere at no cost.
// What a seed produces is part of the interface: these numbers must not change.
type splitMix uint64

const golden = 0x9e3779b97f4a7c15

// below returns a number in [0, n). Its bias is under n in 2^64.
func (s *splitMix) below(n int) int {
	*s += golden
	high, _ := bits.Mul64(mix(uint64(*s)), uint64(n))
	return int(high)
}

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
