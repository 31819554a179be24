package evolve

import (
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// A Stage is a benchmark in which a candidate must score at least Min to play on.
type Stage struct {
	Opponents []redcode.Program
	Rounds    int // against each, or arena.All
	Min       float64
}

func (s Stage) options(o arena.Options) arena.Options {
	o.Rounds = s.Rounds
	return o
}

// cost is about how many rounds a candidate plays in the stage.
func (s Stage) cost(o arena.Options) int { return len(s.Opponents) * s.options(o).NominalRounds() }

// stagesCost is that of all the stages from one on.
func (s *optimizer) stagesCost(from int) (rounds int) {
	for _, stage := range s.Stages[from:] {
		rounds += stage.cost(s.Options)
	}
	return rounds
}

// screen plays the stages, and returns the variants that pass them all.
func (s *optimizer) screen(ctx context.Context, variants []*variant) ([]*variant, error) {
	for i, stage := range s.Stages {
		o := stage.options(s.meter.options)
		o.Series = s.stageSeries[i]
		var passed []*variant
		for len(variants) > 0 {
			n := min(s.meter.stepRounds()/stage.cost(o)+1, len(variants))
			programs := make([]redcode.Program, n)
			for j := range programs {
				programs[j] = variants[j].programs[i]
			}
			benchmarks, err := contest.RunBenchmarks(ctx, programs, stage.Opponents, 1, o)
			if err != nil {
				return nil, err
			}
			for j, v := range variants[:n] {
				v.staged = benchmarks[j].Record
				s.meter.played += v.staged.Rounds()
				if v.staged.Score() >= stage.Min {
					v.passed++
					passed = append(passed, v)
				} else {
					s.meter.planned -= s.stagesCost(i + 1)
				}
			}
			variants = variants[n:]
		}
		variants = passed
	}
	return variants, nil
}

// nonePassed says how near the best variant came.
func (s *optimizer) nonePassed() error {
	best := slices.MinFunc(s.variants, furthestFirst)
	return fmt.Errorf("none of %s passed stage %d, whose min is %v: the best scored %s there",
		text.Plural(len(s.variants), "candidate"), best.passed+1, s.Stages[best.passed].Min,
		text.Fixed(best.staged.Score(), 1))
}
