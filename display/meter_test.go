package display_test

import (
	"testing"
	"time"

	"github.com/corebook/corebook/display"
)

func TestMeter(t *testing.T) {
	var meter display.Meter
	start := time.Unix(0, 0)
	for _, step := range []struct {
		ms, done int
		want     string
	}{
		{0, 0, ""},
		{100, 1, ""}, // too soon to tell that it is slow
		{2000, 25, "█████░░░░░░░░░░░░░░░ match 25% · 6s left · 3 to 2"},
		{2010, 26, ""}, // just drawn
		{4000, 100, ""},
		{9000, 10, ""}, // new work starts a new clock
		{10000, 50, "██████████░░░░░░░░░░ match 50% · 1s left · 3 to 2"},
	} {
		got := ""
		progress := display.Progress{Label: "match", Done: step.done, Total: 100, Note: "3 to 2"}
		if reading, due := meter.Read(progress, start.Add(time.Duration(step.ms)*time.Millisecond)); due {
			got = reading.String()
		}
		if got != step.want {
			t.Errorf("at %d ms: %q, want %q", step.ms, got, step.want)
		}
	}
}
