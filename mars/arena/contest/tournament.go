package contest

import (
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Tournament is one or more round robins that have been played. Its method
// Against gives the record of each pair.
type Tournament struct {
	league
	// Standings ranks all entrants, best first. Each has the record of the last
	// stage that it reached.
	Standings []Standing
	Stages    []Stage // in the order of play
	// Unfinished marks a tournament that is returned together with an error, as when it was
	// stopped. It has the pairs that finished their match, and ranks all entrants by those.
	Unfinished bool
}

// A Stage is one round robin of a tournament.
type Stage struct {
	Name      string
	Standings []Standing // best first
}

// RoundRobin has every warrior play every other.
func RoundRobin(ctx context.Context, programs []redcode.Program, o arena.Options) (*Tournament, error) {
	if len(programs) < 2 {
		return nil, fmt.Errorf("a tournament needs at least 2 warriors, not %d", len(programs))
	}
	l, err := newLeague(programs)
	if err != nil {
		return nil, err
	}
	if _, err := l.play(ctx, o, l.everyone()); err != nil {
		return unfinished(l), err
	}
	standings := l.rank(l.everyone())
	return &Tournament{league: l, Standings: standings, Stages: []Stage{{"Round robin", standings}}}, nil
}

func unfinished(l league) *Tournament {
	standings := l.rank(l.everyone())
	return &Tournament{league: l, Standings: standings, Stages: []Stage{{"So far", standings}}, Unfinished: true}
}

// The numbers that go on in the format of 1986.
const (
	fromEachGroup = 4
	finalists     = 3
)

// Groups plays the format of the 1986 tournament. The warriors are dealt in turn
// into two groups, the best four of each meet, and the best three of those play
// the final. A pair that meets again keeps its result, as it would play the same
// rounds.
func Groups(ctx context.Context, programs []redcode.Program, o arena.Options) (*Tournament, error) {
	if len(programs) < 4 {
		return nil, fmt.Errorf("two groups need at least 4 warriors, not %d", len(programs))
	}
	l, err := newLeague(programs)
	if err != nil {
		return nil, err
	}
	var groups [2][]int
	for i := range programs {
		groups[i%2] = append(groups[i%2], i)
	}
	upA, upB := min(fromEachGroup, len(groups[0])), min(fromEachGroup, len(groups[1]))
	played, err := l.play(ctx, o.Stage(0, upA*upB*o.NominalRounds()), groups[:]...)
	if err != nil {
		return unfinished(l), err
	}
	a, b := l.rank(groups[0]), l.rank(groups[1])

	qualified := entrantsOf(slices.Concat(a[:upA], b[:upB]))
	if _, err := l.play(ctx, o.Stage(played, 0), qualified); err != nil {
		return unfinished(l), err
	}
	semifinal := l.rank(qualified)
	final := l.rank(entrantsOf(semifinal[:finalists]))

	outInGroups := slices.Concat(a[upA:], b[upB:])
	slices.SortFunc(outInGroups, byMerit)
	return &Tournament{
		league:    l,
		Standings: slices.Concat(final, semifinal[finalists:], outInGroups),
		Stages:    []Stage{{"Group A", a}, {"Group B", b}, {"Semifinal", semifinal}, {"Final", final}},
	}, nil
}
