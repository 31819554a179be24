package output

import (
	"crypto/rand"
	"time"

	"github.com/corebook/corebook/display"
)

// The protocol cannot delete one output. So a bar that is alone in its cell is
// cleared away; one among other output is blanked, and the cell is drawn again
// without the blanks when it ends. A viewer that cannot redraw gets only the
// first kind.
type bar struct {
	meter display.Meter
	id    string // of the bar that is showing
}

// Progress shows a bar, with the time left, for work that turns out to be long.
func (c *Cell) Progress(p display.Progress) {
	if !c.viewer.Live {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	b := &c.bar
	reading, due := b.meter.Read(p, time.Now())
	if p.Done >= p.Total {
		c.hideBar()
	}
	if !due {
		return
	}
	c.flush()
	if c.asked || !c.empty() && !c.viewer.Redraws {
		return
	}
	kind := Update
	if b.id == "" {
		kind, b.id = Display, rand.Text()
	}
	c.viewer.Send(Event{Kind: kind, ID: b.id, Bundle: reading.Bundle()})
}

func (c *Cell) hideBar() {
	switch {
	case c.bar.id == "":
	case c.empty():
		c.send(Event{Kind: Clear})
	default:
		c.viewer.Send(Event{Kind: Update, ID: c.bar.id})
		c.untidy = true
	}
	c.bar.id = ""
}
