package output

import (
	"fmt"
	"html/template"
	"strings"
	"sync"
	"time"

	"github.com/corebook/corebook/kernel/display"
	"github.com/google/uuid"
)

const (
	barDelay    = 400 * time.Millisecond // quicker work gets no bar
	barInterval = 200 * time.Millisecond
)

// The protocol cannot delete one output. So a bar that is alone in its cell is
// cleared away; one among other output is blanked, and the cell is drawn again
// without the blanks when it ends. A viewer that cannot redraw gets only the
// first kind.
type bar struct {
	last         display.Progress
	since, drawn time.Time // when the work began, and was last drawn
	base         int       // how much was done at since
	id           string    // of the bar that is showing
	blanks       bool
	barred       bool
}

// Progress shows a bar, with the time left, for work that turns out to be long.
func (c *Cell) Progress(p display.Progress) {
	if !c.viewer.Live {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	b, now := &c.bar, time.Now()
	if p.Done >= p.Total {
		c.hideBar()
		b.last = display.Progress{}
		return
	}
	if p.Label != b.last.Label || p.Total != b.last.Total || p.Done < b.last.Done {
		b.since, b.base = now, p.Done
	}
	b.last = p
	if now.Sub(b.since) < barDelay || now.Sub(b.drawn) < barInterval {
		return
	}
	c.flush()
	if b.barred || len(c.shown.Events) > 0 && !c.viewer.Redraws {
		return
	}
	kind := Update
	if b.id == "" {
		kind, b.id = Display, uuid.NewString()
	}
	b.drawn = now
	c.viewer.Send(Event{Kind: kind, ID: b.id, Bundle: b.bundle(now)})
}

func (c *Cell) hideBar() {
	switch {
	case c.bar.id == "":
	case len(c.shown.Events) == 0:
		c.viewer.Send(Event{Kind: Clear})
		c.bar.blanks = false
	default:
		c.viewer.Send(Event{Kind: Update, ID: c.bar.id})
		c.bar.blanks = true
	}
	c.bar.id = ""
}

func (c *Cell) eraseBars() {
	c.hideBar()
	if !c.bar.blanks {
		return
	}
	c.bar.blanks = false
	c.viewer.Send(Event{Kind: Clear, Wait: len(c.shown.Events) > 0})
	for _, e := range c.shown.Events {
		c.viewer.Send(e)
	}
}

var barTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("bar").Parse(
		`<progress value="{{.Done}}" max="{{.Total}}" style="width:16em;vertical-align:middle"></progress> {{.Text}}`))
})

func (b *bar) bundle(now time.Time) display.Bundle {
	p := b.last
	parts := []string{strings.TrimSpace(fmt.Sprintf("%s %d%%", p.Label, 100*p.Done/max(p.Total, 1)))}
	if done := p.Done - b.base; done > 0 {
		left := time.Duration(float64(now.Sub(b.since)) * float64(p.Total-p.Done) / float64(done))
		parts = append(parts, max(left.Round(time.Second), time.Second).String()+" left")
	}
	if p.Note != "" {
		parts = append(parts, p.Note)
	}
	text := strings.Join(parts, " · ")
	var html strings.Builder
	_ = barTemplate().Execute(&html, struct { // cannot fail: a fixed template, into memory
		display.Progress
		Text string
	}{p, text})
	return display.Bundle{Text: text, HTML: html.String()}
}
