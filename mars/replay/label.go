package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
)

// labelAt returns the label that was loaded at an address, or "".
func (s *Setup) labelAt(address int) string {
	for i, warrior := range s.Warriors {
		if offset := s.Wrap(address - s.Placement.At[i]); offset < len(warrior.Code) {
			return warrior.LabelAt(offset)
		}
	}
	return ""
}

// Addresses returns where a label was loaded, in each warrior that has it or in
// the given one alone.
func (s *Setup) Addresses(warrior int, label string) ([]int, error) {
	var addresses []int
	var known []string
	for i, w := range s.Warriors {
		if !isWanted(i, warrior) {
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

// Address returns where a label was loaded, if only one warrior has it.
func (s *Setup) Address(label string) (int, error) {
	addresses, err := s.Addresses(Anyone, label)
	if err != nil {
		return 0, err
	}
	if len(addresses) > 1 {
		return 0, fmt.Errorf("several warriors have the label %q, at %v; give the address", label, addresses)
	}
	return addresses[0], nil
}
