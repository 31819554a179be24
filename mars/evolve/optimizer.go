package evolve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// An optimizer is a search under way.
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

func newOptimizer(warrior redcode.Source, parameters space, opponents []redcode.Program, o OptimizeOptions) *optimizer {
	s := &optimizer{OptimizeOptions: o, space: parameters, random: stepRandom(o.Options, 0), meter: newMeter(o.Options)}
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
