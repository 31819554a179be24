package evolve

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

const (
	// DefaultCandidates takes about ten seconds on two cores, under 94.
	DefaultCandidates = 2000
	// MaxCandidates keeps the programs of a search within a few hundred megabytes.
	MaxCandidates = 200_000

	waves       = 4 // of a search that cannot try everything
	waveWinners = 6
	finalEffort = 16 // rounds at the start of the final, for each of a first heat
	// measureRounds, over all opponents, give a score to about 6 points either way.
	measureRounds = 2000
)

// OptimizeOptions say how to search. Rounds is that of the winner's final
// benchmark against each opponent; 0 is [MeasuringRounds].
type OptimizeOptions struct {
	arena.Options
	Candidates int // the most sets of values to try; 0 is DefaultCandidates
}

// MeasuringRounds is how many rounds against each of so many opponents measure a winner.
func MeasuringRounds(opponents int) int { return 2 * (measureRounds/2/max(opponents, 1) + 1) }

// A Trial is a set of values that was tried.
type Trial struct {
	Values []int // one for each parameter
	arena.Record
}

// An Optimum is the result of a search.
type Optimum struct {
	Best   *redcode.Warrior
	Values map[string]int
	// Score is Best's on fresh placements. If the search was stopped, Fresh is
	// nil, and Score is from the search, where luck flatters it.
	Score    float64
	Fresh    *contest.Benchmark
	Original *contest.Benchmark // the warrior as given, on the same placements; nil if it cannot play

	Trials  []Trial // the winner first, then by how long they lasted
	Skipped int     // sets of values with which the warrior does not assemble
}

type optimizer struct {
	evaluator
	source   redcode.Source
	original *redcode.Warrior // source as it came; nil if it cannot play
	space    space
	tried    []*candidate
	leader   *candidate // the best so far
	skipped  int
	refusal  error // why the first was skipped
}

// Optimize searches for the values of some EQU constants with which a warrior
// scores best. It tries them all if there are few enough. Otherwise it draws
// some, and then varies the best of those.
func Optimize(
	ctx context.Context, warrior redcode.Source, parameters []Parameter, opponents []redcode.Program, o OptimizeOptions,
) (*Optimum, error) {
	o.Rounds = cmp.Or(o.Rounds, MeasuringRounds(len(opponents)))
	o.Candidates = cmp.Or(o.Candidates, DefaultCandidates)
	if o.Candidates < 1 || o.Candidates > MaxCandidates {
		return nil, fmt.Errorf("candidates must be from 1 to %d, not %d", MaxCandidates, o.Candidates)
	}
	s := &optimizer{evaluator: evaluator{options: o.Options, opponents: opponents}, source: warrior}
	s.space.parameters = parameters
	if err := cmp.Or(contest.CheckOpponents(opponents, o.Options), s.space.validate()); err != nil {
		return nil, err
	}
	s.original, _ = contest.AssembleDuellist(warrior, opponents, o.Options) // Other values may still play.
	err := s.search(ctx, o.Candidates)
	if s.leader == nil || err != nil && ctx.Err() == nil {
		return nil, err
	}
	optimum, assemblyErr := s.optimum()
	if err != nil || assemblyErr != nil {
		return optimum, cmp.Or(err, assemblyErr)
	}
	return optimum, s.measure(ctx, optimum)
}

// search races each wave of candidates, and then their winners.
func (s *optimizer) search(ctx context.Context, limit int) error {
	random := source(s.options, 0)
	size, count := s.space.size(limit+1), 1
	everything := size <= limit
	if !everything {
		count = min(waves, limit)
		size = limit / count
	}
	// What was given goes straight to the final, lest a search end with something worse.
	given := s.given()
	wave := heats(size, waveWinners, s.firstRounds())
	final := heats(min(size, waveWinners)*count+len(given), 1, finalEffort*s.firstRounds())
	s.planProgress(append(slices.Repeat(wave, count), final...))

	var winners []*candidate
	for range count {
		var values [][]int
		if everything {
			values = s.space.all(size, random)
		} else {
			values = s.space.draw(size, winners, random)
		}
		values = slices.DeleteFunc(values, func(v []int) bool { return len(given) > 0 && slices.Equal(v, given[0].values) })
		entrants, err := s.assembleAll(ctx, values)
		if err != nil {
			return err
		}
		if err := s.run(ctx, entrants, wave, random); err != nil {
			return err
		}
		winners = append(winners, entrants[:min(waveWinners, len(entrants))]...)
		bestFirst(winners)
	}
	winners, s.tried = append(winners, given...), append(s.tried, given...)
	if len(winners) == 0 {
		return s.refusal
	}
	// What got them here was partly luck, and in different waves.
	earlier := make(map[*candidate]arena.Record, len(winners))
	for _, winner := range winners {
		earlier[winner], winner.Record = winner.Record, arena.Record{}
	}
	err := s.race(ctx, winners, final, random)
	s.leader = winners[0]
	for winner, record := range earlier {
		winner.Record = winner.Plus(record)
	}
	return err
}

// given returns the warrior as it came, if its values are among those to try.
func (s *optimizer) given() []*candidate {
	if s.original != nil {
		if values, ok := s.space.valuesOf(s.original); ok {
			return []*candidate{{program: s.original.Program, values: values}}
		}
	}
	return nil
}

// run races a wave, and keeps track of the best so far.
func (s *optimizer) run(ctx context.Context, entrants []*candidate, plan []heat, random *rand.Rand) error {
	if len(entrants) == 0 {
		return nil
	}
	s.tried = append(s.tried, entrants...)
	err := s.race(ctx, entrants, plan, random)
	if best := slices.MinFunc(s.tried, byRoundsThenScore); best.Rounds() > 0 {
		s.leader = best
	}
	return err
}

// byRoundsThenScore puts first those that lasted longest, and among them the best.
func byRoundsThenScore(a, b *candidate) int {
	return cmp.Or(cmp.Compare(b.Rounds(), a.Rounds()), cmp.Compare(b.Score(), a.Score()))
}

// planProgress makes all the heats, and the measuring, one piece of work.
func (s *optimizer) planProgress(plan []heat) {
	progress := s.options.Progress
	if progress == nil {
		return
	}
	total := 2 * s.options.NominalRounds() * len(s.opponents)
	for _, heat := range plan {
		total += heat.entrants * heat.rounds * len(s.opponents)
	}
	s.options.Progress = func(arena.Progress) { progress(arena.Progress{Done: s.played, Total: total}) }
}

func (s *optimizer) assemble(values []int) (*redcode.Warrior, error) {
	return contest.AssembleDuellist(s.space.apply(s.source, values), s.opponents, s.options)
}

// assembleAll leaves out the values with which the warrior does not assemble.
func (s *optimizer) assembleAll(ctx context.Context, values [][]int) ([]*candidate, error) {
	candidates, failures := make([]*candidate, len(values)), make([]error, len(values))
	err := arena.Each(ctx, len(values), func(i int) {
		warrior, err := s.assemble(values[i])
		failures[i] = err
		if err == nil {
			candidates[i] = &candidate{program: warrior.Program, values: values[i]}
		}
	})
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c == nil })
	s.refusal = cmp.Or(s.refusal, cmp.Or(failures...))
	if err == nil {
		s.skipped += len(values) - len(candidates)
	}
	return candidates, err
}

func (s *optimizer) optimum() (*Optimum, error) {
	best, err := s.assemble(s.leader.values)
	if err != nil {
		return nil, err
	}
	optimum := &Optimum{
		Best: best, Values: s.space.apply(redcode.Source{}, s.leader.values).Values,
		Score: s.leader.Score(), Skipped: s.skipped,
		Trials: []Trial{{s.leader.values, s.leader.Record}},
	}
	slices.SortStableFunc(s.tried, byRoundsThenScore)
	for _, c := range s.tried {
		if c != s.leader && c.Rounds() > 0 {
			optimum.Trials = append(optimum.Trials, Trial{c.values, c.Record})
		}
	}
	return optimum, nil
}

// measure plays the series of the options themselves, which the search never does.
func (s *optimizer) measure(ctx context.Context, optimum *Optimum) error {
	programs := []redcode.Program{optimum.Best.Program}
	if s.original != nil {
		programs = append(programs, s.original.Program)
	}
	o, searched := s.options, s.played
	if o.Progress != nil {
		o.Progress = func(p arena.Progress) {
			s.played = searched + p.Done
			s.options.Progress(p)
		}
	}
	benchmarks, err := contest.RunBenchmarks(ctx, programs, s.opponents, o)
	if err != nil {
		return err
	}
	optimum.Fresh, optimum.Score = benchmarks[0], benchmarks[0].Score()
	if len(benchmarks) > 1 {
		optimum.Original = benchmarks[1]
	}
	return nil
}
