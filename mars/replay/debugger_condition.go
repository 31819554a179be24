package replay

import (
	"slices"

	"github.com/corebook/corebook/mars"
)

// A Condition says whether to stop after an instruction. It may also be asked about a moment
// alone, with a step of Nobody's that did nothing. Addresses given to the functions that make
// one must lie in the core.
type Condition func(step *mars.Step, now *Snapshot) bool

// Anyone stands for every warrior in a condition.
const Anyone = -1

func isWanted(warrior, wanted int) bool { return wanted == Anyone || warrior == wanted }

// AtCycle holds when that cycle has just been completed.
func AtCycle(cycle int) Condition {
	return func(step *mars.Step, now *Snapshot) bool { return step.Cycle == cycle && now.Cycle() == cycle }
}

// ReachesAny holds when the warrior is about to run any of the cells.
func ReachesAny(warrior int, cells Cells) Condition {
	return isNext(warrior, func(now *Snapshot, address int) bool { return now.within(cells, address) })
}

// ReachesCopy holds when the warrior is about to run one of an author's instructions, which are
// offsets into its code, wherever that has been copied to.
func ReachesCopy(warrior, author int, offsets ...int) Condition {
	return isNext(warrior, func(now *Snapshot, address int) bool {
		from, offset, ok := now.Origin(address)
		return ok && from == author && slices.Contains(offsets, offset)
	})
}

func isNext(warrior int, wanted func(now *Snapshot, address int) bool) Condition {
	return func(_ *mars.Step, now *Snapshot) bool {
		turn := now.Turn()
		if turn == Nobody || !isWanted(turn, warrior) {
			return false
		}
		next, _ := now.Next(turn)
		return wanted(now, next)
	}
}

func (s *Setup) within(cells Cells, address int) bool {
	return s.Wrap(address-cells.First) < cells.Count
}

// Writes holds when the warrior has just written an address.
func Writes(warrior, address int) Condition { return WritesAny(warrior, Cells{address, 1}) }

// WritesAny holds when the warrior has just written any of the cells.
func WritesAny(warrior int, cells Cells) Condition {
	return func(step *mars.Step, now *Snapshot) bool {
		return isWanted(step.Warrior, warrior) &&
			slices.ContainsFunc(step.Writes, func(write mars.Write) bool { return now.within(cells, write.Address) })
	}
}

// ReadsAny holds when the warrior has just read any of the cells.
func ReadsAny(warrior int, cells Cells) Condition {
	return func(step *mars.Step, now *Snapshot) bool {
		return isWanted(step.Warrior, warrior) &&
			slices.ContainsFunc(step.Reads, func(address int) bool { return now.within(cells, address) })
	}
}

// Dies holds when the warrior has just lost its last process.
func Dies(warrior int) Condition {
	loses := LosesProcess(warrior)
	return func(step *mars.Step, now *Snapshot) bool { return loses(step, now) && step.Processes == 0 }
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
