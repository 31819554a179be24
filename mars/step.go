package mars

import "github.com/corebook/corebook/redcode"

// An Observer is told of each instruction that a Machine runs, after it has
// taken effect. The Step and its slices are valid only during the call.
type Observer interface {
	Observe(*Step)
}

// ObserverFunc makes a function an Observer.
type ObserverFunc func(*Step)

// Observe calls f.
func (f ObserverFunc) Observe(step *Step) { f(step) }

// A Step is all that one instruction did. Addresses are absolute.
type Step struct {
	Cycle       int // from 1
	Warrior     int
	PC          int
	Instruction redcode.Instruction // as it was fetched
	A, B        int                 // where the operands led

	Reads  []int   // the cells whose contents were used, besides the one at PC
	Writes []Write // in order
	Queued []int   // the addresses queued: none for a death, two for a split
	Store  *Store  // what STP put in P-space

	Death     Death
	Processes int // that the warrior has left; 0 if it is out
}

// A Write is one change to a cell. Before and After may be equal.
type Write struct {
	Address       int
	Before, After redcode.Instruction
	Parts         Parts
	Cause         Cause
}

// Parts says which parts of a cell were written.
type Parts uint8

// The parts of a cell.
const (
	FieldA Parts = 1 << iota
	FieldB
	opcodeAndModes
	WholeCell = opcodeAndModes | FieldA | FieldB
)

// A Cause says which part of an instruction wrote a cell.
type Cause uint8

// The causes of a Write.
const (
	ByOpcode    Cause = iota // the instruction's result
	ByDecrement              // the mode < or {
	ByIncrement              // the mode > or }
)

// A Store is one write to P-space.
type Store struct {
	Index, Value int
}

// A Death says why a process ended.
type Death uint8

// The ways a process ends.
const (
	NoDeath Death = iota
	RanDAT
	DividedByZero
)
