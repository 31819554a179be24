package evolve

import (
	"cmp"
	"context"
	"fmt"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

const (
	// DefaultCandidates takes about a minute on two cores, under 94.
	DefaultCandidates = 2000
	// MaxCandidates keeps the programs of a search within a few hundred megabytes.
	MaxCandidates = 200_000
	// MinEffort leaves a search little but its first heats.
	MinEffort = 0.01
	// MaxEffort is a day's work.
	MaxEffort = 1000

	// measureRounds, over all opponents, give a score to about 6 points either way.
	measureRounds = 2000
)

// OptimizeOptions say how to search. Rounds is that of the real match against each opponent:
// it is ROUNDS, the length of every P-space match, and that of the winner's benchmark.
// With 0 it is [MeasuringRounds]. With [arena.All], the search goes on until no doubt is left.
type OptimizeOptions struct {
	arena.Options
	Candidates int     // the most sets of values to try; 0 is DefaultCandidates
	Effort     float64 // scales the rounds of the search; 0 is 1
	Stages     []Stage // that a candidate must pass before it meets the opponents

	// Build, if set, makes the warrior for a set of values, and there is no warrior as given.
	// Where, if set, says whether a set is to be tried. Both are called on the caller's goroutine.
	Build func(values []int) (redcode.Source, error)
	Where func(values []int) (bool, error)
}

// MeasuringRounds is how many rounds against each of so many opponents measure a winner.
func MeasuringRounds(opponents int) int { return 2 * (measureRounds/2/max(opponents, 1) + 1) }

// A Trial is a set of values that was tried.
type Trial struct {
	Values []int // one for each parameter
	Passed int   // stages
	// Score and Rounds are those of the stage that it failed, or else those against the opponents.
	Score  float64
	Rounds int
}

// An Optimum is the result of a search.
type Optimum struct {
	Best   *redcode.Warrior
	Values map[string]int
	// Score is Best's on fresh placements. If the search was stopped, Fresh is
	// nil, and Score is from the search, where luck flatters it.
	Score float64
	Fresh *contest.Benchmark
	// Verdict is nil if the search was stopped, or if there is no warrior as given that can play.
	Verdict *Verdict

	Trials     []Trial // the winner first, then by how long they lasted
	Skipped    int     // sets of values with which the warrior does not assemble
	Size       float64 // how many sets of values the parameters have, legal or not
	Exhaustive bool    // every legal set was tried
	Rivals     int     // other programs that may well be better, for all that the search can tell
	Rounds     int     // that the search played, its stages included
}

// Optimize searches for the values of some EQU constants with which a warrior
// scores best. It tries them all if there are few enough. Otherwise it draws
// some, and then varies the best of those.
func Optimize(
	ctx context.Context, warrior redcode.Source, parameters []Parameter, opponents []redcode.Program, o OptimizeOptions,
) (*Optimum, error) {
	o.Rounds = cmp.Or(o.Rounds, MeasuringRounds(len(opponents)))
	o.Candidates, o.Effort = cmp.Or(o.Candidates, DefaultCandidates), cmp.Or(o.Effort, 1)
	if err := cmp.Or(o.validate(opponents), space(parameters).validate()); err != nil {
		return nil, err
	}
	s := newOptimizer(warrior, parameters, opponents, o)
	err := s.search(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	optimum, assemblyErr := s.optimum(err == nil)
	if err != nil || assemblyErr != nil {
		return optimum, cmp.Or(err, assemblyErr)
	}
	return optimum, s.measure(ctx, optimum)
}

func (o OptimizeOptions) validate(opponents []redcode.Program) error {
	if o.Candidates < 1 || o.Candidates > MaxCandidates {
		return fmt.Errorf("candidates must be from 1 to %d, not %d", MaxCandidates, o.Candidates)
	}
	if o.Effort < MinEffort || o.Effort > MaxEffort {
		return fmt.Errorf("effort must be from %v to %v, not %v", MinEffort, MaxEffort, o.Effort)
	}
	for i, stage := range o.Stages {
		if err := contest.CheckOpponents(stage.Opponents, stage.options(o.Options)); err != nil {
			return fmt.Errorf("stage %d: %w", i+1, err)
		}
	}
	return contest.CheckOpponents(opponents, o.Options)
}

// FirstBuilt returns the warrior that o.Build makes of some set of values that a search
// could try, as a guide to the rules that the search needs.
func FirstBuilt(ctx context.Context, parameters []Parameter, o OptimizeOptions) (redcode.Source, error) {
	if err := space(parameters).validate(); err != nil {
		return redcode.Source{}, err
	}
	s := supply{build: o.Build, where: o.Where, seen: map[string]bool{}}
	variants, _, err := s.take(ctx, 1, space(parameters).shuffled(stepRandom(arena.Options{}, 0)))
	if len(variants) == 0 {
		return redcode.Source{}, cmp.Or(err, s.nothingLegal())
	}
	return variants[0].source, nil
}
