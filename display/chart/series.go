package chart

import (
	"image/color"
	"math"
)

// A Series is one set of values. A value that is not a finite number is a gap.
type Series struct {
	Name      string
	X         []float64 // nil counts from 0; Bars have none
	Y         []float64
	Low, High []float64  // an interval around each Y, or nil
	Color     color.RGBA // the zero value takes the next colour of the palette
	Style     Style
}

func (s *Series) colour(index int) color.RGBA {
	if s.Color.A == 0 {
		return Color(index)
	}
	return s.Color
}

// A Style is how a Series is drawn in an XY.
type Style int

// The styles.
const (
	Line    Style = iota // from left to right, with the interval as a band
	Dots                 // with the interval as a whisker
	Columns              // from Low, or 0, up to Y, and as wide as the XY's Step
)

func (s *Series) x(i int) float64 {
	if s.X == nil {
		return float64(i)
	}
	return s.X[i]
}

// base is where column i starts.
func (s *Series) base(i int) float64 {
	if s.Low == nil {
		return 0
	}
	return s.Low[i]
}

func (s *Series) hasInterval(i int) bool { return s.High != nil && !math.IsNaN(s.Low[i]+s.High[i]) }
