package arena

import (
	"errors"
	"fmt"

	"github.com/corebook/corebook/mars"
)

// MaxMatches limits how often the same warriors meet in one call.
const MaxMatches = 100_000

// ValidateMatches is Validate for so many independent matches.
func (o Options) ValidateMatches(matches int) error {
	if err := o.Validate(); err != nil {
		return err
	}
	switch {
	case matches < 1 || matches > MaxMatches:
		return fmt.Errorf("matches must be from 1 to %d, not %d", MaxMatches, matches)
	case matches > 1 && o.Rounds == All:
		return errors.New("matches of all placements would be all alike: for several matches, give a number of rounds")
	case o.Rounds > MaxRounds/matches:
		return fmt.Errorf("%d matches of %d rounds are past the limit of %d rounds", matches, o.Rounds, MaxRounds)
	}
	return nil
}

// OfMatch returns the series of one of several independent matches, numbered from 0.
// The first is s itself. The others are no match of a nearby seed, so that results
// with the seeds 1, 2 and 3 are independent too.
func (s Series) OfMatch(match int) Series {
	s.Seed += mix(uint64(match))
	return s
}

// A matchPlacer gives the placements of several matches, whose rounds it numbers through.
type matchPlacer struct {
	placer *Placer
	first  Series
	rounds int // of each match
	match  int // the one whose series the placer has
}

// Place is [Placer.Place].
func (p *matchPlacer) Place(round int) mars.Placement {
	if match := round / p.rounds; match != p.match {
		p.match = match
		p.placer.follow(p.first.OfMatch(match))
	}
	return p.placer.Place(round % p.rounds)
}

// follow turns to another series of the same method.
func (p *Placer) follow(series Series) {
	p.series, p.key = series, mix(series.Seed)
	p.pmars.restart(series.Seed)
}
