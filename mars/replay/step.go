package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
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

// Changes says what an instruction did to the core and to P-space.
func (s *Setup) Changes(step *mars.Step) string {
	var changes []string
	for _, write := range step.Writes {
		if write.Before == write.After {
			changes = append(changes, fmt.Sprintf("%d stays %s", write.Address, s.Format(write.After)))
		} else {
			changes = append(changes, fmt.Sprintf("%d: %s → %s", write.Address, s.Format(write.Before), s.Format(write.After)))
		}
	}
	if step.Store != nil {
		value := redcode.Signed(int32(step.Store.Value), s.Rules.CoreSize)
		changes = append(changes, fmt.Sprintf("P-space %d → %d", step.Store.Index, value))
	}
	return strings.Join(changes, "; ")
}

// Sequel says what became of the process that ran an instruction.
func (s *Setup) Sequel(step *mars.Step) string {
	switch {
	case step.Death == mars.DividedByZero:
		return "dies: division by zero"
	case step.Death != mars.NoDeath:
		return "dies"
	case len(step.Queued) == 2:
		return fmt.Sprintf("splits to %d and %d", step.Queued[0], step.Queued[1])
	case step.Queued[0] == s.Wrap(step.PC+1):
		return fmt.Sprintf("on to %d", step.Queued[0])
	default:
		return fmt.Sprintf("jumps to %d", step.Queued[0])
	}
}
