package replay

import "context"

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
