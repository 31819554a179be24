package arena

import (
	"context"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/corebook/corebook/mars"
)

// A scout starts between these many rounds ahead. Nearer, it would save less than it costs.
const (
	leastLead = 4
	mostLead  = 4096
)

const (
	firstScout = 2  // By this round, warriors have set up their P-space.
	never      = -1 // is no round
)

// A scout puts a second core to work on a P-space match, whose rounds depend on each other.
// It plays later rounds from a guessed P-space. Most warriors keep only a few states there,
// so the scout's P-space soon falls into step with the true one. From a round before which
// the two are equal, all its results are the true ones. No others are used.
type scout struct {
	from    int
	results []mars.Result        // of the rounds from from on
	before  map[int]*mars.PSpace // the P-space before some of those rounds, at growing intervals
	pspace  *mars.PSpace         // after the last of them
	inStep  bool                 // it has been found equal to the true P-space

	recalled atomic.Bool
	playing  sync.WaitGroup
}

// sendScout starts a scout halfway through the rounds that are left of a task, and guesses
// that P-space will be there as it is now. It returns nil if too few are left.
func sendScout(ctx context.Context, work *Work, t *task, round int, now *mars.PSpace) *scout {
	lead := min((t.To-round)/2, mostLead)
	if lead < leastLead {
		return nil
	}
	s := &scout{from: round + lead, before: map[int]*mars.PSpace{}, pspace: now.Clone()}
	s.playing.Go(func() {
		if s.play(ctx, work, t) != nil {
			s.results = nil // The match meets the same error, and reports it.
		}
	})
	return s
}

func (s *scout) play(ctx context.Context, work *Work, t *task) error {
	programs := work.AppendPrograms(nil, t.Batch)
	placer, err := NewPlacer(work.Config, programs, t.Series)
	if err != nil {
		return err
	}
	engine, err := mars.NewEngine(work.Config, programs)
	if err != nil {
		return err
	}
	defer engine.Close()
	nextKept := s.from
	for round := s.from; round < min(t.To, s.from+2*mostLead) && !s.recalled.Load(); round++ {
		if round == nextKept {
			s.before[round] = s.pspace.Clone()
			nextKept += 1 + len(s.results)/4
		}
		result, err := playRound(ctx, engine, placer.Place(round), s.pspace)
		if err != nil {
			return err
		}
		s.results = append(s.results, result)
	}
	return nil
}

// recall stops the scout at the end of its round, and waits for that.
func (s *scout) recall() {
	s.recalled.Store(true)
	s.playing.Wait()
}

// playScouted plays the next round of a task, or takes its result from the scout if there is one.
func (p *player) playScouted(ctx context.Context, t *task, round int) (mars.Result, error) {
	if round == p.nextScout {
		p.scout = sendScout(ctx, p.schedule.work, t, round, p.pspace)
	}
	s := p.scout
	if s == nil || round < s.from {
		return playRound(ctx, p.engine, p.placer.Place(round), p.pspace)
	}
	s.recall()
	end := s.from + len(s.results)
	if round < end && (s.inStep || reflect.DeepEqual(s.before[round], p.pspace)) {
		s.inStep = true
		p.pspace, p.nextScout = s.pspace, end
		return s.results[round-s.from], nil
	}
	// A scout that never falls into step is the last: these warriors remember too much.
	return playRound(ctx, p.engine, p.placer.Place(round), p.pspace)
}
