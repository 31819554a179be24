package replay

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// An edit is a change made from outside, once so many instructions have run.
// Going back undoes it and going forward makes it again, until an edit at an
// earlier moment replaces it.
type edit struct {
	steps       int
	turns       []int  // that each living warrior had had by then
	cells       Cells  // that it replaces
	description string // what the debugger did, for an explanation
	apply       func(*mars.Machine) error
	record      func(r *recorder, byHand event) // tells the recorder of an explanation
}

// edit makes a change to the snapshot's round.
func (s *Snapshot) edit(e edit) error {
	for i := range e.cells.Count {
		s.origins[s.Wrap(e.cells.First+i)] = nowhere
	}
	return e.apply(s.machine)
}

// Fill puts an instruction in a range of cells, which keep their owners.
func (d *Debugger) Fill(cells Cells, value redcode.Instruction) error {
	where := fmt.Sprint("cell ", cells.First)
	if cells.Count > 1 {
		where = fmt.Sprintf("cells %d to %d", cells.First, d.Wrap(cells.First+cells.Count-1))
	}
	return d.timeline.edit(edit{
		cells: cells, description: fmt.Sprintf("put %s on %s", code(d.Format(value)), where),
		apply: func(m *mars.Machine) error {
			for i := range cells.Count {
				m.SetCell(cells.First+i, value)
			}
			return nil
		},
		record: func(r *recorder, byHand event) { r.cellsFilled(cells, byHand) },
	})
}

// SetProcesses replaces the queue of a living warrior, next first.
func (d *Debugger) SetProcesses(warrior int, addresses []int) error {
	addresses = slices.Clone(addresses)
	return d.timeline.edit(edit{
		description: "replaced its processes",
		apply:       func(m *mars.Machine) error { return m.SetProcesses(warrior, addresses) },
		record:      func(r *recorder, byHand event) { r.queueReplaced(warrior, len(addresses), byHand) },
	})
}

// SetPrivate changes a cell of a warrior's P-space. The index and the value wrap.
func (d *Debugger) SetPrivate(warrior, index, value int) error {
	return d.timeline.edit(edit{
		description: fmt.Sprintf("set cell %d of its P-space to %d", index, value),
		apply: func(m *mars.Machine) error {
			m.PSpace().Set(warrior, index, value)
			return nil
		},
		record: func(*recorder, event) {},
	})
}
