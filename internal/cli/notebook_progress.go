package cli

import (
	"fmt"
	"sync"
	"time"

	"github.com/corebook/corebook/display"
)

// A long cell is first mentioned this soon, and then this often.
const (
	firstReminder    = 5 * time.Second
	reminderInterval = 30 * time.Second
)

// A cellWatcher shows how far a notebook has run. A bar is drawn only on a terminal,
// and only for work that reports progress, so a check also mentions each long cell in a line.
type cellWatcher struct {
	terminal *display.Terminal
	path     string
	cells    int
	remind   bool

	mu       sync.Mutex
	cell     int // 0 if none is running
	began    time.Time
	progress display.Progress
	reminder *time.Timer
}

// watch is an ipynb.Runner's Watch.
func (w *cellWatcher) watch(cell int, progress display.Progress) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if cell != w.cell {
		w.cell, w.began = cell, time.Now()
		w.remindAfter(firstReminder)
	}
	w.progress = progress
	if progress.Total > 0 {
		progress.Label = fmt.Sprintf("cell %d of %d: %s", cell, w.cells, progress.Label)
	}
	w.terminal.Progress(progress)
}

func (w *cellWatcher) stop() { w.watch(0, display.Progress{}) }

func (w *cellWatcher) remindAfter(delay time.Duration) {
	if w.reminder != nil {
		w.reminder.Stop()
	}
	if w.remind && w.cell != 0 {
		w.reminder = time.AfterFunc(delay, w.mention)
	}
}

func (w *cellWatcher) mention() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cell == 0 {
		return
	}
	spent := time.Since(w.began).Round(time.Second)
	line := fmt.Sprintf("%s: cell %d of %d has run for %s", w.path, w.cell, w.cells, spent)
	if w.progress.Done < w.progress.Total {
		line += ": " + display.Reading{Progress: w.progress}.Status()
	}
	w.terminal.Print(display.Stderr, line+"\n")
	w.remindAfter(reminderInterval)
}
