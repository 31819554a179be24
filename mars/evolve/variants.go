package evolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// A variant is the warrior with one set of values.
type variant struct {
	values   []int
	source   redcode.Source
	programs []redcode.Program // for each stage, and last for the race: they may differ in ROUNDS

	passed int          // stages
	staged arena.Record // in the last stage that it played
	racer  *racer       // nil unless it has passed them all
}

// A Refusal is an error of [OptimizeOptions.Build] that skips a set of values, and does not end the search.
type Refusal struct{ Reason error }

func (r Refusal) Error() string { return r.Reason.Error() }
func (r Refusal) Unwrap() error { return r.Reason }

// A search that finds few legal sets of values stops looking after some seconds' worth of
// illegal ones, and more for each legal one that it has found.
const (
	exclusionsAllowed  = 2_000_000
	failuresAllowed    = 20_000
	illegalPerLegalSet = 200
)

// A supply makes variants from sets of values, each at most once.
type supply struct {
	build  func(values []int) (redcode.Source, error)
	where  func(values []int) (bool, error) // may be nil
	stages []Stage                          // the last is the race
	o      arena.Options

	seen            map[string]bool // all that where has let through
	legal           int
	excluded, fails int
	firstFailure    error
	firstFailed     *variant // of those that were built
}

// take returns up to n new variants, with values from next. Drained reports that next gave nil.
func (s *supply) take(ctx context.Context, n int, next func() []int) (taken []*variant, drained bool, err error) {
	const atOnce = 512
	for len(taken) < n && !drained && !s.tooManyIllegal() {
		var built []*variant
		for len(built) < min(n-len(taken), atOnce) && !s.tooManyIllegal() {
			values := next()
			drained = values == nil
			if drained {
				break
			}
			v, err := s.admit(values)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, false, err
			}
			if v != nil {
				built = append(built, v)
			}
		}
		legal, err := s.assembleAll(ctx, built)
		if err != nil {
			return nil, false, err
		}
		taken = append(taken, legal...)
	}
	return taken, drained, nil
}

// putBack lets variants be taken again, and returns what gives their values to take.
func (s *supply) putBack(variants []*variant) (next func() []int) {
	for _, v := range variants {
		delete(s.seen, fmt.Sprint(v.values))
	}
	return func() []int {
		if len(variants) == 0 {
			return nil
		}
		values := variants[0].values
		variants = variants[1:]
		return values
	}
}

func (s *supply) tooManyIllegal() bool {
	earned := illegalPerLegalSet * s.legal
	return s.excluded > exclusionsAllowed+earned || s.fails > failuresAllowed+earned
}

// admit returns a variant that is yet to be assembled, or nil for values that are not to be tried.
func (s *supply) admit(values []int) (*variant, error) {
	if s.where != nil {
		allowed, err := s.where(values)
		if err != nil || !allowed {
			s.excluded++
			return nil, err
		}
	}
	key := fmt.Sprint(values)
	if s.seen[key] {
		return nil, nil
	}
	s.seen[key] = true
	source, err := s.build(values)
	if refusal, ok := errors.AsType[Refusal](err); ok {
		s.fail(refusal.Reason)
		return nil, nil
	}
	return &variant{values: values, source: source}, err
}

func (s *supply) fail(reason error) {
	s.fails++
	s.firstFailure = cmp.Or(s.firstFailure, reason)
}

// assembleAll leaves out the variants that do not assemble.
func (s *supply) assembleAll(ctx context.Context, variants []*variant) (legal []*variant, err error) {
	failures := make([]error, len(variants))
	if err := arena.Each(ctx, len(variants), func(i int) { failures[i] = s.assemble(variants[i]) }); err != nil {
		return nil, err
	}
	for i, failure := range failures {
		if failure != nil {
			s.fail(failure)
			s.firstFailed = cmp.Or(s.firstFailed, variants[i])
		} else {
			legal = append(legal, variants[i])
		}
	}
	s.legal += len(legal)
	return legal, nil
}

// assemble gives a variant its programs. It does without the advice that the rules'
// own Assemble adds to an error, which costs several assemblies more.
func (s *supply) assemble(v *variant) error {
	for i, stage := range s.stages {
		warrior, err := redcode.Assemble(v.source, s.o.Config.Environment(2, stage.options(s.o).NominalRounds()))
		if err != nil {
			return err
		}
		if err := contest.CheckFit(warrior.Program, stage.Opponents, s.o); err != nil {
			return err
		}
		program := warrior.Program
		if i > 0 && slices.Equal(program.Code, v.programs[i-1].Code) {
			program.Code = v.programs[i-1].Code // One copy will do.
		}
		v.programs = append(v.programs, program)
	}
	return nil
}

// nothingLegal says why there is no variant at all.
func (s *supply) nothingLegal() error {
	if s.firstFailure == nil {
		return fmt.Errorf("where refused all of %s of values", text.Plural(s.excluded, "set"))
	}
	reason := s.firstFailure
	if s.firstFailed != nil { // The rules' own Assemble may know what would help.
		_, err := s.o.Config.Assemble(s.firstFailed.source, 2, s.o.NominalRounds())
		reason = cmp.Or(err, reason)
	}
	return fmt.Errorf("%w\nNo set of values assembles, of %s tried", reason, text.Count(s.fails))
}
