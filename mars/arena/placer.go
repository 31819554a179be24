package arena

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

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
	p.follow(series)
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
	return nil
}

// follow turns to the start of a series.
func (p *Placer) follow(series Series) {
	p.series, p.key = series, mix(series.Seed)
	p.pmars.restart(series.Seed)
}

// duelRounds counts the placements of a duel, once for each first mover.
func (p *Placer) duelRounds() int { return 2 * (p.slack + 1) }

// AllRounds returns how many rounds [All] stands for in a duel, or why the two cannot be placed.
func AllRounds(config mars.Config, a, b redcode.Program) (int, error) {
	placer, err := NewPlacer(config, []redcode.Program{a, b}, Series{Method: Exhaustive})
	if err != nil {
		return 0, err
	}
	return placer.duelRounds(), nil
}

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
