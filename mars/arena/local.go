package arena

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/corebook/corebook/internal/preempt"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
	"golang.org/x/sync/errgroup"
)

// Local is the Runner that plays on this process's goroutines.
//
// An engine learns from round to round, so each goroutine takes a batch of its
// own for as long as there are any. Then it helps with the one that has the most
// rounds left.
type Local struct {
	Cores int // 0 is all of them
}

// Run implements [Runner].
func (l Local) Run(ctx context.Context, work *Work, report func(Report)) error {
	if err := work.Validate(); err != nil {
		return err
	}
	s := newSchedule(work, cmp.Or(l.Cores, runtime.GOMAXPROCS(0)), report)
	if len(s.current) == 1 {
		return s.serve(ctx, 0)
	}
	group, ctx := errgroup.WithContext(ctx)
	for goroutine := range s.current {
		group.Go(func() error { return s.serve(ctx, goroutine) })
	}
	return group.Wait()
}

// A schedule hands out the rounds of one Run.
type schedule struct {
	work    *Work
	order   []int32      // the batches; those that cannot be shared come first, lest one be left for last
	whole   int          // how many cannot be shared
	started atomic.Int64 // how many of order are taken

	mutex   sync.Mutex
	current []*task // what each goroutine took last
	report  func(Report)
}

// A task is a batch being played.
type task struct {
	Batch
	index int
	whole bool         // it uses P-space
	next  atomic.Int64 // the first round that nobody has claimed

	firstEngine atomic.Pointer[mars.Engine] // with which the others share their results
}

func (t *task) unclaimed() int { return t.To - int(t.next.Load()) }

func newSchedule(work *Work, cores int, report func(Report)) *schedule {
	s := &schedule{work: work, report: report, order: make([]int32, len(work.Batches))}
	var programs []redcode.Program
	parts := 0
	for i, batch := range work.Batches {
		s.order[i] = int32(i)
		programs = work.AppendPrograms(programs[:0], batch)
		if mars.UsesPSpace(programs) {
			s.order[i], s.order[s.whole] = s.order[s.whole], s.order[i]
			s.whole++
			parts++
		} else {
			parts += batch.To - batch.From
		}
	}
	s.current = make([]*task, max(1, min(cores, parts)))
	return s
}

// serve plays until no round is left to claim.
func (s *schedule) serve(ctx context.Context, goroutine int) error {
	ctx = preempt.Context(ctx)
	p := player{schedule: s}
	for t := s.take(goroutine); t != nil; t = s.take(goroutine) {
		if err := p.play(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// take returns a new task, else one to help with, else nil.
func (s *schedule) take(goroutine int) *task {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var taken *task
	if n := int(s.started.Load()); n < len(s.order) {
		s.started.Add(1)
		index := int(s.order[n])
		taken = &task{Batch: s.work.Batches[index], index: index, whole: n < s.whole}
		taken.next.Store(int64(taken.From))
	} else {
		most := 0
		for _, t := range s.current {
			if t != nil && !t.whole && t.unclaimed() > most {
				taken, most = t, t.unclaimed()
			}
		}
	}
	s.current[goroutine] = taken
	return taken
}

// claim takes up to most rounds of a task, and at least one. Once others may
// come to help, claims shrink with what is left, so that all finish together.
func (s *schedule) claim(t *task, most int) (from, to int) {
	if goroutines := len(s.current); goroutines > 1 && !t.whole && int(s.started.Load()) == len(s.order) {
		most = min(most, t.unclaimed()/(2*goroutines))
	}
	size := max(most, 1)
	to = int(t.next.Add(int64(size)))
	return to - size, min(to, t.To)
}

func (s *schedule) deliver(report Report) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.report(report)
}
