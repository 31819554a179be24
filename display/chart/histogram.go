package chart

import "math"

// MaxBins keeps the columns of a histogram wider than a pixel.
const MaxBins = 1000

// Histogram counts values in bins of one width. With 0 bins it chooses a round
// width, by the Rice rule.
func Histogram(labels Labels, values []float64, bins int) XY {
	data := Axis{}.extent([][]float64{values})
	low, step := data.low, (data.high-data.low)/float64(max(bins, 1))
	if bins == 0 {
		step = niceStep(data.high-data.low, min(int(3*math.Cbrt(float64(len(values))))+1, 100))
		low = float64(math.Floor(data.low/step) * step)
		if data.whole && step <= 1 { // a column on each number
			low, step = math.Floor(data.low)-0.5, 1
		}
		bins = int((data.high-low)/step) + 1
	}
	counts := Series{X: make([]float64, bins), Y: make([]float64, bins), Style: Columns}
	for i := range bins {
		counts.X[i] = low + float64((float64(i)+0.5)*step)
	}
	for _, v := range values {
		if data.plottable(v) {
			counts.Y[min(int((v-low)/step+1e-9), bins-1)]++ // 0.3/0.1 falls just short of 3
		}
	}
	if labels.Y == "" {
		labels.Y = "Count"
	}
	return XY{Labels: labels, Series: []Series{counts}, Step: step}
}
