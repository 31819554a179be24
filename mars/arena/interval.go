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
	return studentAndWilson(mean, variance, groups, rounds)
}

// MatchesInterval returns the interval of the mean of two or more independent
// matches of so many rounds. Each has a value from 0 to 1.
func MatchesInterval(values []float64, rounds int) Interval {
	// A few matches may all miss a way in which the rest would go, so for Wilson's part a
	// match weighs no more than this many rounds. Published P-space warriors set the figure.
	const matchWeight = 10
	n := float64(len(values))
	sum, squares := 0.0, 0.0
	for _, value := range values {
		sum += value
	}
	mean := sum / n
	for _, value := range values {
		squares += float64((value - mean) * (value - mean))
	}
	return studentAndWilson(mean, squares/float64(n*(n-1)), len(values), len(values)*min(rounds, matchWeight))
}

func studentAndWilson(mean, variance float64, groups, trials int) Interval {
	widening := studentOverNormal(groups - 1)
	variance = float64(variance * widening * widening)
	pulled, half := wilson(mean, variance, float64(trials)), float64(z95*math.Sqrt(variance))
	return Interval{Low: max(0, min(pulled.Low, mean-half)), High: min(1, max(pulled.High, mean+half))}
}

// studentOverNormal returns Student's t over z95, by its expansion in the degrees of freedom where that holds.
func studentOverNormal(freedom int) float64 {
	switch freedom {
	case 1:
		return 12.706204736 / z95
	case 2:
		return 4.302652730 / z95
	}
	const first, second = (z95*z95 + 1) / 4, (5*z95*z95*z95*z95 + 16*z95*z95 + 3) / 96
	return 1 + (first+second/float64(freedom))/float64(freedom)
}

// Around undoes the rounding that can leave a value just outside its interval.
func (i Interval) Around(value float64) *Interval {
	return &Interval{Low: min(i.Low, value), High: max(i.High, value)}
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

// A Certainty says what an Interval rests on.
type Certainty uint8

// The certainties, from the best to the worst.
const (
	Exact          Certainty = iota // every placement was played: the interval has no width
	Sampled                         // each round was an independent sample
	BetweenMatches                  // P-space made rounds depend on each other, so each match was one sample
	Unknown                         // there was but one such match, and so there is no interval
)

// Certainty returns that of so many matches under these options.
func (o Options) Certainty(usesPSpace bool, matches int) Certainty {
	switch {
	case usesPSpace && matches > 1:
		return BetweenMatches
	case usesPSpace:
		return Unknown
	case o.Rounds == All:
		return Exact
	}
	return Sampled
}
