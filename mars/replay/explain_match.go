package replay

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Cause is one way in which a warrior died in a match, at one line of its source.
type Cause struct {
	Warrior int
	Reason  Reason
	Line    int // as in a Fate

	Rounds        int
	SelfInflicted int  // those of the Rounds in which no enemy is to blame
	Example       int  // the first of the Rounds
	Fate          Fate // in that one
}

// A MatchExplanation says how the warriors of a match tend to die.
type MatchExplanation struct {
	*Setup // with no placement
	Rounds int
	Causes []Cause // by warrior, and then the commonest first
}

// Deaths counts the rounds in which a warrior died.
func (e *MatchExplanation) Deaths(warrior int) int {
	deaths := 0
	for _, cause := range e.Causes {
		if cause.Warrior == warrior {
			deaths += cause.Rounds
		}
	}
	return deaths
}

// ExplainMatch explains every death of a match between these warriors, on all cores. Progress may be nil.
func ExplainMatch(
	ctx context.Context, match *arena.Match, warriors []*redcode.Warrior, progress func(arena.Progress),
) (*MatchExplanation, error) {
	tally := causeTally{causes: map[causeKey]Cause{}}
	hasDeath := func(result mars.Result) bool { return result.Alive() < len(warriors) }
	err := match.Revisit(ctx, hasDeath, progress, func(ctx context.Context, rounds iter.Seq[arena.Round]) error {
		for round := range rounds {
			setup := &Setup{Rules: match.Config, Warriors: warriors, Placement: round.Placement, PSpace: round.PSpace}
			fates, err := explainDeaths(ctx, setup)
			if err != nil {
				return err
			}
			for _, fate := range fates {
				tally.add(fate, round)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	causes := slices.SortedFunc(maps.Values(tally.causes), func(a, b Cause) int {
		return cmp.Or(a.Warrior-b.Warrior, b.Rounds-a.Rounds, a.Line-b.Line, cmp.Compare(a.Reason, b.Reason))
	})
	return &MatchExplanation{&Setup{Rules: match.Config, Warriors: warriors}, match.Rounds, causes}, nil
}

type causeKey struct {
	warrior, line int
	reason        Reason
}

// A causeTally gathers causes from several goroutines, with the same result in any order.
type causeTally struct {
	mutex  sync.Mutex
	causes map[causeKey]Cause
}

func (t *causeTally) add(fate Fate, round arena.Round) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	key := causeKey{fate.Warrior, fate.Line, fate.Reason}
	cause, known := t.causes[key]
	cause.Warrior, cause.Reason, cause.Line = fate.Warrior, fate.Reason, fate.Line
	if !known || round.Number < cause.Example {
		cause.Example, cause.Fate = round.Number, fate
	}
	cause.Rounds += round.Times
	if fate.Killer == Nobody {
		cause.SelfInflicted += round.Times
	}
	t.causes[key] = cause
}
