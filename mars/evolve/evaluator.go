package evolve

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// A candidate is a program with the rounds by which it is judged.
type candidate struct {
	program redcode.Program
	arena.Record
}

// bestFirst sorts by score. It is stable, so that no result depends on the sort.
func bestFirst(candidates []*candidate) {
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.Score(), a.Score()) })
}

// An evaluator plays candidates against the opponents.
type evaluator struct {
	options   arena.Options
	opponents []redcode.Program
}

// play adds a match against each opponent to each candidate's record. All
// candidates get the same placements, but each opponent gets its own.
func (e *evaluator) play(ctx context.Context, candidates []*candidate, rounds int, seed uint64) error {
	programs := make([]redcode.Program, len(candidates))
	for i, c := range candidates {
		programs[i] = c.program
	}
	o := e.options
	o.Rounds, o.Series = rounds, arena.Random(seed)
	duels := contest.Versus(programs, e.opponents)
	duels.Reseed = true
	return o.RunDuels(ctx, duels, func(warrior, _ int, r arena.Report) {
		c := candidates[warrior-len(e.opponents)]
		c.Record = c.Plus(r.Tally.Record(0))
	})
}

// firstRounds is how many rounds against each opponent give a first impression:
// about 16 in all, and as many moving first as second.
func (e *evaluator) firstRounds() int { return 2 * ((7 + len(e.opponents)) / len(e.opponents)) }

// A heat is a stage of a race.
type heat struct {
	entrants, rounds int
}

// heats plans a race that narrows entrants down to winners. Each heat keeps a
// third and doubles the rounds, so the whole costs three times the first.
func heats(entrants, winners, rounds int) []heat {
	plan := []heat{{entrants, rounds}}
	for entrants = (entrants + 2) / 3; entrants > winners; entrants = (entrants + 2) / 3 {
		rounds = min(2*rounds, arena.MaxRounds)
		plan = append(plan, heat{entrants, rounds})
	}
	return plan
}

// race plays the heats, and leaves the candidates in order of merit. If it
// fails, their order is that after the last whole heat.
func (e *evaluator) race(ctx context.Context, candidates []*candidate, plan []heat, random *rand.Rand) error {
	for _, heat := range plan {
		candidates = candidates[:min(heat.entrants, len(candidates))]
		if err := e.play(ctx, candidates, heat.rounds, random.Uint64()); err != nil {
			return err
		}
		bestFirst(candidates)
	}
	return nil
}

// source returns the random numbers of one step of a search.
func source(o arena.Options, step int) *rand.Rand {
	return rand.New(rand.NewPCG(o.Series.Seed, uint64(step)))
}
