package replay

import (
	"slices"

	"github.com/corebook/corebook/mars"
)

// cloneStep returns a copy of a step that outlives the next.
func cloneStep(step *mars.Step) mars.Step {
	copied := *step
	copied.Reads = slices.Clone(step.Reads)
	copied.Writes = slices.Clone(step.Writes)
	copied.Queued = slices.Clone(step.Queued)
	if step.Store != nil {
		copied.Store = new(*step.Store)
	}
	return copied
}
