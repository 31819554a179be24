package arena

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"

	"github.com/corebook/corebook/internal/preempt"
	"github.com/corebook/corebook/mars"
	"golang.org/x/sync/errgroup"
)

// A Round is one that a match has played, ready to be played again.
type Round struct {
	Number    int // from 0
	Placement mars.Placement
	PSpace    *mars.PSpace // as it was when the round began; nil if the warriors use none
	Result    mars.Result
	Times     int // that the match played this very round, of which Number is the first
}

// Revisit looks into the rounds that are wanted, on all cores and in any order. It calls
// work once for each core, with a sequence of that core's rounds. Progress may be nil.
func (m *Match) Revisit(
	ctx context.Context, wanted func(mars.Result) bool, progress func(Progress),
	work func(ctx context.Context, rounds iter.Seq[Round]) error,
) error {
	q := &roundQueue{Match: m, wanted: wanted, progress: progress, times: m.repeats(ctx)}
	group, ctx := errgroup.WithContext(ctx)
	ctx = preempt.Context(ctx)
	for range min(runtime.GOMAXPROCS(0), m.Rounds) {
		group.Go(func() error {
			var failed error
			err := work(ctx, func(yield func(Round) bool) {
				for {
					var round Round
					round, failed = q.take(ctx)
					if round.Times == 0 || !yield(round) {
						return
					}
				}
			})
			return cmp.Or(failed, err)
		})
	}
	err := group.Wait()
	if err == nil && progress != nil {
		progress(Progress{Done: m.Rounds, Total: m.Rounds})
	}
	return err
}

// duelStart numbers a round's gap and first mover, which are all that tell two rounds of a duel without P-space apart.
func duelStart(placement mars.Placement) int { return 2*placement.At[1] + placement.First }

// repeats counts the rounds by their duelStart. It returns nil if the start does not decide
// a round, or if the match is too short to be likely to repeat one.
func (m *Match) repeats(ctx context.Context) []int32 {
	if m.Warriors != 2 || mars.UsesPSpace(m.Programs) || m.Rounds < m.Config.CoreSize/m.Rounds {
		return nil
	}
	const roundsPerPoll = 1 << 16
	times := make([]int32, 2*m.Config.CoreSize)
	for round, placement := range m.Placements {
		if round%roundsPerPoll == 0 && ctx.Err() != nil {
			return nil
		}
		times[duelStart(placement)]++
	}
	return times
}

// A roundQueue hands out a match's rounds in order, as P-space must be followed through them.
type roundQueue struct {
	*Match
	wanted   func(mars.Result) bool
	progress func(Progress)

	mutex sync.Mutex
	times []int32 // of the starts not yet handed out
	next  int
	done  int // the rounds that have been handed out or passed over, repeats included
}

// take returns the next round that is wanted, or else the zero Round.
func (q *roundQueue) take(ctx context.Context) (round Round, err error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for q.done < q.Rounds && ctx.Err() == nil {
		round = Round{Number: q.next, Result: q.Outcomes.At(q.next), Times: 1}
		q.next++
		if q.times != nil {
			start := duelStart(q.place(round.Number))
			round.Times = int(q.times[start])
			q.times[start] = 0
		}
		if q.progress != nil && round.Times > 0 {
			q.progress(Progress{Done: q.done, Total: q.Rounds})
		}
		q.done += round.Times
		if round.Times == 0 || !q.wanted(round.Result) {
			continue
		}
		round.Placement, round.PSpace, err = q.Replay(ctx, round.Number)
		if err != nil {
			return Round{}, err
		}
		return round, nil
	}
	return Round{}, ctx.Err()
}
