package arena

import (
	"context"
	"time"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A player claims more rounds at a time until a claim lasts claimTime: long
// enough to hide the cost of a report, short enough to keep the cores level.
const (
	claimTime   = time.Millisecond
	claimGrowth = 4
)

// A player is one goroutine of a Local runner. It keeps its memory from one task
// to the next.
type player struct {
	schedule *schedule
	programs []redcode.Program
	placer   Placer
	report   Report

	engine *mars.Engine
	pspace *mars.PSpace // nil if the warriors use none
}

// play plays all the rounds of a task that it can claim, on one engine.
func (p *player) play(ctx context.Context, t *task) error {
	if err := p.prepare(t); err != nil {
		return err
	}
	defer p.engine.Close()
	began := time.Now()
	for most, before := 1, time.Duration(0); ; {
		from, to := p.schedule.claim(t, most)
		if from >= to {
			return nil
		}
		if err := p.playRounds(ctx, from, to); err != nil {
			return err
		}
		p.schedule.deliver(p.report)
		now := time.Since(began)
		if took := now - before; took < claimTime {
			most = (to - from) * claimGrowth
		} else if took > 2*claimGrowth*claimTime {
			most = (to - from) / 2
		}
		before = now
	}
}

func (p *player) prepare(t *task) (err error) {
	work := p.schedule.work
	p.programs = work.AppendPrograms(p.programs[:0], t.Batch)
	if err := p.placer.reset(work.Config, p.programs, t.Series); err != nil {
		return err
	}
	p.engine, err = mars.NewEngine(work.Config, p.programs)
	if err != nil {
		return err
	}
	isFirst := t.firstEngine.CompareAndSwap(nil, p.engine)
	if !isFirst {
		p.engine.ShareResults(t.firstEngine.Load())
	}
	p.pspace = nil
	if t.whole {
		p.pspace = mars.NewPSpace(work.Config, p.programs)
	}
	p.report.Batch = t.index
	if n := len(p.programs); p.report.Tally.Warriors != n {
		p.report.Tally, p.report.Outcomes = NewTally(n), NewOutcomes(work.Config, n)
	}
	return nil
}

// playRounds fills p.report with the rounds from to to-1.
func (p *player) playRounds(ctx context.Context, from, to int) error {
	report, keep := &p.report, p.schedule.work.Keep
	report.From, report.Tally.Rounds = from, 0
	report.Outcomes.Bytes = report.Outcomes.Bytes[:0]
	clear(report.Tally.Survivals)
	if err := ctx.Err(); err != nil {
		return err
	}
	for round := from; round < to; round++ {
		result, err := playRound(ctx, p.engine, p.placer.Place(round), p.pspace)
		if err != nil {
			return err
		}
		report.Tally.Add(result)
		if keep {
			report.Outcomes.add(result)
		}
	}
	return nil
}

// playRound plays a round and leaves P-space, if any, ready for the next.
func playRound(ctx context.Context, engine *mars.Engine, at mars.Placement, pspace *mars.PSpace) (mars.Result, error) {
	result, err := engine.Play(ctx, at, pspace)
	if err == nil && pspace != nil {
		pspace.Record(result)
	}
	return result, err
}
