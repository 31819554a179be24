package mars

import "github.com/corebook/corebook/redcode"

// A lazyCore keeps true only the cells that have been read: the tracked ones.
// Writes to any other cell go in a log, whole sweeps at a time, and are worked
// out if the cell is ever needed. Its times count turns, two to a cycle.
type lazyCore struct {
	cells     []cell
	tracked   []int32
	index     []uint8             // by address: 1 + its place in tracked, or 0
	trackedAt [maxTracked + 1]int // since when, by that index

	programs [2]redcode.Program
	at       [2]int
	first    int
	log      []sweep
	solvers  [16]solver // the latest few, by a hash of the stride
}

// A cellSet has a bit for each place in lazyCore.tracked, from bit 1. Bit 0
// stands for all the untracked cells.
type cellSet uint64

const untracked cellSet = 1

const maxTracked = 63

func (c *lazyCore) size() int32                 { return int32(len(c.cells)) }
func (c *lazyCore) setOf(address int32) cellSet { return 1 << (c.index[address] & 63) }

func (c *lazyCore) load(size int, programs [2]redcode.Program, at [2]int, first int) {
	for _, address := range c.tracked {
		c.index[address] = 0
	}
	if len(c.cells) != size {
		c.cells, c.index = make([]cell, size), make([]uint8, size)
		clear(c.solvers[:])
	}
	c.programs, c.at, c.first, c.tracked, c.log = programs, at, first, c.tracked[:0], c.log[:0]
}

func (c *lazyCore) solver(stride int32) *solver {
	s := &c.solvers[uint32(stride)*0x9E3779B1>>28]
	if s.period.n == 0 || s.stride != stride {
		*s = newSolver(stride, c.size())
	}
	return s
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
func (c *lazyCore) track(address int32, now int) (written int) {
	c.cells[address], written = c.workOut(address, now)
	c.tracked = append(c.tracked, address)
	c.index[address], c.trackedAt[len(c.tracked)] = uint8(len(c.tracked)), now
	return written
}

// workOut returns what a cell that was not tracked held at a time, and when it was last written.
func (c *lazyCore) workOut(address int32, time int) (value cell, written int) {
	for side := range 2 {
		if in := c.loaded(c.first^side, address); in != nil {
			value = pack(*in)
		}
	}
	size, decremented := c.size(), false
	set := [...]int{-1, -1, -1} // when each of the Parts last was
	written = -1
	for i := range c.log {
		s := &c.log[i]
		first, count := s.visits(address, time, size)
		if count == 0 {
			continue
		}
		last := first + (count-1)*s.solver.period.n
		written, decremented = max(written, s.timeOf(last)), decremented || s.decrements
		for part := range set {
			if !s.decrements && s.parts&(1<<part) != 0 && s.timeOf(last) >= set[part] {
				set[part] = s.timeOf(last)
				s.apply(last, 1<<part, &value, size)
			}
		}
	}
	for i := 0; decremented && i < len(c.log); i++ {
		if s := &c.log[i]; s.decrements {
			_, all := s.visits(address, time, size)
			_, overwritten := s.visits(address, set[s.parts>>1], size)
			*value.field(s.parts) = reduce(int(*value.field(s.parts))-all+overwritten, int(size))
		}
	}
	return value, written
}

// note logs one write.
func (c *lazyCore) note(w *write, time int) {
	c.log = append(c.log, sweep{})
	s := &c.log[len(c.log)-1]
	s.time, s.count, s.parts, s.form = time, 1, w.parts, w.after.form
	s.address.first, s.a.first, s.b.first = w.address, w.after.a, w.after.b
}
