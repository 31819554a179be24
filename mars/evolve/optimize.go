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

type optimizer struct {
	OptimizeOptions
	space  space
	random *rand.Rand
	meter  *meter
	supply supply
	race   *race

	original    *redcode.Warrior // as given; nil if there is none that can play
	stageSeries []arena.Series
	variants    []*variant
	exhaustive  bool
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

func newOptimizer(warrior redcode.Source, parameters space, opponents []redcode.Program, o OptimizeOptions) *optimizer {
	s := &optimizer{OptimizeOptions: o, space: parameters, random: source(o.Options, 0), meter: newMeter(o.Options)}
	s.race = newRace(s.meter, opponents, o.Effort, s.random)
	s.supply = supply{
		build: o.Build, where: o.Where, o: o.Options, seen: map[string]bool{},
		stages: append(slices.Clip(o.Stages), Stage{Opponents: opponents, Rounds: o.Rounds}),
	}
	if o.Build == nil {
		s.supply.build = func(values []int) (redcode.Source, error) {
			return warrior.With(parameters.named(values)), nil
		}
		s.original, _ = contest.AssembleDuellist(warrior, opponents, o.Options) // Other values may still play.
	}
	for range o.Stages {
		s.stageSeries = append(s.stageSeries, arena.Random(s.random.Uint64()))
	}
	return s
}

// FirstBuilt returns the warrior that o.Build makes of some set of values that a search
// could try, as a guide to the rules that the search needs.
func FirstBuilt(ctx context.Context, parameters []Parameter, o OptimizeOptions) (redcode.Source, error) {
	if err := space(parameters).validate(); err != nil {
		return redcode.Source{}, err
	}
	s := supply{build: o.Build, where: o.Where, seen: map[string]bool{}}
	variants, _, err := s.take(ctx, 1, space(parameters).shuffled(source(arena.Options{}, 0)))
	if len(variants) == 0 {
		return redcode.Source{}, cmp.Or(err, s.nothingLegal())
	}
	return variants[0].source, nil
}

// search tries all legal sets of values in one wave or, if there are too many, some in several.
func (s *optimizer) search(ctx context.Context) error {
	const (
		laterWaves   = 8
		laterShare   = 0.6 // of the candidates
		betweenWaves = 0.6 // the share of the budget so far that is spent before the last wave
	)
	// One more than may be tried tells whether there are more.
	drawn, drained, err := s.supply.take(ctx, s.Candidates+1, s.givenThenShuffled())
	if err != nil {
		return err
	}
	if len(drawn) == 0 {
		return s.supply.nothingLegal()
	}
	s.exhaustive = drained
	waveSize := 0
	if len(drawn) > s.Candidates {
		s.supply.putBack(drawn[s.Candidates:])
		drawn, waveSize = drawn[:s.Candidates], int(laterShare*float64(s.Candidates))/laterWaves
	}
	first := len(drawn) - laterWaves*waveSize
	s.plan(drawn)
	if err := s.enter(ctx, drawn[:first]); err != nil {
		return err
	}
	spare := s.supply.putBack(drawn[first:])
	for toCome := drawn[first:]; len(toCome) > 0; toCome = toCome[waveSize:] {
		s.plan(toCome)
		if err := s.race.run(ctx, betweenWaves); err != nil {
			return err
		}
		wave, err := s.nextWave(ctx, waveSize, spare)
		if err != nil {
			return err
		}
		if err := s.enter(ctx, wave); err != nil {
			return err
		}
	}
	if len(s.race.racers) == 0 {
		return s.nonePassed()
	}
	s.plan(nil)
	return s.race.run(ctx, 1)
}

func (s *optimizer) givenValues() []int {
	if s.original == nil {
		return nil
	}
	return s.space.valuesOf(s.original)
}

// givenThenShuffled puts the warrior's own values first, if they are among those to try.
func (s *optimizer) givenThenShuffled() func() []int {
	given, next := s.givenValues(), s.space.shuffled(s.random)
	if given == nil {
		return next
	}
	first := true
	return func() []int {
		if first {
			first = false
			return given
		}
		values := next()
		if slices.Equal(values, given) {
			return next()
		}
		return values
	}
}

// plan tells the meter how many rounds the search may take, if those that are to come pass every stage.
func (s *optimizer) plan(toCome []*variant) {
	load := s.race.workload
	if len(toCome) > 0 {
		typical := newRacer(toCome[0].programs[len(s.Stages)], s.race.opponents, s.Config)
		load = load.plus(len(toCome), typical, s.race.matchRounds)
	}
	budget := s.race.budget(load)
	measuring := s.NominalRounds() * len(s.race.opponents)
	if s.original != nil {
		measuring += 2 * max(measuring, s.verdictRounds(budget, load))
	}
	s.meter.planned = s.meter.played + len(toCome)*s.stagesCost(0) + max(budget-s.race.spent, 0) + measuring
}

// nextWave returns n variants: mostly variations on the best so far, and the rest with values from spare.
func (s *optimizer) nextWave(ctx context.Context, n int, spare func() []int) ([]*variant, error) {
	const mostParents, triesEach = 12, 20
	ranked := s.ranked()
	var parents [][]int
	for _, v := range ranked[:min(len(ranked), mostParents)] {
		parents = append(parents, v.values)
	}
	tries := triesEach * n
	varied, _, err := s.supply.take(ctx, n-n/4, func() []int {
		tries--
		if tries < 0 {
			return nil
		}
		return s.space.vary(parents, s.random)
	})
	if err != nil {
		return nil, err
	}
	random, _, err := s.supply.take(ctx, n-len(varied), spare)
	return append(varied, random...), err
}

// enter takes new variants through the stages, and into the race.
func (s *optimizer) enter(ctx context.Context, variants []*variant) error {
	s.variants = append(s.variants, variants...)
	passed, err := s.screen(ctx, variants)
	given := s.givenValues()
	for _, v := range passed {
		v.racer = s.race.enter(v.programs[len(s.Stages)])
		if slices.Equal(v.values, given) {
			s.race.given = v.racer
		}
	}
	return err
}

// optimum returns the result so far, or nil if nobody has played.
func (s *optimizer) optimum(finished bool) (*Optimum, error) {
	s.race.assess()
	ranked := s.ranked()
	if len(ranked) == 0 {
		return nil, nil
	}
	winner := ranked[0]
	best, err := s.Config.Assemble(winner.source, 2, s.NominalRounds())
	if err != nil {
		return nil, err
	}
	optimum := &Optimum{
		Best: best, Values: s.space.named(winner.values), Score: winner.trial().Score,
		Skipped: s.supply.fails, Size: s.space.size(), Exhaustive: s.exhaustive && finished, Rounds: s.meter.played,
	}
	for _, v := range ranked {
		optimum.Trials = append(optimum.Trials, v.trial())
	}
	if finished {
		optimum.Rivals = s.race.closeRivals()
	}
	return optimum, nil
}
