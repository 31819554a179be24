package evolve

import (
	"cmp"
	"context"
	"math"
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
	evaluator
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
	return &evolver{
		evaluator:  evaluator{options: o.Options, opponents: opponents},
		breeder:    b,
		population: population{size: o.Population},
	}
}

// populate makes the population of the founders, as it stood before a generation.
func (e *evolver) populate(ctx context.Context, founders []redcode.Program, generation int) error {
	candidates := make([]*candidate, len(founders))
	for i, program := range founders {
		candidates[i] = &candidate{program: program}
	}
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
	return e.play(ctx, candidates, e.options.Rounds, source(e.options, -1-generation/epoch).Uint64())
}

// advance breeds one generation. If it fails, the population is still whole.
func (e *evolver) advance(ctx context.Context, generation int) error {
	if e.options.Rounds != arena.All && generation > 0 && generation%epoch == 0 {
		if err := e.populate(ctx, e.population.programs(), generation); err != nil {
			return err
		}
	}
	e.breeder.Rand = source(e.options, generation)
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
		seen[arena.Fingerprint(member.program)] = true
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
			children = append(children, &candidate{program: child})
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
	for rounds := e.firstRounds(); rounds <= longest && len(children) > 0; rounds *= screenGrowth {
		if err := e.play(ctx, children, rounds, e.breeder.Uint64()); err != nil {
			return children, err
		}
		margins := make(map[*candidate]float64, len(children))
		for _, c := range children {
			margins[c] = c.Score() + luckAllowance/math.Sqrt(float64(c.Rounds())) - p.threshold(c.program)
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

// champion picks the best member and measures it. Unless all placements were
// played, the top of the population is partly luck, so it races first.
func (e *evolver) champion(ctx context.Context) (redcode.Program, *contest.Benchmark, error) {
	best, o := e.population.members[0].program, e.options
	if o.Rounds != arena.All {
		var top []*candidate
		for _, member := range e.population.members[:min(finalists, len(e.population.members))] {
			top = append(top, &candidate{program: member.program})
		}
		if err := e.race(ctx, top, heats(finalists, 1, o.Rounds), e.breeder.Rand); err != nil {
			return best, nil, err
		}
		best, o.Rounds = top[0].program, max(o.Rounds, MeasuringRounds(len(e.opponents)))
	}
	fresh, err := contest.RunBenchmark(ctx, best, e.opponents, o)
	if err != nil {
		return e.population.members[0].program, nil, err
	}
	return best, fresh, nil
}
