package mars

import (
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A lazyCore keeps true only the cells that have been read: the tracked ones.
// Writes to any other cell go in a log, whole sweeps at a time, and are worked
// out if the cell is ever needed. Its times count turns, two to a cycle.
type lazyCore struct {
	cells   []cell
	tracked []int32
	index   []uint8 // by address: 1 + its place in tracked, or 0

	programs [2]redcode.Program
	at       [2]int
	first    int
	log      []sweep
}

// A cellSet has a bit for each place in lazyCore.tracked, from bit 1. Bit 0
// stands for all the untracked cells.
type cellSet uint64

const (
	untracked  cellSet = 1
	maxTracked         = 40
)

func (c *lazyCore) size() int32                 { return int32(len(c.cells)) }
func (c *lazyCore) setOf(address int32) cellSet { return 1 << (c.index[address] & 63) }

func (c *lazyCore) load(size int, programs [2]redcode.Program, at [2]int, first int) {
	for _, address := range c.tracked {
		c.index[address] = 0
	}
	if len(c.cells) != size {
		c.cells, c.index = make([]cell, size), make([]uint8, size)
	}
	c.programs, c.at, c.first, c.tracked, c.log = programs, at, first, c.tracked[:0], c.log[:0]
}

// loaded returns the instruction that a warrior's code put at an address, if any.
func (c *lazyCore) loaded(warrior int, address int32) *redcode.Instruction {
	offset, code := wrap(address+c.size()-int32(c.at[warrior]), c.size()), c.programs[warrior].Code
	if int(offset) >= len(code) {
		return nil
	}
	return &code[offset]
}

// track makes a cell true from now on, and returns when it was last written, or -1.
func (c *lazyCore) track(address int32, now int) int {
	value := &c.cells[address]
	*value = cell{}
	for side := range 2 {
		if in := c.loaded(c.first^side, address); in != nil {
			*value = pack(*in)
		}
	}
	written := [...]int{-1, -1, -1} // for each of the Parts
	for i := range c.log {
		s := &c.log[i]
		k := s.lastAt(address, now, c.size())
		for part := 0; k >= 0 && part < len(written); part++ {
			if s.parts&(1<<part) != 0 && s.timeOf(k) >= written[part] {
				written[part] = s.timeOf(k)
				s.apply(k, 1<<part, value, c.size())
			}
		}
	}
	c.tracked = append(c.tracked, address)
	c.index[address] = uint8(len(c.tracked))
	return slices.Max(written[:])
}

// note logs one write.
func (c *lazyCore) note(w *write, time int) {
	c.log = append(c.log, sweep{
		time: time, count: 1, parts: w.parts, form: w.after.form,
		address: progression{first: w.address}, a: progression{first: w.after.a}, b: progression{first: w.after.b},
	})
}
