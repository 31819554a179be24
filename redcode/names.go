package redcode

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Names returns a different name for each warrior. Those that share one are told
// apart by their Source.Values, as in "Gnom (step = 10)", or else by DistinctNames.
func Names(warriors ...*Warrior) []string {
	count := map[string]int{}
	for _, w := range warriors {
		count[w.Name]++
	}
	names := make([]string, len(warriors))
	for i, w := range warriors {
		names[i] = w.Name
		if values := w.Source.Values; count[w.Name] > 1 && len(values) > 0 {
			names[i] += " (" + Assignments(slices.Sorted(maps.Keys(values)), values) + ")"
		}
	}
	return DistinctNames(names)
}

// Assignments writes the values of some EQUs, as in "gap = 3, step = 10".
func Assignments(names []string, values map[string]int) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = fmt.Sprintf("%s = %d", name, values[name])
	}
	return strings.Join(parts, ", ")
}

// DistinctNames tells equal names apart: the second "Imp" becomes "Imp (2)".
func DistinctNames(names []string) []string {
	taken := make(map[string]bool, len(names))
	for _, name := range names {
		taken[name] = true
	}
	count := make(map[string]int, len(names))
	distinct := make([]string, len(names))
	for i, name := range names {
		distinct[i] = name
		if count[name] == 0 {
			count[name] = 1
			continue
		}
		for taken[distinct[i]] {
			count[name]++
			distinct[i] = fmt.Sprintf("%s (%d)", name, count[name])
		}
		taken[distinct[i]] = true
	}
	return distinct
}
