package kernel

import (
	"context"

	"github.com/corebook/corebook/display"
)

// An Interpreter runs cells. Its methods are called one at a time. Positions
// count bytes.
type Interpreter interface {
	// Execute runs a cell and returns its value, or nil if it has none to show.
	// Cancelling ctx interrupts it. A failure is a *display.Error.
	Execute(ctx context.Context, code string, out display.Output) (*display.Bundle, error)
	// Complete returns the words that could replace code[from:to].
	Complete(code string, cursor int) (words []display.Completion, from, to int)
	// Inspect returns help on the word at the cursor, or nil.
	Inspect(code string, cursor int) *display.Bundle
	// IsComplete returns Jupyter's "complete", "incomplete" or "invalid", and
	// the indent for the next line.
	IsComplete(code string) (status, indent string)
}
