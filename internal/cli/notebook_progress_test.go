package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/corebook/corebook/display"
)

func TestACheckMentionsLongCells(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		w := &cellWatcher{terminal: &display.Terminal{Err: &log}, path: "a.ipynb", cells: 9, remind: true}
		w.watch(1, display.Progress{})
		time.Sleep(4 * time.Second)
		w.watch(2, display.Progress{})
		time.Sleep(10 * time.Second)
		w.watch(2, display.Progress{Label: "match", Done: 1, Total: 4})
		time.Sleep(30 * time.Second)
		w.stop()
		time.Sleep(time.Hour)
		const want = "a.ipynb: cell 2 of 9 has run for 5s\na.ipynb: cell 2 of 9 has run for 35s: match 25%\n"
		if log.String() != want {
			t.Errorf("got %q", &log)
		}
	})
}
