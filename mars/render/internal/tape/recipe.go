package tape

import (
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

// A recipe spells out one step:
//
//	turn cycles death queued writes  address...  [source (address form a b)...]
//
// The first five are plain numbers. Each of the others is a pair: which of a few
// numbers that the reader already has to start from, and what to add to it.
// Addresses start from the running cell or wherever fields point from there, and
// a cell's parts from what it or the source cell holds. Any number can be spelled
// so; the gain is that a loop repeats its recipes wherever it is in the core,
// which leaves about a bit an instruction.
type recipe struct {
	numbers []int
	hint    []int // an earlier recipe, to follow where it fits
	size    int   // of the core, at which all numbers wrap
}

// near is how far off a known number may be and still be taken as the start:
// as far as a step can count a field up or down.
const near = 2

// describe puts a step in r.draft, and applies it to r.core.
func (r *recorder) describe(step *mars.Step, now *replay.Snapshot, hint []int) {
	d := &r.draft
	d.hint = hint
	d.numbers = append(d.numbers[:0], now.Turn(), now.Cycle()+1-step.Cycle, int(step.Death))
	d.numbers = append(d.numbers, len(step.Queued), len(step.Writes))

	a, b := d.sum(step.PC, r.core[step.PC].a), d.sum(step.PC, r.core[step.PC].b)
	atA, atB := r.core[a], r.core[b]
	places := []int{step.PC, a, b, d.sum(a, atA.a), d.sum(a, atA.b), d.sum(b, atB.a), d.sum(b, atB.b)}
	for _, address := range step.Queued {
		d.spell(address, places)
	}
	if len(step.Writes) > 0 {
		d.spell(step.A, places)
	}
	for i := range step.Writes {
		address := step.Writes[i].Address
		old, source, after := r.core[address], r.core[step.A], r.cell(step.Writes[i].After)
		d.spell(address, places)
		d.spellForm(after.form, old.form, source.form, step.Writes[i].Parts == mars.WholeCell)
		d.spell(after.a, []int{old.a, source.a, source.b, 0})
		d.spell(after.b, []int{old.b, source.b, source.a, 0})
		r.core[address] = after
	}
}

// sum adds two numbers of the core, or one and a difference.
func (d *recipe) sum(x, y int) int {
	x += y
	switch {
	case x >= d.size:
		return x - d.size
	case x < 0:
		return x + d.size
	}
	return x
}

func (d *recipe) spell(value int, known []int) {
	if i := len(d.numbers); i < len(d.hint) && d.hint[i] < len(known) && d.hint[i+1] < d.size &&
		d.sum(known[d.hint[i]], d.hint[i+1]) == value {
		d.numbers = append(d.numbers, d.hint[i], d.hint[i+1])
		return
	}
	best, least := 0, near+1
	for i, number := range known {
		if off := max(d.difference(value, number), d.difference(number, value)); off < least {
			best, least = i, off
		}
	}
	d.numbers = append(d.numbers, best, d.difference(value, known[best]))
}

// difference is x - y, the short way round the core.
func (d *recipe) difference(x, y int) int {
	difference := d.sum(x, -y)
	if difference > d.size/2 {
		difference -= d.size
	}
	return difference
}

// spellForm spells a form, which does not wrap, from the old one, the source's or 0.
func (d *recipe) spellForm(form, old, source int, whole bool) {
	switch {
	case !whole:
		d.numbers = append(d.numbers, 0, form-old)
	case form == source:
		d.numbers = append(d.numbers, 1, 0)
	default:
		d.numbers = append(d.numbers, 2, form)
	}
}
