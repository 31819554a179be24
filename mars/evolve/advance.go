package evolve

import (
	"context"
	"slices"

	"github.com/corebook/corebook/mars/arena"
)

// An advance is the rounds that take a racer to a greater depth.
type advance struct {
	racer   *racer
	depth   int
	batches [][]arena.Batch // for each opponent
	rounds  int
}

// deepen plans half as many rounds again for a racer. It has none if nothing is left to play.
func (r *race) deepen(c *racer) advance {
	if c.depth == fullDepth {
		return advance{}
	}
	depth := c.depth
	for {
		depth = depth + depth/2 + 1
		next := r.advanceTo(c, depth)
		if next.rounds > 0 || depth > mostMatches*r.matchRounds {
			return next
		}
	}
}

func (r *race) advanceTo(c *racer, depth int) advance {
	next := advance{racer: c, depth: depth}
	for j, p := range c.pairings {
		batches := r.batches(p, j, depth)
		next.batches = append(next.batches, batches)
		for _, batch := range batches {
			next.rounds += batch.To - batch.From
		}
	}
	return next
}

// batches lays out what a pairing lacks of so many rounds. Their warriors are left to be filled in.
func (r *race) batches(p pairing, opponent, depth int) (batches []arena.Batch) {
	seed := r.seeds[opponent]
	all := []arena.Batch{{Series: arena.Series{Method: arena.Exhaustive}, To: p.placements}}
	switch {
	case p.exact:
		return nil
	case p.pspace && r.proving:
		return all
	case p.pspace:
		for match := p.matches; match*r.matchRounds < depth && match < mostMatches; match++ {
			batches = append(batches, arena.Batch{Series: arena.Random(seed).OfMatch(match), To: r.matchRounds})
		}
		return batches
	case p.distinct:
		if depth > p.placements-p.placements/8 {
			depth = p.placements // So few would be left that they are not worth a step of their own.
		}
		return []arena.Batch{{Series: arena.PMARSSeeded(seed, true), From: p.Rounds(), To: depth}}
	case depth >= p.placements/2:
		return all
	}
	return []arena.Batch{{Series: arena.Random(seed), From: p.Rounds(), To: depth}}
}

// play plays a step. If it fails, nothing of it counts.
func (r *race) play(ctx context.Context, step []advance) error {
	work := &arena.Work{Config: r.options.Config, Programs: slices.Clone(r.opponents)}
	for _, next := range step {
		for j, batches := range next.batches {
			for _, batch := range batches {
				batch.Warriors = []int{len(work.Programs), j}
				work.Batches = append(work.Batches, batch)
			}
		}
		work.Programs = append(work.Programs, next.racer.program)
	}
	work.Keep = !r.proving
	records, points := make([]arena.Record, len(work.Batches)), make([][]byte, len(work.Batches))
	err := r.options.Run(ctx, work, func(report arena.Report) {
		i, batch := report.Batch, work.Batches[report.Batch]
		records[i] = records[i].Plus(report.Tally.Record(0))
		if !work.Keep {
			return
		}
		if points[i] == nil {
			points[i] = make([]byte, batch.To-batch.From)
		}
		for round := range report.Tally.Rounds {
			points[i][report.From-batch.From+round] = byte(arena.DuelPoints(report.Outcomes.At(round)))
		}
	})
	if err != nil {
		return err
	}
	for i, batch := range work.Batches {
		c := step[batch.Warriors[0]-len(r.opponents)].racer
		c.pairings[batch.Warriors[1]].add(batch.Series.Method, records[i], points[i])
	}
	for _, next := range step {
		next.racer.reach(next.depth)
	}
	r.spent += work.Rounds()
	r.played += work.Rounds()
	return nil
}
