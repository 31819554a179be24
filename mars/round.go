package mars

import "math/bits"

// A Placement says how a round starts.
type Placement struct {
	At    []int // the address of each warrior's first cell
	First int   // the warrior that moves first; the others follow in order
}

// A Result says how a round ended.
type Result struct {
	Survivors uint64 // bit i is set if warrior i is alive
	Cycles    int    // the cycles begun, the one that ended the round included
}

// Survived reports whether a warrior was alive at the end.
func (r Result) Survived(warrior int) bool { return r.Survivors>>warrior&1 == 1 }

// Alive counts the survivors.
func (r Result) Alive() int { return bits.OnesCount64(r.Survivors) }

// Winner returns the only survivor; ok is false for a tie.
func (r Result) Winner() (warrior int, ok bool) {
	return bits.TrailingZeros64(r.Survivors), r.Alive() == 1
}
