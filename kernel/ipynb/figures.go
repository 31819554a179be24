package ipynb

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A report names this many figures that have moved, and this many elements of each.
const maxMovedFigures, maxMovedElements = 12, 3

// compareFigures says which stored figures have moved. One that only the new run has
// was added by a later release, and does not count.
func compareFigures(was, is statement) string {
	var moved []string
	named := false
	for _, name := range slices.SortedFunc(maps.Keys(was.seal.Figures), causesFirst) {
		before, now := was.seal.Figures[name], is.seal.Figures[name]
		if before != now {
			move, exact := describeMove(name, before, now)
			moved = append(moved, move)
			named = named || exact
		}
	}
	if moved == nil {
		return ""
	}
	report := joinFirst(moved, maxMovedFigures, "\n") + "\n"
	if !named {
		report += diff(was.text, is.text)
	}
	return report
}

// joinFirst joins up to n items, and counts the rest.
func joinFirst(items []string, n int, separator string) string {
	if len(items) > n {
		items = append(items[:n:n], fmt.Sprintf("and %d more", len(items)-n))
	}
	return strings.Join(items, separator)
}

// causesFirst puts what a result was played with before what came of it, and totals before details.
func causesFirst(a, b string) int {
	rank := func(name string) int {
		if name == "seed" || strings.HasPrefix(name, "rules.") {
			return -1
		}
		return strings.Count(name, "[") + strings.Count(name, ".")
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(a, b))
}

// describeMove is exact unless a column is too long to have been stored whole.
func describeMove(name, before, now string) (move string, exact bool) {
	var was, is []json.RawMessage
	err := errors.Join(json.Unmarshal([]byte(before), &was), json.Unmarshal([]byte(now), &is))
	switch {
	case now == "":
		return name + " is gone", false
	case err != nil:
		return name + " has changed", false
	case len(was) != len(is) || strings.Count(name, "[]") > 1:
		return fmt.Sprintf("%s was %s, and is now %s", name, before, now), true
	}
	var moves []string
	for i := range was {
		if string(was[i]) != string(is[i]) {
			element := strings.Replace(name, "[]", fmt.Sprintf("[%d]", i), 1)
			moves = append(moves, fmt.Sprintf("%s was %s, and is now %s", element, was[i], is[i]))
		}
	}
	return joinFirst(moves, maxMovedElements, "; "), true
}
