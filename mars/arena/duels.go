package arena

import (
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
	Keep     bool                // report outcomes
	Reseed   bool                // add the second warrior's index to the seed
}

// IsWholeDuel reports whether so many rounds are all that two programs play.
func (o Options) IsWholeDuel(a, b redcode.Program, rounds int) bool {
	batch, err := o.batch([]redcode.Program{a, b}, []int{0, 1})
	return err == nil && rounds == batch.To
}

// RunDuels plays the duels, and tells with each report whose it is.
func (o Options) RunDuels(ctx context.Context, d Duels, report func(first, second int, r Report)) error {
	if err := o.Validate(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	work := &Work{Config: o.Config, Programs: d.Programs, Keep: d.Keep}
	work.Batches = make([]Batch, 0, min(d.Count, duelsAtOnce))
	warriors := make([]int, 0, 2*cap(work.Batches))
	played, left := 0, d.Count
	flush := func() error {
		left -= len(work.Batches)
		err := o.Stage(played, left*o.NominalRounds()).Run(ctx, work, func(r Report) {
			pair := work.Batches[r.Batch].Warriors
			report(pair[0], pair[1], r)
		})
		played += work.Rounds()
		work.Batches, warriors = work.Batches[:0], warriors[:0]
		return err
	}
	for first, second := range d.Pairs {
		if len(work.Batches) == duelsAtOnce {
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
		work.Batches = append(work.Batches, batch)
	}
	return flush()
}
