package evolve

import (
	"context"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// A Verdict compares the winner of a search, as A, with the warrior as given.
type Verdict struct {
	*contest.Comparison
	Given           *redcode.Warrior
	Rounds, Matches int // that each played against each opponent
}

// measure plays the series of the options themselves, which the search never does.
func (s *optimizer) measure(ctx context.Context, optimum *Optimum) error {
	best, opponents := optimum.Best.Program, s.race.opponents
	s.meter.planned = s.meter.played + s.NominalRounds()*len(opponents)
	var verdict *Verdict
	o := s.meter.options
	if s.original != nil {
		verdict = &Verdict{Given: s.original}
		verdict.Rounds, verdict.Matches = s.verdictLength(best)
		o.Rounds = verdict.Rounds
		s.meter.planned += 2 * verdict.Matches * o.NominalRounds() * len(opponents)
	}
	fresh, err := contest.RunBenchmark(ctx, best, opponents, s.meter.options)
	if err != nil {
		return err
	}
	s.meter.played += fresh.Rounds()
	if verdict != nil {
		verdict.Comparison, err = contest.Compare(ctx, best, s.original.Program, opponents, verdict.Matches, o)
		if err != nil {
			return err
		}
	}
	optimum.Fresh, optimum.Score, optimum.Verdict = fresh, fresh.Score(), verdict
	return nil
}

// verdictRounds is how many the two warriors may each play for the verdict. Tuning often gains
// only 2 or 3 points, which takes far more rounds to see than one match has.
func (s *optimizer) verdictRounds(searched int, load workload) int {
	const most = 20_000
	return min(int(s.Effort*most), searched/4, load.bruteForce/100)
}

// verdictLength returns the rounds and the number of the verdict's matches.
func (s *optimizer) verdictLength(best redcode.Program) (rounds, matches int) {
	const leastPSpaceMatches = 10
	if arena.Fingerprint(best) == arena.Fingerprint(s.original.Program) {
		return s.Rounds, 1
	}
	opponents, all := s.race.opponents, arena.Options{Config: s.Config, Rounds: arena.All}
	rounds = s.NominalRounds()
	each := max(s.verdictRounds(s.meter.played, s.race.workload)/len(opponents), rounds)
	matches = each / rounds
	switch {
	case mars.UsesPSpace(append([]redcode.Program{best, s.original.Program}, opponents...)):
		matches = max(matches, leastPSpaceMatches)
	case all.NominalRounds() <= each:
		return arena.All, 1
	}
	return rounds, min(matches, arena.MaxMatches, arena.MaxRounds/rounds)
}
