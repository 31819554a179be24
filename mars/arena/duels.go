package arena

import (
	"cmp"
	"context"
	"iter"

	"github.com/corebook/corebook/redcode"
)

// duelsAtOnce bounds the memory of many duels and the time spent laying them out.
const duelsAtOnce = 1 << 15

// Duels are many matches of two, each as [Play] would play it.
type Duels struct {
	Programs []redcode.Program
	Pairs    iter.Seq2[int, int] // indexes into Programs
	Count    int                 // of Pairs
	Matches  int                 // that each pair plays, as in [PlayMatches]; 0 is 1
	Keep     bool                // report outcomes
	Reseed   bool                // add the second warrior's index to the seed
}

// A Duel is one of the matches of some Duels.
type Duel struct {
	First, Second int // the pair
	Match         int // which of the pair's matches it is, from 0
}

// RunDuels plays the duels, and tells with each report whose it is.
func (o Options) RunDuels(ctx context.Context, d Duels, report func(Duel, Report)) error {
	matches := cmp.Or(d.Matches, 1)
	if err := cmp.Or(o.ValidateMatches(matches), ctx.Err()); err != nil {
		return err
	}
	work := &Work{Config: o.Config, Programs: d.Programs, Keep: d.Keep}
	played, left := 0, d.Count*matches // in rounds, and in matches
	work.Batches = make([]Batch, 0, min(left, duelsAtOnce))
	warriors := make([]int, 0, 2*min(d.Count, duelsAtOnce))
	flush := func() error {
		left -= len(work.Batches)
		err := o.Stage(played, left*o.NominalRounds()).Run(ctx, work, func(r Report) {
			pair := work.Batches[r.Batch].Warriors
			report(Duel{First: pair[0], Second: pair[1], Match: r.Batch % matches}, r)
		})
		played += work.Rounds()
		work.Batches, warriors = work.Batches[:0], warriors[:0]
		return err
	}
	for first, second := range d.Pairs {
		if len(work.Batches) >= duelsAtOnce {
			if err := flush(); err != nil {
				return err
			}
		}
		warriors = append(warriors, first, second)
		batch, err := o.batch(d.Programs, warriors[len(warriors)-2:])
		if err != nil {
			return err
		}
		if d.Reseed {
			batch.Series.Seed += uint64(second)
		}
		for match := range matches {
			work.Batches = append(work.Batches, batch.ofMatch(match))
		}
	}
	return flush()
}
