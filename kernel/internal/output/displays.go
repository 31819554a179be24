package output

import (
	"fmt"
	"sync"

	"github.com/corebook/corebook/display"
)

// Displays remembers, from cell to cell, how many outputs each display id has in
// the front end. A bundle may be several outputs, and each needs an id of its own
// to be updated. The zero Displays is ready.
type Displays struct {
	mu     sync.Mutex
	sizes  map[string]displaySize
	period int // counts the cells and clears, each of which may remove added outputs
}

// A displaySize counts the outputs of a display.
type displaySize struct {
	inPlace int // those that it was first shown with
	added   int // those that updates had no room for
	addedIn int // the period in which they were added
}

// split returns the events, of one output each, that carry out an event of a cell.
//
// The protocol can neither insert nor delete an output. So an update with fewer
// outputs than its display blanks the rest, and one with more adds them at the end
// of the running cell. Either leaves that cell untidy.
func (d *Displays) split(e Event) (events []Event, tidy bool) {
	if e.Kind == Clear {
		d.startAfresh()
	}
	if e.Kind != Display && e.Kind != Update {
		return []Event{e}, true
	}
	outputs := e.Bundle.Outputs()
	add := func(kind Kind, i int, bundle display.Bundle) {
		events = append(events, Event{Kind: kind, ID: outputID(e.ID, i), Bundle: bundle})
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	size, known := d.sizes[e.ID]
	if e.Kind == Display || !known {
		for i, output := range outputs {
			add(e.Kind, i, output)
		}
		if e.Kind == Display {
			d.remember(e.ID, displaySize{inPlace: len(outputs)})
		}
		return events, true
	}

	if size.addedIn != d.period {
		for i := range size.added {
			add(Update, size.inPlace+i, display.Bundle{})
		}
		size.added = 0
	}
	room := size.inPlace + size.added
	for i, output := range outputs {
		if i >= size.inPlace { // What stands above the added outputs is not theirs to hide.
			output.Covers = min(output.Covers, i-size.inPlace)
		}
		if i < room {
			add(Update, i, output)
		} else {
			add(Display, i, output)
			size.added++
			size.addedIn = d.period
		}
	}
	for i := len(outputs); i < room; i++ {
		add(Update, i, display.Bundle{})
	}
	d.remember(e.ID, size)
	return events, len(outputs) == size.inPlace && size.added == 0
}

func (d *Displays) startAfresh() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.period++
}

func (d *Displays) forget(cleared []Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, e := range cleared {
		delete(d.sizes, e.ID)
	}
}

func (d *Displays) remember(id string, size displaySize) {
	if d.sizes == nil {
		d.sizes = map[string]displaySize{}
	}
	if id != "" {
		d.sizes[id] = size
	}
}

// outputID names one output of a display.
func outputID(id string, i int) string {
	if id == "" || i == 0 {
		return id
	}
	return fmt.Sprintf("%s (output %d)", id, i+1)
}
