package output

import "slices"

// redraw shows the cell again from its record, as the protocol cannot move or delete one output.
func (c *Cell) redraw() {
	c.send(Event{Kind: Clear, Wait: len(c.shown.Events) > 0})
	for _, e := range slices.Concat(c.shown.Events, c.spilled) {
		c.send(e)
	}
}

// send passes an event to the viewer, and notes whether that leaves anything for a redraw to mend.
func (c *Cell) send(e Event) {
	if e.Kind == Clear {
		c.untidy = false
	}
	if c.viewer.Displays == nil {
		c.viewer.Send(e)
		return
	}
	events, tidy := c.viewer.Displays.split(e)
	for _, e := range events {
		c.viewer.Send(e)
	}
	sameID := func(other Event) bool { return other.ID == e.ID }
	c.spilled = slices.DeleteFunc(c.spilled, sameID)
	switch {
	case tidy:
	case slices.ContainsFunc(c.shown.Events, sameID):
		c.untidy = true
	default:
		c.spilled = append(c.spilled, e)
	}
}

// forgetShown keeps later updates from adding outputs for displays that have been cleared away.
func (c *Cell) forgetShown() {
	c.spilled = nil
	if c.viewer.Displays != nil {
		c.viewer.Displays.forget(c.shown.Events)
	}
}

// empty reports whether the cell shows nothing, progress aside.
func (c *Cell) empty() bool { return len(c.shown.Events)+len(c.spilled) == 0 }
