package mars

import (
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A loop is a warrior going round the same instructions, reading the same
// cells, while some fields grow by a fixed amount each lap.
// Its times count turns from the start of the first of the two laps.
type loop struct {
	length int
	pcs    [maxLoop]int32
	cells  []int32  // that it reads, or writes each lap
	fixed  []series // its writes to those cells
	moving []series // its other writes
	until  int      // when a test may come out differently
}

const maxLoop = 12 // instructions

// find reports whether a trace ends in two laps of a loop, with the next to start at pc.
func (l *loop) find(trace []effect, pc int32, core *lazyCore) bool {
	for length := 1; length <= min(maxLoop, len(trace)/2); length++ {
		if second := len(trace) - length; trace[second].pc == pc && trace[second-length].pc == pc {
			l.length = length
			return l.prove(trace[second-length:second], trace[second:], core)
		}
	}
	return false
}

// prove fills in l from two laps, and reports whether every later lap follows from them, as
// the comment in leap.go argues. That needs the same path and reads, linear instructions, and
// the same change in both laps to each tracked cell. No stream may have crossed the loop's cells.
func (l *loop) prove(first, second []effect, core *lazyCore) bool {
	size := core.size()
	l.until = never
	l.cells, l.fixed, l.moving = l.cells[:0], l.fixed[:0], l.moving[:0]
	var excess [maxTracked + 1]struct{ a, b int32 } // of the second lap's changes over the first's
	var used, streamed cellSet
	use := func(address int32) {
		if used&core.setOf(address) == 0 {
			used |= core.setOf(address)
			l.cells = append(l.cells, address)
		}
	}
	for line := range first {
		one, two := &first[line], &second[line]
		stream, reads := isStream(one, two), one.reads.list()
		if stream {
			reads = reads[:one.pointerReads] // The loop does not depend on the stream's target.
		}
		sameInstruction := one.pc == two.pc && one.fetched.form == two.fetched.form
		if !sameInstruction || !slices.Equal(reads, two.reads.addresses[:len(reads)]) {
			return false
		}
		if !stream {
			l.until = min(l.until, 2*(linearLaps(one, two, core)*l.length+line))
		}
		if l.until <= 4*l.length { // It holds for no more than the two laps that were run.
			return false
		}
		l.pcs[line] = one.pc
		use(one.pc)
		for _, address := range reads {
			use(address)
		}
		for i := range one.writeCount {
			w1, w2 := &one.writes[i], &two.writes[i]
			s := series{
				time: 2 * line, interval: 2 * l.length, count: never,
				parts: w1.parts, form: w1.after.form, decrements: stream && w1.cause == ByOpcode,
				address: between(w1.address, w2.address, size),
				a:       between(w1.after.a, w2.after.a, size),
				b:       between(w1.after.b, w2.after.b, size),
			}
			targets := core.setOf(w1.address) | core.setOf(w2.address)
			if s.decrements {
				streamed |= targets
			}
			switch {
			case s.decrements || targets == untracked:
				s.solver = *core.solver(s.address.stride)
				l.moving = append(l.moving, s)
			case w1.address == w2.address && w1.before.form == w1.after.form && w2.before.form == w2.after.form:
				use(w1.address)
				sum := &excess[core.index[w1.address]]
				sum.a += w2.after.a - w2.before.a - (w1.after.a - w1.before.a)
				sum.b += w2.after.b - w2.before.b - (w1.after.b - w1.before.b)
				l.fixed = append(l.fixed, s)
			default:
				return false
			}
		}
	}
	for i := range l.fixed {
		if sum := excess[core.index[l.fixed[i].address.first]]; sum.a%size != 0 || sum.b%size != 0 {
			return false
		}
	}
	return used&streamed == 0
}

// linearLaps returns for how many laps an instruction is sure to go on as it did in these two.
func linearLaps(one, two *effect, core *lazyCore) int {
	switch one.fetched.form.opcode() {
	case redcode.MOV, redcode.MOVDat, redcode.ADD, redcode.ADDBoth, redcode.SUB, redcode.SUBBoth, redcode.JMP, redcode.NOP:
		return never
	case redcode.JMZ, redcode.JMN, redcode.DJN:
		// These depend only on whether a field of the B-value is 0, or 1.
		size, laps := core.size(), never
		a, b := between(one.bValue.a, two.bValue.a, size), between(one.bValue.b, two.bValue.b, size)
		for _, field := range [...]progression{a, b} {
			if field.stride != 0 {
				s := core.solver(field.stride)
				laps = min(laps, s.reach(field.first, 0, size), s.reach(field.first, 1, size))
			}
		}
		return laps
	}
	// Any other instruction does the same again only with the same operands.
	if one.aValue == two.aValue && one.bValue == two.bValue {
		return never
	}
	return 0
}

// copyShifted makes l the same loop as another, so many cells on.
func (l *loop) copyShifted(other *loop, shift, size int32) {
	l.length, l.until = other.length, other.until
	l.cells = l.cells[:0]
	for line, pc := range other.pcs[:other.length] {
		l.pcs[line] = wrap(pc+shift, size)
	}
	for _, address := range other.cells {
		l.cells = append(l.cells, wrap(address+shift, size))
	}
	shifted := func(to, from []series) []series {
		to = append(to[:0], from...)
		for i := range to {
			to[i].address.first = wrap(to[i].address.first+shift, size)
		}
		return to
	}
	l.fixed, l.moving = shifted(l.fixed, other.fixed), shifted(l.moving, other.moving)
}
