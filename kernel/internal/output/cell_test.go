package output

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/corebook/corebook/display"
	"github.com/google/go-cmp/cmp"
)

// A screen is a front end: it keeps what was sent, and what that leaves showing.
type screen struct {
	mu   sync.Mutex
	sent []Event
	Record
}

func (s *screen) cell(redraws bool) *Cell {
	return NewCell(Viewer{Live: true, Redraws: redraws, Send: func(e Event) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.sent = append(s.sent, e)
		s.Apply(e)
	}})
}

func (s *screen) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var parts []string
	for _, e := range s.Merged() {
		parts = append(parts, e.Text+e.Bundle.Text)
	}
	return strings.Join(parts, "|")
}

func (s *screen) messages() []Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sent
}

func work(c *Cell, upTo int) {
	for done := range upTo + 1 {
		c.Progress(display.Progress{Label: "match", Done: done, Total: 100})
		time.Sleep(100 * time.Millisecond)
	}
}

func TestPrintsAreBatchedButNotHeldBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		c := s.cell(true)
		for i := range 5000 {
			c.Print(display.Stdout, fmt.Sprintln(i))
		}
		time.Sleep(2 * batchTime)
		if lines := strings.Count(s.String(), "\n"); lines != 5000 || len(s.sent) != 1 {
			t.Errorf("%d lines in %d messages", lines, len(s.sent))
		}
	})
}

func TestCaps(t *testing.T) {
	for name, c := range map[string]struct {
		show func(*Cell)
		mark string
		want int
	}{
		"lines":    {func(c *Cell) { c.Print(display.Stdout, strings.Repeat("€\n", 7)) }, "€", maxLines},
		"bytes":    {func(c *Cell) { c.Print(display.Stdout, strings.Repeat("€", 1000)) }, "€", maxTextBytes / 3},
		"displays": {func(c *Cell) { c.Display("", display.Bundle{Text: "€"}) }, "€", maxBundles},
	} {
		var s screen
		cell := s.cell(true)
		for range 4000 {
			c.show(cell)
		}
		cell.End(false)
		kept, notes := strings.Count(s.String(), c.mark), strings.Count(s.String(), "Output cut")
		if kept != c.want || notes != 1 {
			t.Errorf("%s: kept %d with %d notes, want %d with one", name, kept, notes, c.want)
		}
		cell.Clear(false)
		c.show(cell)
		cell.End(false)
		if !strings.HasPrefix(s.String(), c.mark) {
			t.Errorf("%s: still cut after a clear", name)
		}
	}
}

func TestLongTextIsSplitBetweenCharacters(t *testing.T) {
	var s screen
	c, text := s.cell(true), strings.Repeat("€", 100_000)
	c.Print(display.Stdout, text)
	c.End(false)
	for _, e := range s.sent {
		if !utf8.ValidString(e.Text) || len(e.Text) > 2*batchBytes {
			t.Fatalf("a bad piece of %d bytes", len(e.Text))
		}
	}
	if s.String() != text {
		t.Error("the pieces are not the text")
	}
}

func TestWaitingClearAndUpdates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		c := s.cell(true)
		c.Print(display.Stdout, "old")
		c.Clear(true)
		c.Display("d", display.Bundle{Text: "0"})
		for i := range 10_000 {
			c.Update("d", display.Bundle{Text: fmt.Sprint(i)})
		}
		c.Clear(true)
		c.End(false)
		if s.String() != "9999" || len(s.sent) != 3 {
			t.Errorf("shows %q after %d messages", s.String(), len(s.sent))
		}
		c.End(true)
		if s.String() != "" {
			t.Errorf("a result did not clear %q", s.String())
		}
	})
}

func TestProgressShowsTheTimeLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		c := s.cell(true)
		work(c, 1)
		if len(s.messages()) != 0 {
			t.Error("quick work got a bar")
		}
		work(c, 40)
		sent := s.messages()
		if bar := sent[len(sent)-1].Bundle.Script; !strings.Contains(bar, "40% · 6s left") {
			t.Errorf("shows %s", bar)
		}
		if s.String() != "Not finished: match 40%" {
			t.Errorf("a notebook saved now says %q", s.String())
		}
		time.Sleep(barLife - time.Millisecond)
		if len(s.messages()) == len(sent) {
			t.Error("the bar of silent work has expired")
		}
		c.End(false)
		if len(s.Events) != 0 {
			t.Errorf("left %+v", s.Events)
		}
	})
}

func TestAConsoleIsNeverSentTextTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s screen
		c := s.cell(false)
		c.Print(display.Stdout, "once")
		work(c, 100)
		c.End(false)
		if len(s.sent) != 1 {
			t.Errorf("sent %+v", s.sent)
		}
	})
}

// Whatever a cell does, it ends as it would have without progress and pauses.
func TestProgressAndTimingLeaveNoTrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bars := 0
		for seed := range uint64(120) {
			random := rand.New(rand.NewPCG(seed, 1))
			var slow, quick screen
			watched, plain := slow.cell(seed%3 != 0), quick.cell(true)
			for i := range 12 {
				action, flag, text := random.IntN(8), random.IntN(2) == 0, fmt.Sprint(i)
				if action > 4 {
					work(watched, []int{3, 10, 100}[action-5])
				}
				for _, c := range []*Cell{watched, plain} {
					switch action {
					case 0:
						c.Print(display.Stdout, text)
					case 1:
						c.Print(display.Stderr, text)
					case 2:
						c.Display(fmt.Sprint(flag), display.Bundle{Text: text})
					case 3:
						c.Update(fmt.Sprint(flag), display.Bundle{Text: text})
					case 4:
						c.Clear(flag)
					}
				}
			}
			watched.End(seed%2 == 0)
			plain.End(seed%2 == 0)
			if diff := cmp.Diff(quick.Merged(), slow.Merged(), cmp.AllowUnexported(display.Bundle{})); diff != "" {
				t.Fatalf("seed %d: %s", seed, diff)
			}
			bars += strings.Count(fmt.Sprint(slow.sent), unfinished)
		}
		if bars == 0 {
			t.Error("no bar was ever shown")
		}
	})
}

func TestAnUpdateMayChangeHowManyOutputsADisplayHas(t *testing.T) {
	three := display.Stack(display.Heading("table"), display.Bundle{Text: "chart", PNG: []byte{1}}, display.Note("note"))
	var displays Displays
	var cells []*Record
	start := func() *Cell {
		own := &Record{}
		cells = append(cells, own)
		return NewCell(Viewer{Redraws: true, Displays: &displays, Send: func(e Event) {
			for _, cell := range cells {
				if cell == own || e.Kind == Update {
					cell.Apply(e)
				}
			}
		}})
	}
	want := func(c *Cell, want string) {
		t.Helper()
		c.End(false)
		var shown []string
		for _, cell := range cells {
			shown = append(shown, (&screen{Record: *cell}).String())
		}
		if got := strings.Join(shown, " / "); got != want {
			t.Errorf("shows %q, want %q", got, want)
		}
	}

	c := start()
	c.Display("grows", display.Bundle{Text: "soon"})
	c.Display("shrinks", three)
	c.Display("gone", three)
	c.Update("grows", three)
	c.Update("shrinks", display.Bundle{Text: "done"})
	c.Update("never shown", three)
	want(c, "table|chart|note|done|table|chart|note")

	c = start()
	c.Update("gone", display.Bundle{Text: "-"})
	c.Update("shrinks", three)
	want(c, "table|chart|note|table|-|| / chart|note")

	c = start()
	c.Display("cleared", display.Bundle{Text: "soon"})
	want(c, "table|chart|note|table|-|| / chart|note / soon")
	c.Clear(false)
	c.Update("cleared", three)
	c.Update("shrinks", three)
	want(c, "table|chart|note|table|-|| / | / chart|note")
}
