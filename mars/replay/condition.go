package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/mars"
)

// A Condition says whether to stop after an instruction. Addresses given to
// the functions that make one must lie in the core.
type Condition func(step *mars.Step, now *Snapshot) bool

// Anyone stands for every warrior in a condition.
const Anyone = -1

func among(warrior, wanted int) bool { return wanted == Anyone || warrior == wanted }

// AtCycle holds when that cycle has just been completed.
func AtCycle(cycle int) Condition {
	return func(step *mars.Step, now *Snapshot) bool { return step.Cycle == cycle && now.Cycle() == cycle }
}

// Reaches holds when the warrior is about to run the instruction at an address.
func Reaches(warrior, address int) Condition {
	return func(_ *mars.Step, now *Snapshot) bool {
		turn := now.Turn()
		if turn == Nobody || !among(turn, warrior) {
			return false
		}
		next, _ := now.Next(turn)
		return next == address
	}
}

// Writes holds when the warrior has just written an address.
func Writes(warrior, address int) Condition {
	return func(step *mars.Step, _ *Snapshot) bool {
		return among(step.Warrior, warrior) &&
			slices.ContainsFunc(step.Writes, func(write mars.Write) bool { return write.Address == address })
	}
}

// Reads holds when the warrior has just read an address.
func Reads(warrior, address int) Condition {
	return func(step *mars.Step, _ *Snapshot) bool {
		return among(step.Warrior, warrior) && slices.Contains(step.Reads, address)
	}
}

// Dies holds when the warrior has just lost its last process.
func Dies(warrior int) Condition {
	return func(step *mars.Step, _ *Snapshot) bool { return among(step.Warrior, warrior) && step.Processes == 0 }
}

// LosesProcess holds when any process of the warrior has just ended.
func LosesProcess(warrior int) Condition {
	return func(step *mars.Step, _ *Snapshot) bool {
		return among(step.Warrior, warrior) && step.Death != mars.NoDeath
	}
}

// AnyOf holds when one of the conditions does.
func AnyOf(conditions ...Condition) Condition {
	return func(step *mars.Step, now *Snapshot) bool {
		return slices.ContainsFunc(conditions, func(holds Condition) bool { return holds(step, now) })
	}
}

// Addresses returns where a label was loaded, in each warrior that has it or in
// the given one alone.
func (s *Setup) Addresses(warrior int, label string) ([]int, error) {
	var addresses []int
	var known []string
	for i, w := range s.Warriors {
		if !among(i, warrior) {
			continue
		}
		if offset, ok := w.Labels[label]; ok {
			addresses = append(addresses, s.Wrap(s.Placement.At[i]+offset))
		}
		known = slices.AppendSeq(known, maps.Keys(w.Labels))
	}
	if len(addresses) > 0 {
		return addresses, nil
	}
	slices.Sort(known)
	if nearest, ok := suggest.Nearest(label, known); ok {
		return nil, fmt.Errorf("there is no label %q; did you mean %q?", label, nearest)
	}
	if len(known) == 0 {
		return nil, fmt.Errorf("there is no label %q, nor any other", label)
	}
	return nil, fmt.Errorf("there is no label %q, only %s", label, strings.Join(slices.Compact(known), ", "))
}
