package evolve

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

const (
	// A rival that lies so many standard errors behind the leader is out. For a proof the errors
	// are the greatest possible, so by Hoeffding's bound each look is wrong under once in a million.
	samplingErrors, provingErrors = 3.5, 5.3
	// Short of a proof, a gain of so many points is not worth looking for.
	negligibleGain = 0.5
	// mostMatches limits a pairing with P-space, which never becomes exact.
	mostMatches = 200
)

// A race finds the best of many programs in few rounds.
//
// Each has an estimate of its score, with an error. Step by step, more rounds go to
// the leader and to those rivals that are likeliest, for what the rounds cost, to be
// better than it. Nobody is out for good: if the leader proves to have been lucky,
// those behind it are in doubt again. The race ends when no rival is left in doubt, or
// when its rounds are spent.
//
// All racers meet an opponent on the same placements in the same order, and on none
// twice. So one that plays on for long enough has its exact score.
type race struct {
	*meter
	opponents   []redcode.Program
	seeds       []uint64 // one for each opponent
	matchRounds int
	proving     bool // it plays until no doubt is left, whatever that takes
	effort      float64

	racers    []*racer
	byProgram map[string]*racer
	given     *racer // the warrior as it came, if it races
	workload  workload
	spent     int // rounds
}

func newRace(m *meter, opponents []redcode.Program, effort float64, random *rand.Rand) *race {
	r := &race{
		meter: m, opponents: opponents, effort: effort, byProgram: map[string]*racer{},
		matchRounds: m.options.NominalRounds(), proving: m.options.Rounds == arena.All,
	}
	for range opponents {
		r.seeds = append(r.seeds, random.Uint64())
	}
	return r
}

// enter returns the racer of a program, which all variants that assemble to it share.
func (r *race) enter(program redcode.Program) *racer {
	fingerprint := arena.Fingerprint(program)
	if known := r.byProgram[fingerprint]; known != nil {
		return known
	}
	c := newRacer(program, r.opponents, r.options.Config)
	r.byProgram[fingerprint] = c
	r.racers = append(r.racers, c)
	r.workload = r.workload.plus(1, c, r.matchRounds)
	return c
}

// run gives new racers their first heat, and then plays until a share of the budget is spent.
func (r *race) run(ctx context.Context, share float64) error {
	budget := r.budget(r.workload)
	if err := r.firstHeats(ctx, budget); err != nil {
		return err
	}
	limit := int(share * float64(budget))
	if r.proving && share == 1 {
		limit = math.MaxInt
	}
	for {
		r.assess()
		var step []advance
		room := min(r.stepRounds(), limit-r.spent)
		for _, c := range r.mostUrgent() {
			next := r.deepen(c)
			if room <= 0 || next.rounds > limit-r.spent {
				break
			}
			if next.rounds > 0 {
				step = append(step, next)
				room -= next.rounds
			}
		}
		if len(step) == 0 {
			return nil
		}
		if err := r.play(ctx, step); err != nil {
			return err
		}
	}
}

// firstHeats spends a small part of the budget evenly.
func (r *race) firstHeats(ctx context.Context, budget int) error {
	const part, mostRounds = 8, 200 // for each racer, over all opponents
	fresh := slices.DeleteFunc(slices.Clone(r.racers), func(c *racer) bool { return c.depth > 0 })
	each := min(budget/part/max(len(r.racers), 1), int(r.effort*mostRounds))
	depth := max(each/len(r.opponents), leastFirstRounds)
	for len(fresh) > 0 {
		var step []advance
		for room := r.stepRounds(); room > 0 && len(fresh) > 0; fresh = fresh[1:] {
			next := r.advanceTo(fresh[0], depth)
			step = append(step, next)
			room -= next.rounds
		}
		if err := r.play(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

// leader returns the racer with the most merit, or nil if none has played. The given warrior wins a tie.
func (r *race) leader() (leader *racer) {
	for _, c := range r.racers {
		if c.depth > 0 && (leader == nil || c.merit() > leader.merit() || c.merit() == leader.merit() && c == r.given) {
			leader = c
		}
	}
	return leader
}

// A rival is a racer that may yet be better than the leader.
type rival struct {
	*racer
	remoteness float64 // the less, the more it is worth playing
}

// rivals returns those still in doubt, the most promising first.
func (r *race) rivals(leader *racer) []rival {
	const costWeight = 0.1
	limit, margin := samplingErrors*math.Sqrt(math.Sqrt(max(r.effort, 1))), negligibleGain
	if r.proving {
		limit, margin = provingErrors, 0
	}
	var rivals []rival
	for _, c := range r.racers {
		gap, spread := leader.score-c.score+margin, r.spread(c, leader)
		if c == leader || spread == 0 || gap > limit*spread {
			continue
		}
		// The first term is about the logarithm of the odds against it.
		behind := gap / spread
		remoteness := float64(behind*math.Abs(behind)/2) + float64(costWeight*roughLog2(c.rounds))
		rivals = append(rivals, rival{c, remoteness})
	}
	slices.SortStableFunc(rivals, func(a, b rival) int { return cmp.Compare(a.remoteness, b.remoteness) })
	return rivals
}

// roughLog2 is the same on every machine, as math.Log2 is not.
func roughLog2(n int) float64 {
	fraction, exponent := math.Frexp(float64(n))
	return float64(exponent) + float64(2*fraction) - 2
}

// mostUrgent lists who should play next, or nobody if the race is decided.
func (r *race) mostUrgent() (urgent []*racer) {
	leader := r.leader()
	if leader == nil {
		return nil
	}
	rivals := r.rivals(leader)
	// The leader plays on until it has played furthest, and is well ahead of the rest.
	if len(rivals) > 0 && (leader.error > 0 || rivals[0].depth >= leader.depth/2) {
		urgent = append(urgent, leader)
	}
	for _, rival := range rivals {
		// The given warrior keeps up with the leader, lest a search end with something worse.
		if rival.racer == r.given && rival.depth < leader.depth {
			urgent = slices.Insert(urgent, 0, rival.racer)
		} else {
			urgent = append(urgent, rival.racer)
		}
	}
	return urgent
}

// assess brings every estimate up to date.
func (r *race) assess() {
	played := slices.DeleteFunc(slices.Clone(r.racers), func(c *racer) bool { return c.depth == 0 })
	if len(played) == 0 {
		return
	}
	for _, c := range played {
		c.bound()
	}
	if r.proving {
		return
	}
	pacer := slices.MaxFunc(played, func(a, b *racer) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.score, b.score))
	})
	for _, c := range played {
		c.estimate(pacer)
	}
}

// closeRivals counts the racers that, within a 95% interval, may be a point or more better than the leader.
func (r *race) closeRivals() int {
	leader, count := r.leader(), 0
	for _, c := range r.racers {
		if c != leader && leader.score-c.score+1 < 2*r.spread(c, leader) {
			count++
		}
	}
	return count
}

// spread is the standard error of the difference between two scores.
func (r *race) spread(a, b *racer) float64 {
	if r.proving {
		return a.error + b.error // One's good luck may be the other's bad.
	}
	return math.Sqrt(float64(a.error*a.error) + float64(b.error*b.error))
}
