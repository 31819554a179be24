package contest

import (
	"context"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// A Comparison is the benchmarks of two warriors on the same placements.
type Comparison struct {
	A, B       *Benchmark
	Difference float64        // A's score less B's
	Interval   arena.Interval // of Difference: A is better if it lies above 0, and worse if below
	Certainty  arena.Certainty
}

// Compare tells whether a is better than b. Luck with a placement that both share
// drops out, so a small change shows in far fewer rounds than two benchmarks need.
func Compare(
	ctx context.Context, a, b redcode.Program, opponents []redcode.Program, o arena.Options,
) (*Comparison, error) {
	both, err := RunBenchmarks(ctx, []redcode.Program{a, b}, opponents, o)
	if err != nil {
		return nil, err
	}
	c := &Comparison{A: both[0], B: both[1]}
	c.Difference, c.Certainty = c.A.Score()-c.B.Score(), max(c.A.Certainty, c.B.Certainty)
	if c.Certainty == arena.Exact || arena.Fingerprint(a) == arena.Fingerprint(b) {
		c.Interval = arena.Interval{Low: c.Difference, High: c.Difference}
		return c, nil
	}
	// Differences run from -maxScore to maxScore, which is twice a score's range.
	residuals := c.A.residuals()
	for i, ofB := range c.B.residuals() {
		residuals[i] = float64((residuals[i] - ofB) / 2)
	}
	mean := (c.Difference + maxScore) / (2 * maxScore)
	interval := arena.MeanInterval(mean, variance(residuals), len(residuals), c.A.Rounds())
	c.Interval = around(c.Difference, interval.Scaled(-maxScore, maxScore))
	return c, nil
}
