package watching

import (
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

// indexOrNull turns replay.Nobody into null.
func indexOrNull(warrior int) *int {
	if warrior == replay.Nobody {
		return nil
	}
	return &warrior
}

// eachWarrior collects a value for every warrior of a round.
func eachWarrior[V any](setup *replay.Setup, get func(warrior int) V) []V {
	values := make([]V, len(setup.Warriors))
	for warrior := range values {
		values[warrior] = get(warrior)
	}
	return values
}

// nullIfZero is for lines and cycles, which count from 1.
func nullIfZero(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}

// WinnerOf returns the only survivor of a round, or nil.
func WinnerOf(result mars.Result) *int {
	if winner, won := result.Winner(); won {
		return &winner
	}
	return nil
}
