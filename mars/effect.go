package mars

import "slices"

// An effect is all that one instruction did, in the engine's own terms and with
// no pointers. The generated interpreter fills it in through the methods below.
type effect struct {
	pc, a, b       int32 // the instruction's address, and where its operands led
	fetched        cell
	aValue, bValue cell
	reads          reads
	pointerReads   int32    // how many of them the operands made, before the operation's
	writes         [4]write // two side effects and two fields
	queued         [2]int32
	pIndex, pValue int32

	writeCount, queuedCount uint8
	stored                  bool
	death                   Death
}

// reads lists every read, repeats included, in an order that the instruction's form fixes.
type reads struct {
	addresses [11]int32
	count     int32
}

func (r *reads) list() []int32 { return r.addresses[:r.count] }

type write struct {
	address       int32
	before, after cell
	parts         Parts
	cause         Cause
}

func (e *effect) begin(pc int32, fetched cell) {
	e.pc, e.fetched = pc, fetched
	e.reads, e.writeCount, e.queuedCount = reads{}, 0, 0
	e.stored, e.death = false, NoDeath
}

func (e *effect) read(address int32) {
	e.reads.addresses[e.reads.count] = address
	e.reads.count++
}

func (e *effect) writing(address int32, before cell, parts Parts, cause Cause) {
	w := &e.writes[e.writeCount]
	w.address, w.before, w.parts, w.cause = address, before, parts, cause
}

func (e *effect) wrote(after cell) {
	e.writes[e.writeCount].after = after
	e.writeCount++
}

func (e *effect) queue(address int32) {
	e.queued[e.queuedCount] = address
	e.queuedCount++
}

// describe fills in m.step from the effect of the instruction that a warrior has just run.
func (m *Machine) describe(warrior int) {
	e, step := &m.effect, &m.step
	step.Cycle, step.Warrior = m.cycle+1, warrior
	e.fetched.unpackInto(&step.Instruction)
	step.PC, step.A, step.B = int(e.pc), int(e.a), int(e.b)
	step.Death, step.Processes = e.death, m.queues[warrior].len()
	step.Reads, step.Writes, step.Queued = step.Reads[:0], step.Writes[:0], step.Queued[:0]
	step.Store = nil
	for _, address := range e.reads.list() {
		if address != e.pc && !slices.Contains(step.Reads, int(address)) {
			step.Reads = append(step.Reads, int(address))
		}
	}
	for i := range e.writeCount {
		w := &e.writes[i]
		// The two fields of one result are one Write.
		if i == 0 || e.writes[i-1].cause != ByOpcode {
			step.Writes = append(step.Writes, Write{})
			added := &step.Writes[len(step.Writes)-1]
			added.Address, added.Cause = int(w.address), w.cause
			w.before.unpackInto(&added.Before)
		}
		last := &step.Writes[len(step.Writes)-1]
		w.after.unpackInto(&last.After)
		last.Parts |= w.parts
	}
	for _, address := range e.queued[:e.queuedCount] {
		step.Queued = append(step.Queued, int(address))
	}
	if e.stored {
		m.store = Store{Index: int(e.pIndex) % m.config.PSpace, Value: int(e.pValue)}
		step.Store = &m.store
	}
}
