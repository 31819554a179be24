// Package output shapes what a running cell shows, in the same way for a
// Jupyter front end and for a notebook file: batched, capped, and with progress
// bars that leave nothing behind.
package output

import (
	"strings"

	"github.com/corebook/corebook/display"
)

// A Kind is what an Event does, named as Jupyter names the message.
type Kind string

// The kinds of Event.
const (
	Print   Kind = "stream"
	Display Kind = "display_data"
	Update  Kind = "update_display_data"
	Clear   Kind = "clear_output"
)

// An Event is one change to a cell's output.
type Event struct {
	Kind   Kind
	Stream display.Stream // of a Print
	Text   string         // of a Print
	ID     string         // of a Display or Update
	Bundle display.Bundle // of a Display or Update
	Wait   bool           // of a Clear
}

// A Record is the output that a series of events leaves in a cell.
type Record struct {
	Events []Event // Print and Display only
}

// Apply changes the record as a front end changes the cell. A Cell sends a
// waiting Clear only when what it waits for follows, so none has to wait here.
func (r *Record) Apply(e Event) {
	switch e.Kind {
	case Clear:
		r.Events = nil
	case Update:
		for i := range r.Events {
			if r.Events[i].ID == e.ID {
				r.Events[i].Bundle = e.Bundle
			}
		}
	default:
		r.Events = append(r.Events, e)
	}
}

// Merged returns the events with neighbouring prints to one stream joined.
func (r *Record) Merged() []Event {
	var merged []Event
	for rest := r.Events; len(rest) > 0; {
		first, n := rest[0], 1
		if first.Kind == Print {
			for n < len(rest) && rest[n].Stream == first.Stream {
				n++
			}
			var text strings.Builder
			for _, e := range rest[:n] {
				text.WriteString(e.Text)
			}
			first.Text = text.String()
		}
		merged = append(merged, first)
		rest = rest[n:]
	}
	return merged
}
