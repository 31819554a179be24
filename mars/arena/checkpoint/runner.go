package checkpoint

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
)

// Runner returns a runner that answers from the open file what it can, and has
// another play the rest, which it records. A nil player is [arena.Local].
func (f *File) Runner(player arena.Runner) arena.Runner { return runner{file: f, player: player} }

type runner struct {
	file   *File
	player arena.Runner
	search Key // the zero Key for rounds that are to stay
}

func (r runner) Run(ctx context.Context, work *arena.Work, report func(arena.Report)) error {
	recorder := &recorder{runner: r, work: work, keys: newMatchKeys(work), saved: time.Now()}
	missing, origins := work, []int(nil)
	if len(r.file.rounds) > 0 {
		if err := cmp.Or(work.Validate(), ctx.Err()); err != nil {
			return err
		}
		missing, origins = r.answer(work, recorder.keys, report)
		if len(missing.Batches) == 0 {
			return ctx.Err()
		}
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err := arena.Options{Runner: r.player}.Run(ctx, missing, func(played arena.Report) {
		if missing != work {
			played.Batch = origins[played.Batch]
		}
		recorder.add(&played)
		if recorder.failure != nil {
			cancel() // The night's work must not go on unsaved.
		}
		report(played)
	})
	recorder.save(err != nil)
	return cmp.Or(recorder.failure, err)
}

// answer reports the rounds that the file has. It returns the others, with the index in work of
// each of their batches.
func (r runner) answer(work *arena.Work, keys matchKeys, report func(arena.Report)) (*arena.Work, []int) {
	missing := *work
	missing.Batches = make([]arena.Batch, 0, len(work.Batches))
	origins := make([]int, 0, len(work.Batches))
	for i, batch := range work.Batches {
		known := usable(r.file.rounds[keys.of(i)], work, i)
		for _, stretch := range known {
			report(stretch)
		}
		missing.Batches = appendGaps(missing.Batches, batch, known)
		for len(origins) < len(missing.Batches) {
			origins = append(origins, i)
		}
	}
	return &missing, origins
}

// usable returns the recorded stretches that can stand for rounds of a batch, in order and without overlap.
func usable(recorded []byte, work *arena.Work, index int) []arena.Report {
	if recorded == nil {
		return nil
	}
	batch := work.Batches[index]
	var stretches []arena.Report
	for stretch, rest := cutStretch(recorded); stretch != nil; stretch, rest = cutStretch(rest) {
		r := newReport(work, index)
		readStretch(stretch, &r)
		if !work.Keep {
			r.Outcomes.Bytes = nil
		}
		if end(&r) <= batch.To && (!work.Keep || r.Outcomes.Len() == r.Tally.Rounds) {
			stretches = append(stretches, r)
		}
	}
	slices.SortFunc(stretches, func(a, b arena.Report) int { return cmp.Or(a.From-b.From, end(&b)-end(&a)) })
	chosen, next, rounds := stretches[:0], batch.From, 0
	for _, r := range stretches {
		if r.From >= next {
			chosen = append(chosen, r)
			next = end(&r)
			rounds += r.Tally.Rounds
		}
	}
	if rounds < batch.To-batch.From && mars.UsesPSpace(work.AppendPrograms(nil, batch)) {
		return nil // Its rounds depend on each other, so it cannot go on from the middle.
	}
	return chosen
}

// appendGaps appends the parts of a batch that no stretch covers.
func appendGaps(gaps []arena.Batch, batch arena.Batch, known []arena.Report) []arena.Batch {
	for _, stretch := range known {
		if batch.From < stretch.From {
			gap := batch
			gap.To = stretch.From
			gaps = append(gaps, gap)
		}
		batch.From = end(&stretch)
	}
	if batch.From < batch.To {
		gaps = append(gaps, batch)
	}
	return gaps
}

// newReport returns a report of no rounds of a batch.
func newReport(work *arena.Work, batch int) arena.Report {
	warriors := len(work.Batches[batch].Warriors)
	return arena.Report{Batch: batch, Tally: arena.NewTally(warriors), Outcomes: arena.NewOutcomes(work.Config, warriors)}
}

// end is the round after the last of a report.
func end(r *arena.Report) int { return r.From + r.Tally.Rounds }
