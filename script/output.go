package script

import (
	"io"
	"slices"
	"sync"

	"github.com/corebook/corebook/display"
)

// A cellOutput passes output on until its cell is over. A cell that was stopped
// inside a native call runs on for a moment, and must not write into the next.
type cellOutput struct {
	mutex sync.Mutex
	out   display.Output // nil once the cell is over

	displayed map[string]bool // the ids that this cell has shown
	warned    []string
	unsolved  error // of the first wrong answer in a graded cell
}

func (o *cellOutput) close() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.out = nil
}

func (o *cellOutput) use(f func(display.Output)) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.out != nil {
		f(o.out)
	}
}

func (o *cellOutput) Print(stream display.Stream, text string) {
	o.use(func(out display.Output) { out.Print(stream, text) })
}

// warnOnce prints a warning unless the cell has had it, or enough of them, already.
func (o *cellOutput) warnOnce(stream display.Stream, text string) {
	const enough = 20
	if len(o.warned) < enough && !slices.Contains(o.warned, text) {
		o.warned = append(o.warned, text)
		o.Print(stream, text)
	}
}

// Display replaces what the cell has already shown under that id.
func (o *cellOutput) Display(id string, bundle display.Bundle) {
	o.use(func(out display.Output) {
		if o.displayed[id] {
			out.Update(id, bundle)
			return
		}
		if o.displayed == nil {
			o.displayed = map[string]bool{}
		}
		o.displayed[id] = id != ""
		out.Display(id, bundle)
	})
}

func (o *cellOutput) Update(id string, bundle display.Bundle) {
	o.use(func(out display.Output) { out.Update(id, bundle) })
}

func (o *cellOutput) Clear(wait bool) {
	o.use(func(out display.Output) {
		clear(o.displayed)
		out.Clear(wait)
	})
}

func (o *cellOutput) Progress(progress display.Progress) {
	o.use(func(out display.Output) { out.Progress(progress) })
}

// Input holds no lock while it waits, or the cell could not be stopped.
func (o *cellOutput) Input(prompt string, password bool) (string, error) {
	var asked display.Output
	o.use(func(out display.Output) { asked = out })
	if asked == nil {
		return "", io.EOF
	}
	return asked.Input(prompt, password)
}
