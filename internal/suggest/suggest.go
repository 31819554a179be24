// Package suggest finds the word that a user probably meant.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// longest bounds the quadratic cost of a comparison; nobody types a longer name.
const longest = 64

// Nearest returns the candidate that word is most likely a misspelling of, or
// false if none is close. Letter case is ignored. Among equals, the one that
// starts most like word wins, and then the earliest.
func Nearest(word string, among []string) (string, bool) {
	if word == "" || len(word) > longest {
		return "", false
	}
	word = strings.ToLower(word)
	allowed := max(1, (len(word)+1)/3)
	best, bestDistance, bestShared := "", allowed+1, 0
	for _, candidate := range among {
		lower := strings.ToLower(candidate)
		shared := sharedPrefix(word, lower)
		distance := allowed + 1
		if abs(len(word)-len(lower)) <= allowed {
			distance = typos(word, lower, shared)
		}
		if shared >= 4 && shared == min(len(word), len(lower)) { // "core" for "coreSize"
			distance = min(distance, allowed)
		}
		if distance > allowed || distance >= max(len(word), len(lower)) {
			continue
		}
		if distance < bestDistance || distance == bestDistance && shared > bestShared {
			best, bestDistance, bestShared = candidate, distance, shared
		}
	}
	return best, bestDistance <= allowed
}

// typos is the edit distance, except that two swapped neighbours count as one
// typo. The words first differ at i.
func typos(a, b string, i int) int {
	if len(a) == len(b) && i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
		return 1
	}
	return levenshtein.ComputeDistance(a, b)
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func abs(n int) int { return max(n, -n) }
