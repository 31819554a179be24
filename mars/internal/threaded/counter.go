package threaded

import (
	"unsafe"

	"github.com/corebook/corebook/redcode"
)

// Counts are what a Counter keeps for one warrior.
type Counts struct {
	// Marks has two bytes for each cell, so that one store marks it. The first
	// becomes Touched when the cell is used in any way, and the second Written.
	Marks         []byte
	Spawned, Peak int // processes
}

// The marks of a cell.
const (
	Touched = 1
	Written = 2
)

// A Counter is a Melee, of any number of warriors, whose handlers also count what each does.
type Counter struct{ Melee }

// Prepare translates the programs of a match, reusing memory where it can.
func (c *Counter) Prepare(size, processLimit int, programs []redcode.Program) {
	c.Melee.Prepare(size, processLimit, programs)
	c.useCountingHandlers()
}

// Run is that of a Melee, and adds to the counts of each warrior.
func (c *Counter) Run(living []int, turn, most int, counts []Counts) (turns int, out bool) {
	for _, warrior := range living {
		own, marks := &c.contexts[warrior], counts[warrior].Marks[:2*len(c.core)]
		own.marks = uintptr(unsafe.Pointer(&marks[0])) + uintptr(len(marks))
		own.spawned, own.peak = counts[warrior].Spawned, counts[warrior].Peak
	}
	turns, out = c.Melee.Run(living, turn, most)
	for _, warrior := range living {
		counts[warrior].Spawned, counts[warrior].Peak = c.contexts[warrior].spawned, c.contexts[warrior].peak
	}
	return turns, out
}
