// Package replay looks into one round: the core at any cycle with who wrote
// what, a debugger that also runs backwards, and why the round ended as it did.
//
// A round is a function of its Setup, so nothing is recorded in advance. It is
// played again on a mars.Machine, from checkpoints, when it is looked at.
//
// An Account tells one step. An Explanation is made in three passes: explain_blame.go
// finds who is to blame for each death, explain_recorder.go watches the round to gather
// the facts, and the files story*.go put them in words.
package replay

import (
	"context"
	"fmt"
	"math"

	"github.com/corebook/corebook/mars"
)

// A Battle is one round, played to its end. Use it from one goroutine at a
// time; its snapshots may be shared.
type Battle struct {
	*Setup
	Result mars.Result

	timeline *timeline // made at the first snapshot
}

// New plays a round on the fast engine.
func New(ctx context.Context, setup Setup) (*Battle, error) {
	engine, err := mars.NewEngine(setup.Rules, setup.programs())
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	result, err := engine.Play(ctx, setup.Placement, setup.pspace())
	if err != nil {
		return nil, err
	}
	return &Battle{Setup: &setup, Result: result}, nil
}

// Snapshot returns the core after that many cycles, or at the end of a round
// that was over by then.
func (b *Battle) Snapshot(ctx context.Context, cycle int) (*Snapshot, error) {
	if cycle < 0 {
		return nil, fmt.Errorf("a battle starts at cycle 0, so there is no cycle %d", cycle)
	}
	if b.timeline == nil {
		timeline, err := newTimeline(b.Setup)
		if err != nil {
			return nil, err
		}
		b.timeline = timeline
	}
	if err := b.timeline.seekCycle(ctx, min(cycle, b.Result.Cycles)); err != nil {
		return nil, err
	}
	return b.timeline.now.clone(), nil
}

// Stats plays the round again, and counts what each warrior does.
func (b *Battle) Stats(ctx context.Context) ([]mars.Stats, error) {
	engine, err := mars.NewEngine(b.Rules, b.programs())
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	_, stats, err := engine.Count(ctx, b.Placement, b.pspace())
	return stats, err
}

// Outcome says in a few words how the round ended.
func (b *Battle) Outcome() string { return b.outcome(b.Result) }

// Explain says why the round ended as it did.
func (b *Battle) Explain(ctx context.Context) (*Explanation, error) {
	return explain(ctx, b.Setup, nil, b.Result.Cycles, math.MaxInt)
}
