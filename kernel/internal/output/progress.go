package output

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/corebook/corebook/display"
)

// An editor stores a bar that is showing when the notebook is saved, and keeps one
// when the kernel restarts. So there a script draws the bar, and takes it down
// unless it is sent again in time. All that is left says that the cell did not finish.
const (
	pulseInterval = time.Second
	barLife       = 3 * pulseInterval
	unfinished    = "Not finished: "
)

// The protocol cannot delete one output. So a bar that is alone in its cell is
// cleared away; one among other output is blanked, and the cell is drawn again
// without the blanks when it ends. A viewer that cannot redraw gets only the
// first kind.
type bar struct {
	meter  display.Meter
	id     string // of the bar that is showing
	latest display.Bundle
	pulse  *time.Timer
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
	b.latest = display.Bundle{Text: reading.String()}
	if c.viewer.Redraws {
		b.latest = expiring(reading)
	}
	c.sendBar(kind)
}

// sendBar goes on sending it, as work may be slow to report.
func (c *Cell) sendBar(kind Kind) {
	c.viewer.Send(Event{Kind: kind, ID: c.bar.id, Bundle: c.bar.latest})
	if c.bar.pulse != nil {
		c.bar.pulse.Reset(pulseInterval)
		return
	}
	c.bar.pulse = time.AfterFunc(pulseInterval, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.bar.id != "" {
			c.sendBar(Update)
		}
	})
}

func expiring(reading display.Reading) display.Bundle {
	bar := reading.HTML()
	reading.Left = 0
	words := unfinished + reading.Status()
	const script = `{
  element.innerHTML = %s;
  const bar = element.firstChild;
  setTimeout(() => bar.replaceChildren(%s), %d);
}`
	return display.Bundle{Text: words, Script: fmt.Sprintf(script, quoted(bar), quoted(words), barLife.Milliseconds())}
}

// quoted is a JavaScript string, with no tag left in it to end a script.
func quoted(s string) []byte {
	literal, _ := json.Marshal(s) // A string does not fail.
	return literal
}

// IsBar reports whether the forms of a stored output are those of a progress bar, of any release.
func IsBar[T ~string](forms map[string]T) bool {
	text := string(forms[Text])
	return forms[Script] != "" && strings.HasPrefix(text, unfinished) ||
		strings.Contains(string(forms[HTML]), "<progress") && strings.ContainsAny(text, "█░")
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
