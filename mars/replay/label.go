package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
)

// Loaded says which instruction of which warrior was loaded at an address.
func (s *Setup) Loaded(address int) (warrior, offset int, ok bool) {
	for i, at := range s.Placement.At {
		if offset := s.Wrap(address - at); offset < len(s.Warriors[i].Code) {
			return i, offset, true
		}
	}
	return Nobody, 0, false
}

// Label returns the first label, alphabetically, of an address, or "".
func (s *Setup) Label(address int) string {
	warrior, offset, ok := s.Loaded(address)
	if !ok {
		return ""
	}
	var labels []string
	for label, at := range s.Warriors[warrior].Labels {
		if at == offset {
			labels = append(labels, label)
		}
	}
	if len(labels) == 0 {
		return ""
	}
	return slices.Min(labels)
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

// Address returns where a label was loaded, if only one warrior has it.
func (s *Setup) Address(label string) (int, error) {
	addresses, err := s.Addresses(Anyone, label)
	if err != nil {
		return 0, err
	} else if len(addresses) > 1 {
		return 0, fmt.Errorf("several warriors have the label %q, at %v; give the address", label, addresses)
	}
	return addresses[0], nil
}
