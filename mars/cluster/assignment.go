package cluster

import (
	"errors"
	"time"

	"github.com/corebook/corebook/mars/arena"
)

// An assignment is a job as its client sees it.
type assignment struct {
	work    arena.Work
	parts   []part    // one for each batch of work
	missing int       // rounds
	heard   time.Time // when a worker last reported on it
}

// A part ties a job's batch to the one it was cut from.
type part struct {
	origin int // an index into the client's batches
	next   int // the first round not yet received
}

func (a *assignment) add(origin int, batch arena.Batch) {
	a.work.Batches = append(a.work.Batches, batch)
	a.parts = append(a.parts, part{origin: origin, next: batch.From})
	a.missing += batch.To - batch.From
}

var errBadReply = errors.New("a worker sent results that do not belong to its job")

// accept returns the rounds of a piece that are new, which may be none.
func (a *assignment) accept(p piece) (arena.Report, error) {
	if p.Batch < 0 || p.Batch >= len(a.parts) {
		return arena.Report{}, errBadReply
	}
	batch, part := a.work.Batches[p.Batch], &a.parts[p.Batch]
	warriors := len(batch.Warriors)
	report := arena.Report{Batch: part.origin, From: part.next, Outcomes: arena.NewOutcomes(a.work.Config, warriors)}
	if !a.work.Keep {
		if len(p.Survivals) != warriors*warriors {
			return arena.Report{}, errBadReply
		}
		report.Tally = arena.Tally{Warriors: warriors, Rounds: batch.To - part.next, Survivals: p.Survivals}
	} else {
		size := report.Outcomes.Size()
		end := p.From + len(p.Outcomes)/size
		if p.From < batch.From || p.From > part.next || end > batch.To {
			return arena.Report{}, errBadReply
		}
		report.Outcomes.Bytes = p.Outcomes[(min(part.next, end)-p.From)*size:]
		report.Tally = arena.NewTally(warriors)
		for i := range report.Outcomes.Len() {
			result := report.Outcomes.At(i)
			if result.Survivors>>warriors != 0 {
				return arena.Report{}, errBadReply
			}
			report.Tally.Add(result)
		}
	}
	part.next += report.Tally.Rounds
	a.missing -= report.Tally.Rounds
	return report, nil
}
