package report

import (
	"fmt"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
)

// FreshInterval is that of a search's winner, or nil if it was stopped before measuring.
func FreshInterval(fresh *contest.Benchmark) *Interval {
	if fresh == nil {
		return nil
	}
	return interval(fresh.Interval)
}

// searchLine always has the seed, which steers a search even if every placement is played.
func (s Setup) searchLine(each string) string {
	if s.Rounds == arena.All {
		return fmt.Sprintf("%s · seed %d", s.line(each), s.Seed)
	}
	return s.line(each)
}

func measured(value float64, fresh *contest.Benchmark) string {
	if fresh == nil {
		return fmt.Sprintf("It scored %s in the search, where luck flatters it: the search was stopped before measuring it afresh.", score(value))
	}
	return fmt.Sprintf("It scores %s %s when measured afresh.", score(value), within(interval(fresh.Interval)))
}

func freshCaveat(fresh *contest.Benchmark) string {
	if fresh == nil {
		return ""
	}
	return caveat(fresh.Certainty)
}
