package evolve

import (
	"cmp"
	"slices"
)

// trial is how a variant has done so far.
func (v *variant) trial() Trial {
	if v.racer != nil && v.racer.depth > 0 {
		return Trial{Values: v.values, Passed: v.passed, Score: v.racer.score, Rounds: v.racer.rounds}
	}
	return Trial{Values: v.values, Passed: v.passed, Score: v.staged.Score(), Rounds: v.staged.Rounds()}
}

// depth is the rounds that a variant has been given against each opponent of the race.
func (v *variant) depth() int {
	if v.racer == nil {
		return 0
	}
	return v.racer.depth
}

// furthestFirst orders variants by how long they lasted, and then by score.
func furthestFirst(a, b *variant) int {
	order := cmp.Or(cmp.Compare(b.passed, a.passed), cmp.Compare(min(b.depth(), 1), min(a.depth(), 1)))
	ofA, ofB := a.trial(), b.trial()
	if a.depth() > 0 {
		order = cmp.Or(order, cmp.Compare(ofB.Rounds, ofA.Rounds))
	}
	return cmp.Or(order, cmp.Compare(ofB.Score, ofA.Score))
}

// ranked returns the variants that have played: the leader, and then those that lasted longest.
func (s *optimizer) ranked() []*variant {
	ranked := slices.DeleteFunc(slices.Clone(s.variants), func(v *variant) bool { return v.trial().Rounds == 0 })
	slices.SortStableFunc(ranked, furthestFirst)
	if leader := s.race.leader(); leader != nil {
		i := slices.IndexFunc(ranked, func(v *variant) bool { return v.racer == leader })
		first := ranked[i]
		copy(ranked[1:], ranked[:i])
		ranked[0] = first
	}
	return ranked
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
