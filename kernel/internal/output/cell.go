package output

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/corebook/corebook/display"
)

// A Viewer is whatever shows a cell.
type Viewer struct {
	// Send takes each event in order. While it waits, the cell waits.
	Send func(Event)
	// Ask gets a line from the user. It is nil if there is nobody to ask.
	Ask func(prompt string, password bool) (string, error)
	// Live is set if somebody may be watching, so that progress is worth showing.
	Live bool
	// Redraws is set if a Clear really removes what was shown. In a console it does not.
	Redraws bool
	// Displays is set if each event must be one output. It lasts from cell to cell.
	Displays *Displays
}

// A Cell is the display.Output of one execution. It is safe for concurrent use.
type Cell struct {
	mu      sync.Mutex
	viewer  Viewer
	quota   quota
	pending []Event
	text    strings.Builder // of the last pending event, if that is a Print
	timer   *time.Timer
	wipe    bool    // a Clear waits for the next output
	shown   Record  // what has been sent, progress aside
	untidy  bool    // the viewer has blank or misplaced outputs, which a redraw would mend
	spilled []Event // updates of other cells' displays, which may have added outputs to this one
	asked   bool    // a redraw would lose the front end's echo of an answer
	bar     bar
}

// NewCell returns the output of a cell that is about to run.
func NewCell(viewer Viewer) *Cell {
	if viewer.Displays != nil {
		viewer.Displays.startAfresh()
	}
	return &Cell{viewer: viewer}
}

// Print adds text to a stream, up to the cell's cap.
func (c *Cell) Print(stream display.Stream, text string) {
	if text == "" {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wipeIfDue()
	text, note := c.quota.admitText(text)
	c.print(stream, text)
	c.print(display.Stderr, note)
}

// Display shows a bundle, up to the cell's cap.
func (c *Cell) Display(id string, bundle display.Bundle) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wipeIfDue()
	ok, note := c.quota.admitBundle(bundle)
	if ok {
		c.queue(Event{Kind: Display, ID: id, Bundle: bundle})
	}
	c.print(display.Stderr, note)
}

// Update replaces a bundle. Of the updates in one batch only the last is sent.
func (c *Cell) Update(id string, bundle display.Bundle) {
	if id == "" {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.endText()
	c.pending = slices.DeleteFunc(c.pending, func(e Event) bool { return e.Kind == Update && e.ID == id })
	c.queue(Event{Kind: Update, ID: id, Bundle: bundle})
}

// Clear empties the cell's output, and starts its caps afresh.
func (c *Cell) Clear(wait bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wipe = wait
	if !wait {
		c.clear(false)
	}
}

// Input shows all that is pending, then asks.
func (c *Cell) Input(prompt string, password bool) (string, error) {
	if c.viewer.Ask == nil {
		return "", errors.New("input() needs a person at the keyboard, and this notebook is being run without one")
	}
	c.mu.Lock()
	c.settle()
	c.asked = true
	c.mu.Unlock()
	return c.viewer.Ask(prompt, password)
}

// End sends what is pending and removes every trace of progress. If more
// follows, as the cell's value or error, a waiting Clear takes effect first.
func (c *Cell) End(more bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if more {
		c.wipeIfDue()
	}
	c.settle()
}

// settle leaves the cell as it should stay: with nothing pending, no bar and no blanks.
func (c *Cell) settle() {
	c.flush()
	c.hideBar()
	if c.untidy && c.viewer.Redraws && !c.asked {
		c.redraw()
	}
}

func (c *Cell) wipeIfDue() {
	if c.wipe {
		c.wipe = false
		c.clear(true)
	}
}

// clear drops what has not left yet, but for updates: they may be for another cell.
func (c *Cell) clear(wait bool) {
	c.endText()
	c.pending = slices.DeleteFunc(c.pending, func(e Event) bool { return e.Kind != Update })
	c.quota = quota{}
	c.queue(Event{Kind: Clear, Wait: wait})
}
