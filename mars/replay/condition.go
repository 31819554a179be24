package replay

import (
	"slices"

	"github.com/corebook/corebook/mars"
)

// A Condition says whether to stop after an instruction. Addresses given to
// the functions that make one must lie in the core.
type Condition func(step *mars.Step, now *Snapshot) bool

// Anyone stands for every warrior in a condition.
const Anyone = -1

func isWanted(warrior, wanted int) bool { return wanted == Anyone || warrior == wanted }

// AtCycle holds when that cycle has just been completed.
func AtCycle(cycle int) Condition {
	return func(step *mars.Step, now *Snapshot) bool { return step.Cycle == cycle && now.Cycle() == cycle }
}

// Reaches holds when the warrior is about to run the instruction at an address.
func Reaches(warrior, address int) Condition {
	return func(_ *mars.Step, now *Snapshot) bool {
		turn := now.Turn()
		if turn == Nobody || !isWanted(turn, warrior) {
			return false
		}
		next, _ := now.Next(turn)
		return next == address
	}
}

// Writes holds when the warrior has just written an address.
func Writes(warrior, address int) Condition {
	return func(step *mars.Step, _ *Snapshot) bool {
		return isWanted(step.Warrior, warrior) &&
			slices.ContainsFunc(step.Writes, func(write mars.Write) bool { return write.Address == address })
	}
}

// Reads holds when the warrior has just read an address.
func Reads(warrior, address int) Condition {
	return func(step *mars.Step, _ *Snapshot) bool {
		return isWanted(step.Warrior, warrior) && slices.Contains(step.Reads, address)
	}
}

// Dies holds when the warrior has just lost its last process.
func Dies(warrior int) Condition {
	return func(step *mars.Step, _ *Snapshot) bool { return isWanted(step.Warrior, warrior) && step.Processes == 0 }
}

// LosesProcess holds when any process of the warrior has just ended.
func LosesProcess(warrior int) Condition {
	return func(step *mars.Step, _ *Snapshot) bool {
		return isWanted(step.Warrior, warrior) && step.Death != mars.NoDeath
	}
}

// AnyOf holds when one of the conditions does.
func AnyOf(conditions ...Condition) Condition {
	return func(step *mars.Step, now *Snapshot) bool {
		return slices.ContainsFunc(conditions, func(holds Condition) bool { return holds(step, now) })
	}
}
