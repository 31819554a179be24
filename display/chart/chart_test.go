package chart_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/fixture"
)

func ExampleBars() {
	fmt.Println(chart.Bars{
		Labels:     chart.Labels{Title: "Scores"},
		Categories: []string{"Stone", "Paper"},
		Series:     []chart.Series{{Y: []float64{100, 200}}},
	})
	// Output:
	// Scores
	// Stone ████████████████████                     100
	// Paper ████████████████████████████████████████ 200
}

func ExampleTicks() {
	fmt.Println(chart.Ticks(0, 7999, 4), chart.Ticks(-1, 1, 4))
	// Output: [0 2000 4000 6000] [-1 0 1]
}

// everyKind makes one chart of each kind from the same words and values.
func everyKind(word string, values []float64) map[string]chart.Chart {
	labels := chart.Labels{Title: word, X: word, Y: word}
	words := slices.Repeat([]string{word}, len(values))
	series := chart.Series{Name: word, Y: values, Low: values, High: values}
	dots := chart.Series{Name: word, X: values, Y: values, Style: chart.Dots}
	return map[string]chart.Chart{
		"line":      chart.XY{Labels: labels, Series: []chart.Series{series}},
		"log":       chart.XY{Series: []chart.Series{dots}, XAxis: chart.Axis{Log: true}},
		"scatter":   chart.Panels{chart.XY{Labels: labels, Series: []chart.Series{dots}}, chart.Caption(word)},
		"columns":   chart.XY{Series: []chart.Series{{Y: values, Style: chart.Columns}}, Step: 1},
		"histogram": chart.Histogram(labels, values, 0),
		"bars":      chart.Bars{Labels: labels, Categories: words, Series: []chart.Series{series, series}},
		"stacked":   chart.Bars{Labels: labels, Categories: words, Series: []chart.Series{series, series}, Stacked: true},
		"heat": chart.HeatMap{Labels: labels, Rows: []string{word}, Columns: words, Values: [][]float64{values},
			Legend: word},
	}
}

func TestAwkwardDataStillDraws(t *testing.T) {
	for _, values := range [][]float64{
		nil, {0}, {5, 5}, {-3, -3}, {math.NaN()}, {1, math.Inf(1), 2}, {-math.MaxFloat64, math.MaxFloat64},
		{1e16, 1e16 + 2}, {5e-324, 1e-323}, {-9e299, 9e299}, {1e-200, 1e200},
	} {
		for kind, c := range everyKind("", values) {
			for _, form := range []string{c.String(), string(chart.SVG(c))} {
				if strings.Contains(form, "NaN") || strings.Contains(form, "Inf") || strings.Contains(form, "92233720") {
					t.Errorf("%s of %v:\n%s", kind, values, form)
				}
			}
		}
	}
}

func TestNamesStayTextInSVG(t *testing.T) {
	const name = "</text><script>&\x00\x1b"
	for kind, c := range everyKind(name, []float64{1, 2}) {
		for decoder := xml.NewDecoder(bytes.NewReader(chart.SVG(c))); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%s: %v", kind, err)
			}
			if start, ok := token.(xml.StartElement); ok && start.Name.Local == "script" {
				t.Errorf("%s: the name became an element", kind)
			}
		}
		if strings.Contains(c.String(), "\x1b") {
			t.Errorf("%s: a control code reaches the terminal", kind)
		}
	}
}

func TestPNGIsSmallAndRepeatable(t *testing.T) {
	for kind, c := range everyKind("word", normal(30)) {
		data := chart.PNG(c)
		if len(data) > 100<<10 || !bytes.Equal(data, chart.PNG(c)) {
			t.Errorf("%s: %d bytes, or not the same twice", kind, len(data))
		}
	}
}

func TestBarsAreInProportion(t *testing.T) {
	areas := fixture.Areas(t, chart.PNG(chart.Bars{
		Categories: []string{""}, Stacked: true, Series: []chart.Series{{Y: []float64{1}}, {Y: []float64{3}}},
	}))
	if ratio := float64(areas[chart.Color(1)]) / float64(areas[chart.Color(0)]); !(math.Abs(ratio-3) < 0.05) {
		t.Errorf("the areas are as %v to 1", ratio)
	}
}

func TestHistogramCountsEachValueOnce(t *testing.T) {
	dice := chart.Histogram(chart.Labels{}, []float64{1, 2, 2, 3, 3, 3, math.NaN()}, 0).Series[0]
	if !slices.Equal(dice.X, []float64{1, 2, 3}) || !slices.Equal(dice.Y, []float64{1, 2, 3}) {
		t.Errorf("counts %v at %v", dice.Y, dice.X)
	}
	for _, bins := range []int{0, 1, 7} {
		sum := 0.0
		for _, count := range chart.Histogram(chart.Labels{}, normal(999), bins).Series[0].Y {
			sum += count
		}
		if sum != 999 {
			t.Errorf("%d bins hold %v values", bins, sum)
		}
	}
}

func TestOneSpikeSurvivesALongLine(t *testing.T) {
	values := make([]float64, 100_000)
	values[54_321] = 1
	top, _, _ := strings.Cut(chart.XY{Series: []chart.Series{{Y: values}}}.String(), "\n")
	if strings.Count(top, "•") != 1 {
		t.Errorf("the top row is %q", top)
	}
}

func TestLongBarChartsSayWhatIsLeftOut(t *testing.T) {
	c := everyKind("x", normal(1000))["stacked"]
	want := "the first 60 of 1,000"
	if !strings.Contains(c.String(), want) || !bytes.Contains(chart.SVG(c), []byte(want)) {
		t.Errorf("no note in:\n%s", c)
	}
}

func TestTinyValuesAreNotLabelledZero(t *testing.T) {
	for _, kind := range []string{"bars", "heat"} {
		c := everyKind("", []float64{1.3e-9, 2.7e-9})[kind]
		if texts := written(c); !slices.Contains(texts, "2.7e-09") || !strings.Contains(c.String(), "2.7e-09") {
			t.Errorf("%s has the texts %q, or:\n%s", kind, texts, c)
		}
	}
}

func normal(n int) []float64 {
	random, values := rand.New(rand.NewPCG(1, 2)), make([]float64, n)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values
}

func BenchmarkBundle(b *testing.B) {
	for _, n := range []int{10, 1_000_000} {
		charts := everyKind("word", normal(n))
		for _, kind := range []string{"line", "scatter", "histogram", "columns", "bars", "heat"} {
			b.Run(fmt.Sprint(kind, "/", n), func(b *testing.B) {
				for b.Loop() {
					chart.Bundle(charts[kind])
				}
			})
		}
	}
}
