package output

import (
	"time"

	"github.com/corebook/corebook/display"
)

// A Cell sends its events in batches. One leaves when it is this old or this large.
const (
	batchTime   = 50 * time.Millisecond
	batchEvents = 64
	batchBytes  = 32 << 10
)

func (c *Cell) print(stream display.Stream, text string) {
	for text != "" {
		if c.text.Len() == 0 || c.pending[len(c.pending)-1].Stream != stream {
			c.queue(Event{Kind: Print, Stream: stream})
		}
		piece := prefix(text, batchBytes)
		c.text.WriteString(piece)
		text = text[len(piece):]
		if c.text.Len() >= batchBytes {
			c.flush()
		}
	}
}

func (c *Cell) queue(e Event) {
	c.endText()
	if len(c.pending) >= batchEvents {
		c.flush()
	}
	c.pending = append(c.pending, e)
	if c.timer == nil {
		c.timer = time.AfterFunc(batchTime, func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.flush()
		})
	}
}

// endText completes the last pending Print, so that no more is added to it.
func (c *Cell) endText() {
	if c.text.Len() > 0 {
		c.pending[len(c.pending)-1].Text = c.text.String()
		c.text.Reset()
	}
}

func (c *Cell) flush() {
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
	c.endText()
	for _, e := range c.pending {
		if e.Kind != Update {
			c.hideBar()
		}
		if e.Kind == Clear {
			c.forgetShown()
		}
		c.shown.Apply(e)
		c.send(e)
	}
	c.pending = nil
}
