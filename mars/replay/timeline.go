package replay

import (
	"context"
	"math"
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
	// The waypoints of a timeline are limited in the same way, and the earliest goes first.
	mostWaypoints = 16
	// Copying a snapshot costs about as much as an instruction for so many of its cells.
	cellsPerStep = 32
)

// A timeline moves through a round in both directions. It goes back by playing
// forward from a checkpoint. On the way it leaves waypoints, each half as far from
// the goal as the last, so that going back step by step plays little again.
type timeline struct {
	now         *Snapshot
	checkpoints []*Snapshot // the i-th is after i*spacing instructions, before their edits
	spacing     int
	waypoints   []*Snapshot // in order of time, after their edits, which do no harm if applied again
	edits       []edit      // in order of time
	applied     int         // how many of them have been applied to now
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
		turns := math.MaxInt // An edit after a warrior's death has no part in it, however long it would live alone.
		if t.now.ProcessCount(warrior) > 0 {
			turns = t.now.machine.Turns(warrior)
		}
		e.turns = append(e.turns, turns)
	}
	t.edits = append(t.edits[:t.applied], e)
	t.applied++
	t.checkpoints = t.checkpoints[:min(len(t.checkpoints), t.now.Steps()/t.spacing+1)]
	t.waypoints = slices.DeleteFunc(t.waypoints, func(s *Snapshot) bool { return s.Steps() > e.steps })
	return nil
}

func (t *timeline) restore(checkpoint *Snapshot) {
	t.now = checkpoint.clone()
	byTime := func(e edit, steps int) int { return e.steps - steps }
	t.applied, _ = slices.BinarySearchFunc(t.edits, t.now.Steps(), byTime)
	t.applyEdits()
}

// run goes forward until the round ends or the watcher stops it. Progress is reported out of last cycles.
func (t *timeline) run(ctx context.Context, last int, watch Watcher) error {
	for n := 0; !t.now.Done(); n++ {
		if err := t.now.poll(ctx, t.now.machine, n, last); err != nil {
			return err
		}
		step := t.step()
		if !watch(step, t.now) {
			break
		}
	}
	return nil
}

// A goal says how many steps or cycles a moment lies before it. That never rises as the round goes on.
type goal func(*Snapshot) int

func afterSteps(steps int) goal { return func(s *Snapshot) int { return steps - s.Steps() } }

// seek goes to the first moment that is not before the goal, or to the end.
// If it is there or beyond already, it does not change the snapshot that it leaves.
func (t *timeline) seek(ctx context.Context, last int, left goal) error {
	t.waypoints = slices.DeleteFunc(t.waypoints, func(s *Snapshot) bool { return left(s) <= 0 })
	overshoot := -left(t.now)
	if from := t.lastBefore(left); overshoot >= 0 || from.Steps() > t.now.Steps() {
		t.restore(from)
	}
	if left(t.now) <= 0 {
		return nil
	}
	// The next move is likely to be as long as this one, and would pass any closer waypoint.
	next, closest := left(t.now)/2, max(1, overshoot, t.now.Rules.CoreSize/cellsPerStep)
	return t.run(ctx, last, func(_ *mars.Step, now *Snapshot) bool {
		if overshoot >= 0 && next >= closest && left(now) <= next {
			t.addWaypoint()
			next /= 2
		}
		return left(now) > 0
	})
}

// lastBefore returns the last checkpoint or waypoint before a goal, or else the start.
func (t *timeline) lastBefore(left goal) *Snapshot {
	i := len(t.checkpoints) - 1
	for i > 0 && left(t.checkpoints[i]) <= 0 {
		i--
	}
	last := t.checkpoints[i]
	for _, waypoint := range t.waypoints {
		if left(waypoint) > 0 && waypoint.Steps() > last.Steps() {
			last = waypoint
		}
	}
	return last
}

func (t *timeline) addWaypoint() {
	t.waypoints = append(t.waypoints, t.now.clone())
	if len(t.waypoints) > min(mostWaypoints, checkpointCells/t.now.Rules.CoreSize) {
		t.waypoints = slices.Delete(t.waypoints, 0, 1)
	}
}

func (t *timeline) seekCycle(ctx context.Context, cycle int) error {
	return t.seek(ctx, cycle, func(s *Snapshot) int { return cycle - s.Cycle() })
}

func (t *timeline) seekStep(ctx context.Context, steps int) error {
	if steps == t.now.Steps() {
		return nil
	}
	return t.seek(ctx, t.now.Rules.Cycles, afterSteps(steps))
}

// branch returns a timeline of the same round that moves on its own, from the present or an earlier step.
// It shares the edits, so it serves only until the next one.
func (t *timeline) branch(ctx context.Context, steps int) (*timeline, error) {
	branch := *t
	branch.checkpoints = slices.Clone(t.checkpoints)
	err := branch.seek(ctx, t.now.Rules.Cycles, afterSteps(steps))
	t.waypoints, branch.waypoints = branch.waypoints, nil // They serve the next branch.
	return &branch, err
}
