package tape

import (
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

// A recipe spells out one step:
//
//	turn cycles wording queued writes index value  (pointer cell)×2 address... (address form origin a b)...
//
// The first seven are plain numbers; index and value are what went into P-space.
// Each of the others is a pair: which of a few numbers that the reader already has to
// start from, and what to add to it. Addresses start from the running cell or wherever
// fields point from there, and a cell's parts from what it or the A-operand's cell holds.
// Any number can be spelled so; the gain is that a loop repeats its recipes wherever it
// is in the core, which leaves about a bit an instruction.
type recipe struct {
	numbers []int
	hint    []int // an earlier recipe, to follow where it fits
	size    int   // of the core, at which all numbers wrap
}

// near is how far off a known number may be and still be taken as the start:
// as far as a step can count a field up or down.
const near = 2

// describe puts a step in r.draft, and applies it to r.core.
func (r *recorder) describe(step *mars.Step, now *replay.Snapshot, last *precedent) {
	var store mars.Store
	if step.Store != nil {
		store = *step.Store
	}
	d := &r.draft
	d.hint = last.recipe
	d.numbers = append(d.numbers[:0], now.Turn(), now.Cycle()+1-step.Cycle, last.wordingID,
		len(step.Queued), len(step.Writes), store.Index, store.Value)

	a, b := r.targets(step.PC)
	viaAA, viaAB := r.targets(a)
	viaBA, viaBB := r.targets(b)
	places := []int{step.PC, a, b, viaAA, viaAB, viaBA, viaBB}
	aWay, bWay := r.setup.Ways(step)
	d.spell(aWay.Pointer, places)
	d.spell(aWay.Cell, places)
	d.spell(bWay.Pointer, places)
	d.spell(bWay.Cell, places)
	for _, address := range step.Queued {
		d.spell(address, places)
	}
	for i := range step.Writes {
		write := &step.Writes[i]
		old, source, whole := r.core[write.Address], r.core[step.A], write.Parts == mars.WholeCell
		after := cell{old.form, write.After.A, write.After.B, old.origin}
		if whole {
			after.form, after.origin = r.form(write.After), r.origin(now, write.Address)
		}
		d.spell(write.Address, places)
		d.spellID(after.form, source.form, whole)
		d.spellID(after.origin, source.origin, whole)
		d.spell(int(after.a), []int{int(old.a), int(source.a), int(source.b), 0})
		d.spell(int(after.b), []int{int(old.b), int(source.b), int(source.a), 0})
		r.core[write.Address] = after
	}
}

// targets returns where the two fields of a cell point.
func (r *recorder) targets(address int) (a, b int) {
	cell := &r.core[address]
	return r.draft.sum(address, int(cell.a)), r.draft.sum(address, int(cell.b))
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

// spellID spells a form or an origin, which does not wrap, from the old one, the source's or 0.
func (d *recipe) spellID(id, source int32, whole bool) {
	switch {
	case !whole:
		d.numbers = append(d.numbers, 0, 0)
	case id == source:
		d.numbers = append(d.numbers, 1, 0)
	default:
		d.numbers = append(d.numbers, 2, int(id))
	}
}
