package replay

import (
	"slices"

	"github.com/corebook/corebook/mars"
)

// A deviation is the step at which a turning point made a warrior act differently.
type deviation struct {
	step, otherwise mars.Step // with the turning point, and without it
	cell            int       // that the turning point had changed and the step used, or noCell
}

const noCell = -1

// compare plays two runs alone side by side, and returns where they part, or nil. That is the
// first step to go or write elsewhere, if it uses a changed cell. If it does not, the harm was
// passed on by an earlier step: the first that wrote something else.
func (e *experiment) compare(with, without *playback) *deviation {
	changed := make([]bool, e.setup.Rules.CoreSize)
	for address := range changed {
		changed[address] = with.Cell(address) != without.Cell(address)
	}
	var first *deviation
	for with.Steps() < e.cycle && !with.Done() && !without.Done() && e.ctx.Err() == nil {
		step, otherwise := with.step(), without.step()
		parted := !sameCourse(step, otherwise)
		if !parted && (first != nil || sameValues(step, otherwise)) {
			continue
		}
		d := &deviation{cloneStep(step), cloneStep(otherwise), usedCell(step, changed)}
		if first == nil || d.cell != noCell {
			first = d
		}
		if parted {
			break
		}
	}
	return first
}

// usedCell returns the first cell of a set that a step ran or read, or noCell.
func usedCell(step *mars.Step, cells []bool) int {
	if cells[step.PC] {
		return step.PC
	}
	if i := slices.IndexFunc(step.Reads, func(address int) bool { return cells[address] }); i >= 0 {
		return step.Reads[i]
	}
	return noCell
}

// sameCourse reports whether two steps ran the same cell, put their results in the same cell, and went the same way.
func sameCourse(a, b *mars.Step) bool {
	return a.PC == b.PC && slices.Equal(a.Queued, b.Queued) && target(a) == target(b)
}

// target returns the cell that a step put its result in, or noCell.
func target(step *mars.Step) int {
	if last := len(step.Writes) - 1; last >= 0 && step.Writes[last].Cause == mars.ByOpcode {
		return step.Writes[last].Address
	}
	return noCell
}

// sameValues reports whether two steps wrote the same things to the same places.
func sameValues(a, b *mars.Step) bool {
	sameStore := a.Store == b.Store || a.Store != nil && b.Store != nil && *a.Store == *b.Store
	return sameStore && slices.EqualFunc(a.Writes, b.Writes, sameWrite)
}

func sameWrite(a, b mars.Write) bool {
	switch {
	case a.Address != b.Address || a.Parts != b.Parts:
		return false
	case a.Parts == mars.FieldA:
		return a.After.A == b.After.A
	case a.Parts == mars.FieldB:
		return a.After.B == b.After.B
	case a.Parts == mars.WholeCell:
		return a.After == b.After
	}
	return a.After.A == b.After.A && a.After.B == b.After.B
}
