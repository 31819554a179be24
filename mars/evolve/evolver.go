package evolve

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

const (
	// epoch is how many generations are judged on the same placements, unless all
	// are played. Then they change, before anything can adapt to them.
	epoch = 8
	// longestBred bounds programs that start short: junk at the end only slows the search.
	longestBred = 20
	finalists   = 9

	childrenPerMember = 6 // children in a generation, for each member
	crossOdds         = 4 // one child in so many has two parents

	// Each screening has screenGrowth times the rounds of the last, and leaves one
	// child in screenShrink, down to one for every membersPerSurvivor members.
	screenGrowth       = 4
	screenShrink       = 3
	membersPerSurvivor = 5
	// luckAllowance is the luck allowed for in a child's score after one round: about half
	// a standard deviation. It shrinks with the root of the rounds.
	luckAllowance = 60
)

// An evolver is an evolution under way. Each generation draws on random numbers
// of its own, so going on from a result is the same as not having stopped.
type evolver struct {
	options    arena.Options
	opponents  []redcode.Program
	breeder    breeder
	population population
	search     *checkpoint.Search // nil without a checkpoint
}

func newEvolver(opponents []redcode.Program, o Options) *evolver {
	o.Progress = nil
	b := newBreeder(o.Config)
	if o.Config.FreeDistance {
		for _, opponent := range opponents {
			b.longest = min(b.longest, o.Config.CoreSize-2*o.Config.Distance-len(opponent.Code))
		}
	}
	return &evolver{options: o.Options, opponents: opponents, breeder: b, population: population{size: o.Population}}
}

// stepRandom returns the random numbers of one step of a search.
func stepRandom(o arena.Options, step int) *rand.Rand {
	return rand.New(rand.NewPCG(o.Series.Seed, uint64(step)))
}

// run breeds the generations from first on, and returns the history of those that it finished.
func (e *evolver) run(ctx context.Context, founders []redcode.Program, first int, o Options) ([]Generation, error) {
	history, err := e.resume(founders, first, o)
	if err == nil && len(history) == 0 {
		err = e.populate(ctx, founders, first)
	}
	if err != nil {
		return nil, err
	}
	for len(history) < o.Generations {
		if err := e.save(history, o.Generations); err != nil {
			return history, err
		}
		if err := e.advance(ctx, first+len(history)); err != nil {
			return history, err
		}
		history = append(history, e.population.summary())
		if o.Progress != nil {
			o.Progress(arena.Progress{Done: len(history), Total: o.Generations})
		}
	}
	return history, nil
}

// populate makes the population of the founders, as it stood before a generation.
func (e *evolver) populate(ctx context.Context, founders []redcode.Program, generation int) error {
	candidates := candidatesOf(founders)
	if err := e.evaluate(ctx, candidates, generation); err != nil {
		return err
	}
	e.population.keep(candidates)
	return nil
}

// evaluate gives candidates the record by which members are compared in a generation.
func (e *evolver) evaluate(ctx context.Context, candidates []*candidate, generation int) error {
	for _, c := range candidates {
		c.Record = arena.Record{}
	}
	return e.play(ctx, candidates, e.options.Rounds, stepRandom(e.options, -1-generation/epoch).Uint64())
}

// play adds a match against each opponent to each candidate's record. All
// candidates get the same placements, but each opponent gets its own.
func (e *evolver) play(ctx context.Context, candidates []*candidate, rounds int, seed uint64) error {
	o := e.options
	o.Rounds, o.Series = rounds, arena.Random(seed)
	duels := contest.Versus(programsOf(candidates), e.opponents)
	duels.Reseed = true
	return o.RunDuels(ctx, duels, func(d arena.Duel, r arena.Report) {
		c := candidates[d.First-len(e.opponents)]
		c.Record = c.Plus(r.Tally.Record(0))
	})
}

// advance breeds one generation. If it fails, the population is still whole.
func (e *evolver) advance(ctx context.Context, generation int) error {
	if e.options.Rounds != arena.All && generation > 0 && generation%epoch == 0 {
		if err := e.populate(ctx, programsOf(e.population.members), generation); err != nil {
			return err
		}
	}
	e.breeder.Rand = stepRandom(e.options, generation)
	children, err := e.screen(ctx, e.offspring(ctx))
	if err == nil {
		err = e.evaluate(ctx, children, generation)
	}
	if err != nil {
		if len(e.population.members) == 0 && len(children) > 0 { // even the first generation has a best so far
			byPoints := func(a, b *candidate) int { return cmp.Compare(a.Points(), b.Points()) }
			e.population.keep([]*candidate{slices.MaxFunc(children, byPoints)})
		}
		return err
	}
	e.population.keep(slices.Concat(e.population.members, children))
	return nil
}

// offspring returns new programs, unlike each other and any member.
func (e *evolver) offspring(ctx context.Context) []*candidate {
	b, members := &e.breeder, e.population.members
	seen := make(map[string]bool)
	for _, member := range members {
		seen[arena.Fingerprint(member.Program)] = true
	}
	var children []*candidate
	for range childrenPerMember * e.population.size {
		var child redcode.Program
		switch {
		case ctx.Err() != nil:
			return nil // the next play reports it
		case len(members) == 0:
			child = b.program()
		case b.IntN(crossOdds) == 0:
			child = b.cross(e.population.parent(b.Rand), e.population.parent(b.Rand))
			if b.IntN(2) == 0 {
				child = b.mutate(child)
			}
		default:
			child = b.mutate(e.population.parent(b.Rand))
		}
		if fingerprint := arena.Fingerprint(child); !seen[fingerprint] {
			seen[fingerprint] = true
			children = append(children, &candidate{Program: child})
		}
	}
	return children
}

// screen plays ever longer matches, and after each keeps only the children that
// are likeliest to get into the population. If it fails, it returns those still in.
func (e *evolver) screen(ctx context.Context, children []*candidate) ([]*candidate, error) {
	p := &e.population
	wanted := max(p.size/membersPerSurvivor, p.size-len(p.members), 2)
	longest := e.options.NominalRounds() / 3 // a longer screening would save little
	// The first has about 16 rounds in all, and as many moving first as second.
	shortest := 2 * ((7 + len(e.opponents)) / len(e.opponents))
	for rounds := shortest; rounds <= longest && len(children) > 0; rounds *= screenGrowth {
		if err := e.play(ctx, children, rounds, e.breeder.Uint64()); err != nil {
			return children, err
		}
		margins := make(map[*candidate]float64, len(children))
		for _, c := range children {
			margins[c] = c.Score() + luckAllowance/math.Sqrt(float64(c.Rounds())) - p.threshold(c.Program)
		}
		slices.SortStableFunc(children, func(a, b *candidate) int { return cmp.Compare(margins[b], margins[a]) })
		keep := wanted
		if rounds*screenGrowth <= longest {
			keep = max(keep, len(children)/screenShrink)
		}
		children = children[:min(keep, len(children))]
		children = slices.DeleteFunc(children, func(c *candidate) bool { return margins[c] < 0 })
	}
	return children, nil
}

// champion picks the best member and measures it. Unless all placements were played, the top
// of the population is partly luck. So those play on, in heats that each keep a third and double the rounds.
func (e *evolver) champion(ctx context.Context) (redcode.Program, *contest.Benchmark, error) {
	top, o := candidatesOf(programsOf(e.population.members)), e.options
	if o.Rounds != arena.All {
		rounds := o.Rounds
		for entrants := finalists; entrants > 1; entrants /= 3 {
			top = top[:min(entrants, len(top))]
			if err := e.play(ctx, top, rounds, e.breeder.Uint64()); err != nil {
				return redcode.Program{}, nil, err
			}
			bestFirst(top)
			rounds = min(2*rounds, arena.MaxRounds)
		}
		o.Rounds = max(o.Rounds, MeasuringRounds(len(e.opponents)))
	}
	fresh, err := contest.RunBenchmark(ctx, top[0].Program, e.opponents, o)
	return top[0].Program, fresh, err
}
