package replay

import (
	"context"
	"slices"

	"github.com/corebook/corebook/mars"
)

const (
	// leastSpacing instructions between checkpoints take about a millisecond to replay.
	leastSpacing = 1 << 14
	// The checkpoints of a timeline hold at most so many cells, about 64 MB.
	// Past either limit, every second one goes.
	checkpointCells = 1 << 21
	mostCheckpoints = 64
)

// A timeline moves through a round in both directions. It goes back by playing
// forward from a checkpoint.
type timeline struct {
	now         *Snapshot
	checkpoints []*Snapshot // the i-th is after i*spacing instructions, before their edits
	spacing     int
	edits       []edit // in order of time
	applied     int    // how many of them have been applied to now
}

func newTimeline(setup *Setup) (*timeline, error) {
	now, err := start(setup)
	if err != nil {
		return nil, err
	}
	spacing := max(leastSpacing, setup.Rules.CoreSize)
	return &timeline{now: now, checkpoints: []*Snapshot{now.clone()}, spacing: spacing}, nil
}

func (t *timeline) step() *mars.Step {
	step := t.now.step()
	if t.now.Steps() == len(t.checkpoints)*t.spacing {
		t.addCheckpoint()
	}
	t.applyEdits()
	return step
}

func (t *timeline) addCheckpoint() {
	t.checkpoints = append(t.checkpoints, t.now.clone())
	if len(t.checkpoints) <= min(mostCheckpoints, checkpointCells/t.now.Rules.CoreSize) {
		return
	}
	var kept []*Snapshot
	for i := 0; i < len(t.checkpoints); i += 2 {
		kept = append(kept, t.checkpoints[i])
	}
	t.checkpoints, t.spacing = kept, 2*t.spacing
}

func (t *timeline) applyEdits() {
	for ; t.applied < len(t.edits) && t.edits[t.applied].steps == t.now.Steps(); t.applied++ {
		_ = t.now.edit(t.edits[t.applied]) // It succeeded when it was made.
	}
}

// edit changes the round now, which replaces whatever future was known.
func (t *timeline) edit(e edit) error {
	if err := t.now.edit(e); err != nil {
		return err
	}
	e.steps = t.now.Steps()
	for warrior := range t.now.Warriors {
		e.turns = append(e.turns, t.now.machine.Turns(warrior))
	}
	t.edits = append(t.edits[:t.applied], e)
	t.applied++
	t.checkpoints = t.checkpoints[:min(len(t.checkpoints), t.now.Steps()/t.spacing+1)]
	return nil
}

func (t *timeline) restore(checkpoint *Snapshot) {
	t.now = checkpoint.clone()
	t.applied, _ = slices.BinarySearchFunc(t.edits, t.now.Steps(), func(e edit, steps int) int { return e.steps - steps })
	t.applyEdits()
}

// run goes forward until the round ends or the watcher stops it. Progress is reported out of last cycles.
func (t *timeline) run(ctx context.Context, last int, watch Watcher) error {
	for n := 0; !t.now.Done(); n++ {
		if err := t.now.poll(ctx, n, last); err != nil {
			return err
		}
		step := t.step()
		if !watch(step, t.now) {
			break
		}
	}
	return nil
}

// seek goes to the first moment at which reached holds, or to the end. Once reached
// holds it must go on holding, so seek can start from the last checkpoint where it does not.
func (t *timeline) seek(ctx context.Context, last int, reached func(*Snapshot) bool) error {
	i := len(t.checkpoints) - 1
	for i > 0 && reached(t.checkpoints[i]) {
		i--
	}
	if reached(t.now) || t.checkpoints[i].Steps() > t.now.Steps() {
		t.restore(t.checkpoints[i])
	}
	if reached(t.now) {
		return nil
	}
	return t.run(ctx, last, func(_ *mars.Step, now *Snapshot) bool { return !reached(now) })
}

func (t *timeline) seekCycle(ctx context.Context, cycle int) error {
	return t.seek(ctx, cycle, func(s *Snapshot) bool { return s.Cycle() >= cycle })
}

func (t *timeline) seekStep(ctx context.Context, steps int) error {
	if steps == t.now.Steps() {
		return nil
	}
	return t.seek(ctx, t.now.Rules.Cycles, func(s *Snapshot) bool { return s.Steps() >= steps })
}

// branch returns a timeline of the same round, at its start, that moves on its own.
func (t *timeline) branch() *timeline {
	branch := &timeline{checkpoints: slices.Clone(t.checkpoints), spacing: t.spacing, edits: slices.Clone(t.edits)}
	branch.restore(t.checkpoints[0])
	return branch
}
