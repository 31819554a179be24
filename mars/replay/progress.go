package replay

import (
	"context"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
)

// pollEvery is how many instructions run between looks at a context.
const pollEvery = 1 << 12

// poll is called before the nth instruction of a replay on a machine, which ends by the cycle last.
// Now and then it reports progress, and returns why the replay must stop, if it must.
func (s *Setup) poll(ctx context.Context, machine *mars.Machine, n, last int) error {
	if n%pollEvery != 0 {
		return nil
	}
	if s.Progress != nil && n > 0 {
		s.Progress(arena.Progress{Done: machine.Cycle(), Total: last})
	}
	return context.Cause(ctx)
}

// Quiet returns the same moment, from which a replay reports no progress.
func (s Snapshot) Quiet() *Snapshot {
	s.Setup = new(*s.Setup)
	s.Progress = nil
	return &s
}
