package replay

import (
	"context"
	"fmt"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
)

// MaxTrace is the most instructions that one trace holds: a default duel has 160,000.
const MaxTrace = 200_000

// A Debugger steps through a round, forwards and backwards. If a move is
// interrupted, it stays wherever it had come to.
type Debugger struct {
	*Setup
	timeline *timeline
	stopped  bool // by a condition, so that what the last instruction did has been found already
}

// Debug loads a round and stops before its first instruction.
func Debug(setup Setup) (*Debugger, error) {
	timeline, err := newTimeline(&setup)
	if err != nil {
		return nil, err
	}
	return &Debugger{Setup: &setup, timeline: timeline}, nil
}

// Now returns the round as it is, valid until the debugger moves.
func (d *Debugger) Now() *Snapshot { return d.timeline.now }

// Snapshot returns a copy of Now, to keep.
func (d *Debugger) Snapshot() *Snapshot { return d.Now().clone() }

// Step runs n instructions, or takes back -n. It stops at either end of the round.
func (d *Debugger) Step(ctx context.Context, n int) error {
	d.stopped = false
	return d.timeline.seekStep(ctx, max(0, d.Now().Steps()+n))
}

// GoTo moves, either way, to where that many cycles are complete.
func (d *Debugger) GoTo(ctx context.Context, cycle int) error {
	d.stopped = false
	return d.timeline.seekCycle(ctx, cycle)
}

// RunUntil runs at least one instruction, and on until the condition holds or
// the round ends. It reports whether the condition was met.
func (d *Debugger) RunUntil(ctx context.Context, condition Condition) (met bool, err error) {
	err = d.timeline.run(ctx, d.Rules.Cycles, func(step *mars.Step, now *Snapshot) bool {
		met = condition(step, now)
		return !met
	})
	d.stopped = met && !d.Now().Done() // Going back from the end of a round leaves nothing out.
	return met, err
}

// BackUntil goes back to the latest moment at which the condition held, or to the start if there
// is none. It stays where it is only if the condition is about what the last instruction did,
// and no condition has stopped here already, so that calling it again always moves on.
func (d *Debugger) BackUntil(ctx context.Context, condition Condition) (met bool, err error) {
	const never = -1
	t, noStep := d.timeline, &mars.Step{Warrior: Nobody}
	present, found := t.now.Steps(), never
	end := present
	if d.stopped || condition(noStep, t.now) {
		end--
	}
	// Play the stretches between checkpoints, the latest first, until one has a match.
	for end > 0 && found == never {
		from := (end - 1) / t.spacing * t.spacing
		if err := t.seekStep(ctx, from); err != nil {
			return false, err
		}
		err := t.run(ctx, d.Rules.Cycles, func(step *mars.Step, now *Snapshot) bool {
			if condition(step, now) {
				found = now.Steps()
			}
			return now.Steps() < end
		})
		if err != nil {
			return false, err
		}
		end = from
	}
	if err := t.seekStep(ctx, max(found, 0)); err != nil {
		return false, err
	}
	d.stopped = true
	return found != never || present > 0 && condition(noStep, t.now), nil
}

// Trace runs the next n instructions and returns what each did.
func (d *Debugger) Trace(ctx context.Context, n int) ([]Account, error) {
	if n > MaxTrace {
		return nil, fmt.Errorf("a trace holds at most %s instructions, not %s", text.Count(MaxTrace), text.Count(n))
	}
	if n <= 0 {
		return nil, nil
	}
	var accounts []Account
	d.stopped = false
	err := d.timeline.run(ctx, d.Rules.Cycles, func(step *mars.Step, now *Snapshot) bool {
		accounts = append(accounts, Account{cloneStep(step), d.Setup, now.lastOrigins})
		return len(accounts) < n
	})
	return accounts, err
}

// History returns what the last n instructions did, without moving.
func (d *Debugger) History(ctx context.Context, n int) ([]Account, error) {
	n = min(n, d.Now().Steps())
	if n <= 0 {
		return nil, nil
	}
	branch, err := d.timeline.branch(ctx, d.Now().Steps()-n)
	if err != nil {
		return nil, err
	}
	past := Debugger{Setup: d.Setup, timeline: branch}
	return past.Trace(ctx, n)
}

// Window returns the round as it was some instructions ago, and how many instructions it can be
// played on from there to pass the present by some more. It stops short of any edit on either side.
func (d *Debugger) Window(ctx context.Context, before, after int) (start *Snapshot, steps int, err error) {
	t := d.timeline
	from, to := max(0, t.now.Steps()-before), t.now.Steps()+after
	if t.applied > 0 {
		from = max(from, t.edits[t.applied-1].steps)
	}
	if t.applied < len(t.edits) {
		to = min(to, t.edits[t.applied].steps)
	}
	past, err := t.branch(ctx, from)
	if err != nil {
		return nil, 0, err
	}
	return past.now, to - from, nil
}

// Explain says what has happened so far.
func (d *Debugger) Explain(ctx context.Context) (*Explanation, error) {
	return explain(ctx, d.Setup, d.timeline.edits[:d.timeline.applied], d.Now().Cycle(), d.Now().Steps())
}
