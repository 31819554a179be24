package chart

import (
	"math"
	"strconv"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
)

// An Axis says how values are spread and written. The zero Axis fits its data.
type Axis struct {
	Min, Max float64 // the axis runs exactly so far, unless they are equal
	Zero     bool    // reach to 0
	Log      bool    // values that are not positive are left out
	Percent  bool    // values are fractions of 1
	Plain    bool    // no thousands separators, as for addresses
}

// plottable leaves out what is not a number, and what would overflow a range.
func (a Axis) plottable(v float64) bool { return math.Abs(v) < 1e300 && (!a.Log || v > 1e-290) }

// format writes a value with so many decimals, counted before any percent sign.
func (a Axis) format(v float64, decimals int) string {
	switch {
	case a.Percent:
		return text.Fixed(100*v, max(decimals-2, 0)) + "%"
	case v != 0 && (math.Abs(v) >= 1e12 || decimals > 9):
		return strconv.FormatFloat(v, 'g', 12, 64)
	case decimals > 9:
		return "0"
	case v != 0 && decimals == 0 && math.Abs(v) < 1e-7: // display.Decimals counts on an exponent for these.
		return strconv.FormatFloat(v, 'g', 4, 64)
	case a.Plain:
		return strconv.FormatFloat(v, 'f', decimals, 64)
	}
	return text.Fixed(v, decimals)
}

// A scale is an Axis fitted to data.
type scale struct {
	Axis
	low, high float64
	whole     bool // the data are whole numbers
	ticks     []float64
	labels    []string
}

// fit finds the range of the data, and about so many ticks. With round, the
// range grows to end on ticks.
func (a Axis) fit(ticks int, round bool, data ...[]float64) scale {
	s := a.extent(data)
	if s.Log && s.high/s.low >= 10 {
		s.markDecades(ticks)
		return s
	}
	step := niceStep(s.high-s.low, ticks)
	if s.whole && !a.Percent {
		step = max(step, 1)
	}
	if round && a.Min == a.Max && !a.Log {
		// The conversions forbid fusing these products into later sums.
		s.low, s.high = float64(math.Floor(s.low/step+1e-9)*step), float64(math.Ceil(s.high/step-1e-9)*step)
	}
	s.ticks = multiples(s.low, s.high, step)
	for _, tick := range s.ticks {
		s.labels = append(s.labels, a.format(tick, decimalsOf(step)))
	}
	return s
}

// extent returns a range of some width.
func (a Axis) extent(data [][]float64) scale {
	low, high, whole := math.Inf(1), math.Inf(-1), true
	for _, values := range data {
		for _, v := range values {
			if a.plottable(v) {
				low, high, whole = min(low, v), max(high, v), whole && v == math.Trunc(v)
			}
		}
	}
	switch {
	case a.Min != a.Max:
		low, high = a.Min, a.Max
	case low > high:
		low, high = 1, 1
	}
	if a.Zero && !a.Log {
		low, high = min(low, 0), max(high, 0)
	}
	switch size := max(math.Abs(low), math.Abs(high)); {
	case size < 1e-290:
		low, high = 0, 1
	case high-low < size*1e-11: // too narrow for distinct ticks
		low, high = low-size/2, high+size/2
	}
	return scale{Axis: a, low: low, high: high, whole: whole}
}

func (s *scale) markDecades(ticks int) {
	first, last := int(math.Ceil(math.Log10(s.low)-1e-9)), display.Magnitude(s.high)
	for power := first; power <= last; power += (last-first)/ticks + 1 {
		s.ticks = append(s.ticks, math.Pow10(power))
		s.labels = append(s.labels, s.format(math.Pow10(power), max(-power, 0)))
	}
}

// share is how far along the axis v lies, from 0 to 1.
func (s *scale) share(v float64) float64 {
	share := (v - s.low) / (s.high - s.low)
	if s.Log {
		share = (math.Log(v) - math.Log(s.low)) / (math.Log(s.high) - math.Log(s.low))
	}
	if !(share > 0) {
		return 0
	}
	return min(share, 1)
}

// place is the pixel of v on an axis drawn between two others.
func (s *scale) place(v float64, from, to int) int {
	return from + int(math.Round(s.share(v)*float64(to-from)))
}

// Ticks returns at most n+1 round numbers from low to high. They are whole if both ends are.
func Ticks(low, high float64, n int) []float64 {
	return Axis{Min: low, Max: high}.fit(n, false, []float64{low, high}).ticks
}

// niceStep is the least 1, 2 or 5 times a power of ten that covers a span in n steps.
func niceStep(span float64, n int) float64 {
	rough := span / float64(max(n, 1))
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

func multiples(low, high, step float64) (values []float64) {
	for k := math.Ceil(low/step - 1e-9); k <= high/step+1e-9 && len(values) < 1000; k++ {
		values = append(values, k*step+0) // adding 0 turns -0 into 0
	}
	return values
}

func decimalsOf(step float64) int { return max(-display.Magnitude(step), 0) }
