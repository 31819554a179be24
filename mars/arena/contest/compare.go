package contest

import (
	"context"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Comparison is the benchmarks of two warriors on the same placements.
type Comparison struct {
	A, B       *Benchmark
	Difference float64 // A's score less B's
	// Interval is that of Difference, or nil if none is known. A is better if it lies above 0, and worse if below.
	Interval  *arena.Interval
	Certainty arena.Certainty
}

// Compare tells whether a is better than b, in so many matches against each opponent. Luck with a
// placement that both share drops out, so a small change shows in far fewer rounds than two benchmarks need.
func Compare(
	ctx context.Context, a, b redcode.Program, opponents []redcode.Program, matches int, o arena.Options,
) (*Comparison, error) {
	both, err := RunBenchmarks(ctx, []redcode.Program{a, b}, opponents, matches, o)
	if err != nil {
		return nil, err
	}
	c := &Comparison{A: both[0], B: both[1]}
	c.Difference, c.Certainty = c.A.Score()-c.B.Score(), max(c.A.Certainty, c.B.Certainty)
	// Differences run from -most to most, and are brought to a scale of 0 to 1.
	const most = arena.MaxScore
	switch {
	case c.Certainty == arena.Exact || arena.Fingerprint(a) == arena.Fingerprint(b):
		c.Interval = &arena.Interval{Low: c.Difference, High: c.Difference}
	case c.Certainty == arena.Sampled:
		residuals := c.A.residuals()
		for i, ofB := range c.B.residuals() {
			residuals[i] = float64((residuals[i] - ofB) / 2)
		}
		mean := (c.Difference + most) / (2 * most)
		interval := arena.MeanInterval(mean, variance(residuals), len(residuals), c.A.Rounds())
		c.Interval = interval.Scaled(-most, most).Around(c.Difference)
	case c.Certainty == arena.BetweenMatches:
		differences := c.A.matchMeans()
		for i, ofB := range c.B.matchMeans() {
			differences[i] = float64((differences[i] - ofB + 1) / 2)
		}
		c.Interval = arena.MatchesInterval(differences, o.Rounds).Scaled(-most, most).Around(c.Difference)
	}
	return c, nil
}
