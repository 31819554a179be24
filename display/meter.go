package display

import (
	"fmt"
	"strings"
	"time"

	"github.com/corebook/corebook/internal/text"
)

// Quick work shows no bar, and a bar is redrawn no faster than it can be read.
const (
	meterDelay    = 300 * time.Millisecond
	meterInterval = 100 * time.Millisecond
)

// A Meter follows one piece of work after another. It says when a progress bar
// is worth drawing, and estimates the time left. The zero Meter is ready.
type Meter struct {
	last        Progress
	began, next time.Time
}

// A Reading is a Progress with its estimate of the time left.
type Reading struct {
	Progress
	Left time.Duration // 0 is not known
}

// Read takes in the state of the work, and reports whether to draw it now. It
// is never due once the work is over.
func (m *Meter) Read(p Progress, now time.Time) (reading Reading, due bool) {
	if m.last.Done >= m.last.Total || p.Label != m.last.Label || p.Done < m.last.Done {
		m.began, m.next = now, now.Add(meterDelay)
	}
	m.last = p
	if p.Done >= p.Total || now.Before(m.next) {
		return Reading{}, false
	}
	m.next = now.Add(meterInterval)
	reading.Progress = p
	if p.Done > 0 {
		reading.Left = time.Duration(min(float64(now.Sub(m.began))*float64(p.Total-p.Done)/float64(p.Done), 1e18))
	}
	return reading, true
}

// Status is the words beside the bar.
func (r Reading) Status() string {
	words := []string{fmt.Sprintf("%s %d%%", r.Label, r.scaled(100))}
	if r.Left > 0 {
		words = append(words, max(r.Left.Round(time.Second), time.Second).String()+" left")
	}
	if r.Note != "" {
		words = append(words, r.Note)
	}
	return text.Printable(strings.Join(words, " · "))
}

// String is the bar and its words on one line.
func (r Reading) String() string {
	const width = 20
	filled := r.scaled(width)
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled) + " " + r.Status()
}

// HTML is the bar for a browser.
func (r Reading) HTML() string { return render("progress", r) }

func (r Reading) scaled(whole int) int {
	return min(max(int(float64(whole)*float64(r.Done)/float64(max(r.Total, 1))), 0), whole)
}
