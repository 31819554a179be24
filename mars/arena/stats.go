package arena

import (
	"context"
	"iter"
	"sync"

	"github.com/corebook/corebook/mars"
)

// MeanStats are one warrior's mars.Stats, as means over the rounds of a match.
type MeanStats struct {
	Executed, Spawned, PeakProcesses, Written, Touched float64
}

// Stats plays the match again on this machine's cores, and counts what each warrior does.
func (m *Match) Stats(ctx context.Context, progress func(Progress)) ([]MeanStats, error) {
	var mutex sync.Mutex
	sums := make([]mars.Stats, m.Warriors) // Whole numbers add up the same in any order.
	all := func(mars.Result) bool { return true }
	err := m.Revisit(ctx, all, progress, func(ctx context.Context, rounds iter.Seq[Round]) error {
		engine, err := mars.NewEngine(m.Config, m.Programs)
		if err != nil {
			return err
		}
		defer engine.Close()
		for round := range rounds {
			_, stats, err := engine.Count(ctx, round.Placement, round.PSpace)
			if err != nil {
				return err
			}
			mutex.Lock()
			for i, s := range stats {
				sums[i].Executed += round.Times * s.Executed
				sums[i].Spawned += round.Times * s.Spawned
				sums[i].PeakProcesses += round.Times * s.PeakProcesses
				sums[i].Written += round.Times * s.Written
				sums[i].Touched += round.Times * s.Touched
			}
			mutex.Unlock()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	mean := func(sum int) float64 { return float64(sum) / float64(m.Rounds) }
	means := make([]MeanStats, len(sums))
	for i, s := range sums {
		means[i] = MeanStats{mean(s.Executed), mean(s.Spawned), mean(s.PeakProcesses), mean(s.Written), mean(s.Touched)}
	}
	return means, nil
}
