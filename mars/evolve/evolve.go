package evolve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// Limits on an evolution. A night's work fits well within them.
const (
	MaxPopulation  = 20_000
	MaxGenerations = 10_000_000
)

// Options say how to evolve. Rounds is how many a member plays against each
// opponent. Rounds, Generations and Population may be 0, for a default that suits
// the rules: on two cores, some seconds under nano and half a minute under 94.
type Options struct {
	arena.Options // its Progress counts generations
	Generations   int
	Population    int
	Start         []redcode.Program // warriors to breed from, in place of random ones
	From          *Evolution        // an earlier result to go on from

	// Checkpoint, if set, is an open file from which the same evolution goes on after
	// a stop. Runner should not be the file's own, or the file keeps every round.
	Checkpoint *checkpoint.File
}

// An Evolution is the result of [Evolve].
type Evolution struct {
	Best *redcode.Warrior
	// Score is Best's against the opponents, on fresh placements or on all. If the
	// evolution was stopped, Fresh is nil, and Score is the one it was chosen by.
	Score float64
	Fresh *contest.Benchmark

	History    []Generation      // those of Options.From come first
	Population []redcode.Program // best first
	Options    Options           // with the defaults filled in
}

// A Generation sums up the population after one round of breeding.
type Generation struct {
	Best, Mean float64 // scores
	Species    int     // different sequences of opcodes
}

// Evolve breeds warriors that score well against the opponents.
//
// In each generation, parents drawn mostly from the best have children by
// crossover and mutation. A child plays more and more rounds for as long as it
// may yet prove good enough to replace a member.
func Evolve(ctx context.Context, opponents []redcode.Program, o Options) (*Evolution, error) {
	o = o.withDefaults(len(opponents))
	if err := cmp.Or(contest.CheckOpponents(opponents, o.Options), o.validate()); err != nil {
		return nil, err
	}
	result := &Evolution{Options: o}
	result.Options.From, result.Options.Start, result.Options.Progress, result.Options.Checkpoint = nil, nil, nil, nil
	founders := o.Start
	if o.From != nil {
		result.History = slices.Clone(o.From.History)
		founders = slices.Concat(o.From.Population, founders)
	}

	e := newEvolver(opponents, o)
	history, err := e.run(ctx, founders, len(result.History), o)
	result.History = append(result.History, history...)
	if len(e.population.members) == 0 {
		return nil, err
	}
	best := e.population.members[0]
	result.Score, result.Population = best.Score(), programsOf(e.population.members)
	program := best.Program
	if err == nil {
		var champion redcode.Program
		champion, result.Fresh, err = e.champion(ctx)
		if err == nil {
			program, result.Score = champion, result.Fresh.Score()
		}
	}
	warrior, unwritable := write(program, evolvedName, o.Config, o.NominalRounds())
	if unwritable != nil {
		return nil, fmt.Errorf("the best warrior is lost: %w", unwritable)
	}
	result.Best = warrior
	return result, err
}

// Warriors returns the population as warriors, which carry the rules that Best does.
func (e *Evolution) Warriors(ctx context.Context) ([]*redcode.Warrior, error) {
	warriors := make([]*redcode.Warrior, len(e.Population))
	for i, program := range e.Population {
		warrior, unwritable := write(program, evolvedName, e.Options.Config, e.Options.NominalRounds())
		if err := cmp.Or(ctx.Err(), unwritable); err != nil {
			return nil, err
		}
		warrior.Source.Rules = e.Best.Source.Rules
		warriors[i] = warrior
	}
	return warriors, nil
}

// withDefaults sets an amount of work that shrinks as rounds get longer and
// opponents more.
func (o Options) withDefaults(opponents int) Options {
	const (
		population    = 40
		fewPlacements = 200    // a duel with no more is played in full, and so without noise
		sampleRounds  = 120    // otherwise, over all opponents
		effort        = 1.2e10 // generations, times the cycles that evaluating the population could take
	)
	if o.From != nil {
		o.Population = cmp.Or(o.Population, o.From.Options.Population)
	}
	opponents = max(opponents, 1)
	if o.Rounds == 0 {
		o.Rounds = arena.All
		if o.NominalRounds() > fewPlacements {
			o.Rounds = 2 * max(2, sampleRounds/2/opponents)
		}
	}
	evaluation := population * float64(max(o.NominalRounds(), 1)) * float64(opponents) * float64(max(o.Config.Cycles, 1))
	o.Population = cmp.Or(o.Population, population)
	o.Generations = cmp.Or(o.Generations, min(max(int(effort/evaluation), 10), 150))
	return o
}

func (o Options) validate() error {
	switch {
	case o.Generations < 1 || o.Generations > MaxGenerations:
		return fmt.Errorf("generations must be from 1 to %d, not %d", MaxGenerations, o.Generations)
	case o.Population < 2 || o.Population > MaxPopulation:
		return fmt.Errorf("the population must be from 2 to %d, not %d", MaxPopulation, o.Population)
	case o.From != nil && !sameLanguage(o.From.Options.Config, o.Config):
		return fmt.Errorf("an evolution under rules %s cannot go on under rules %s", o.From.Options.Config, o.Config)
	}
	for i, program := range o.Start {
		_, err := write(program, evolvedName, o.Config, o.NominalRounds())
		if err != nil || program.Start >= len(program.Code) {
			return fmt.Errorf("cannot start from warrior %d: the dialect of rules %s cannot say what it does", i, o.Config)
		}
	}
	return nil
}

// sameLanguage reports whether programs made for old are good under now.
func sameLanguage(old, now mars.Config) bool {
	return old.CoreSize == now.CoreSize && old.Dialect == now.Dialect && old.Length <= now.Length
}
