package mars

import "github.com/corebook/corebook/redcode"

// A lazyCore holds real values only in the cells that have been read: the tracked ones.
// Writes to any other cell go in a log, a whole series at a time, and are worked out if
// the cell is ever needed.
type lazyCore struct {
	cells     []cell
	tracked   []int32
	index     []uint8             // by address: 1 + its place in tracked, or 0
	trackedAt [maxTracked + 1]int // by that index: when tracking began

	programs [2]redcode.Program
	at       [2]int
	first    int
	log      []series
	solvers  [16]solver // a cache, by a hash of the stride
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
	c.programs, c.at, c.first = programs, at, first
	c.tracked, c.log = c.tracked[:0], c.log[:0]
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
	code := c.programs[warrior].Code
	offset := wrap(address+c.size()-int32(c.at[warrior]), c.size())
	if int(offset) >= len(code) {
		return nil
	}
	return &code[offset]
}

// track gives a cell its real value from now on, and returns when it was last written, or -1.
func (c *lazyCore) track(address int32, now int) (written int) {
	c.cells[address], written = c.workOut(address, now)
	c.tracked = append(c.tracked, address)
	c.index[address], c.trackedAt[len(c.tracked)] = uint8(len(c.tracked)), now
	return written
}

// workOut returns what an untracked cell held at a time, and when it was last written, or -1.
// Each part holds the last value that was stored in it, less the decrements since.
func (c *lazyCore) workOut(address int32, time int) (value cell, written int) {
	for side := range 2 {
		if in := c.loaded(c.first^side, address); in != nil {
			value = pack(*in)
		}
	}
	size, decremented := c.size(), false
	storedAt := [...]int{-1, -1, -1} // for each bit of Parts
	written = -1
	for i := range c.log {
		s := &c.log[i]
		first, count := s.visits(address, time, size)
		if count == 0 {
			continue
		}
		last := first + (count-1)*s.solver.period.n
		written = max(written, s.timeOf(last))
		decremented = decremented || s.decrements
		for bit := range storedAt {
			if !s.decrements && s.parts&(1<<bit) != 0 && s.timeOf(last) >= storedAt[bit] {
				storedAt[bit] = s.timeOf(last)
				s.apply(last, 1<<bit, &value, size)
			}
		}
	}
	for i := 0; decremented && i < len(c.log); i++ {
		if s := &c.log[i]; s.decrements {
			field, bit := value.field(s.parts), s.parts>>1 // A stream writes FieldA or FieldB.
			_, all := s.visits(address, time, size)
			_, overwritten := s.visits(address, storedAt[bit], size)
			*field = reduce(int(*field)-all+overwritten, int(size))
		}
	}
	return value, written
}

// logWrite logs a single write. It fills the entry in place, since a series is large to copy.
func (c *lazyCore) logWrite(w *write, time int) {
	c.log = append(c.log, series{})
	s := &c.log[len(c.log)-1]
	s.time, s.count = time, 1
	s.parts, s.form = w.parts, w.after.form
	s.address.first, s.a.first, s.b.first = w.address, w.after.a, w.after.b
}
