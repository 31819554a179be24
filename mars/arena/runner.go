package arena

import (
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// MaxRounds limits one match. The outcomes of that many duels take 400 MB.
const MaxRounds = 100_000_000

// A Runner plays rounds.
type Runner interface {
	// Run plays every round of the work and reports each exactly once, in any
	// order and grouping. Calls of report come from any goroutine, but one at a
	// time and never after Run returns. If ctx ends, Run soon returns its error.
	Run(ctx context.Context, work *Work, report func(Report)) error
}

// Work is rounds to be played, as plain data.
type Work struct {
	Config   mars.Config
	Programs []redcode.Program
	Batches  []Batch
	Keep     bool // report each round's outcome, and not only tallies
}

// A Batch is the rounds From to To-1 of one match. If its warriors use P-space
// it must start at round 0, and is played in order by one engine.
type Batch struct {
	Warriors []int // indexes into Work.Programs
	Series   Series
	From, To int
}

// ofMatch returns the same rounds of one of several independent matches.
func (b Batch) ofMatch(match int) Batch {
	b.Series = b.Series.OfMatch(match)
	return b
}

// A Report tells how some consecutive rounds of a batch ended. Its slices are
// valid only during the call that receives it.
type Report struct {
	Batch    int // an index into Work.Batches
	From     int // the first of Tally.Rounds rounds
	Tally    Tally
	Outcomes Outcomes // empty unless Work.Keep
}

// Rounds counts the rounds of all the batches.
func (w *Work) Rounds() int {
	rounds := 0
	for _, batch := range w.Batches {
		rounds += batch.To - batch.From
	}
	return rounds
}

// AppendPrograms appends the programs that play in a batch.
func (w *Work) AppendPrograms(to []redcode.Program, batch Batch) []redcode.Program {
	to = slices.Grow(to, len(batch.Warriors))
	for _, warrior := range batch.Warriors {
		to = append(to, w.Programs[warrior])
	}
	return to
}

// Validate reports the first thing that keeps the rounds from being laid out.
// The programs themselves are checked by the engine that plays them.
func (w *Work) Validate() error {
	if err := w.Config.Validate(); err != nil {
		return err
	}
	var (
		placer   Placer
		programs []redcode.Program
	)
	for _, batch := range w.Batches {
		for _, warrior := range batch.Warriors {
			if warrior < 0 || warrior >= len(w.Programs) {
				return fmt.Errorf("a batch names warrior %d of %d", warrior, len(w.Programs))
			}
		}
		programs = w.AppendPrograms(programs[:0], batch)
		if err := placer.reset(w.Config, programs, batch.Series); err != nil {
			return err
		}
		most := MaxRounds
		if batch.Series.Method == Exhaustive {
			most = placer.duelRounds()
		}
		if batch.From < 0 || batch.From >= batch.To || batch.To > most {
			return fmt.Errorf("rounds %d up to %d are not a part of a series of %d", batch.From, batch.To, most)
		}
		if batch.From > 0 && mars.UsesPSpace(programs) {
			return fmt.Errorf("a match with P-space cannot start at round %d", batch.From)
		}
	}
	return nil
}
