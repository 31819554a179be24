package arena

import "math"

// An Interval holds a true value 95 times in 100.
type Interval struct {
	Low, High float64
}

// z95 is how many standard deviations hold 95% of a normal distribution.
const z95 = 1.959963984540054

// In this file each product is converted with float64, which forbids a fused
// multiply-add, so that every machine computes the same bits.

// Wilson returns the Wilson score interval of a rate.
func Wilson(successes, trials int) Interval {
	if trials == 0 {
		return Interval{0, 1}
	}
	n := float64(trials)
	rate := float64(successes) / n
	return wilson(rate, float64(rate*(1-rate))/n, n)
}

// MeanInterval returns the interval of a mean of rounds that are each worth 0 to
// 1. The rounds fall into independent groups, and variance is that of the mean,
// as measured between the groups.
//
// It spans Student's interval, and Wilson's with the measured variance in place
// of a coin's. The first alone has no width if all the rounds ended alike. The
// second alone leans too far towards the middle when ties are the rare event.
func MeanInterval(mean, variance float64, groups, rounds int) Interval {
	n := float64(groups)
	if groups < 4 { // too few to measure a variance: assume the greatest
		return wilson(mean, float64(mean*(1-mean))/n, n)
	}
	// Student's t over z95, by its expansion in the degrees of freedom.
	const first, second = (z95*z95 + 1) / 4, (5*z95*z95*z95*z95 + 16*z95*z95 + 3) / 96
	widening := 1 + (first+second/(n-1))/(n-1)
	variance = float64(variance * widening * widening)
	pulled, half := wilson(mean, variance, float64(rounds)), float64(z95*math.Sqrt(variance))
	return Interval{Low: max(0, min(pulled.Low, mean-half)), High: min(1, max(pulled.High, mean+half))}
}

func wilson(mean, varianceOfMean, trials float64) Interval {
	pull := z95 * z95 / trials
	centre := mean + float64(pull/2)
	half := float64(z95 * math.Sqrt(varianceOfMean+float64(pull/(4*trials))))
	return Interval{
		Low:  max(0, min(mean, (centre-half)/(1+pull))),
		High: min(1, max(mean, (centre+half)/(1+pull))),
	}
}

// Scaled maps an interval of values from 0 to 1 onto the range from low to high.
func (i Interval) Scaled(low, high float64) Interval {
	return Interval{low + float64(i.Low*(high-low)), low + float64(i.High*(high-low))}
}

// A Certainty says how far an Interval can be trusted.
type Certainty uint8

// The certainties, from the best to the worst.
const (
	Exact       Certainty = iota // every placement was played: the interval has no width
	Sampled                      // the rounds were independent samples
	Approximate                  // P-space made rounds depend on each other
)

// Certainty returns that of a match under these options.
func (o Options) Certainty(usesPSpace bool) Certainty {
	switch {
	case usesPSpace:
		return Approximate
	case o.Rounds == All:
		return Exact
	}
	return Sampled
}
