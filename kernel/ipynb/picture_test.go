package ipynb

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"github.com/corebook/corebook/display/chart"
)

func TestSmoothingIsLeftAsideButNoRealChange(t *testing.T) {
	// Black meets white in one column, which is smoothed to a grey. A pale spot lies on the edge.
	edge := func(grey, spot uint8) *image.RGBA {
		row, picture := []uint8{0, grey, 255, spot, spot, 0}, image.NewRGBA(image.Rect(0, 0, 6, 2))
		draw.Draw(picture, picture.Rect, &image.Gray{Pix: row, Rect: picture.Rect}, image.Point{}, draw.Src)
		return picture
	}
	got := fmt.Sprint(
		changedPixels(edge(100, 200), edge(170, 200), false),
		changedPixels(edge(0, 200), edge(255, 200), false),
		changedPixels(edge(100, 200), edge(100, 190), false),
	)
	if got != "0 2 4" {
		t.Errorf("another smoothing, a moved edge and another spot change %s pixels", got)
	}
	for a := range 10 {
		for b := range a {
			was, is := chart.PNG(chart.Caption(fmt.Sprint("seed ", a))), chart.PNG(chart.Caption(fmt.Sprint("seed ", b)))
			if comparePictures(was, is) == "" || comparePictures(unnamed(t, was), is) == "" {
				t.Errorf("seed %d passes for seed %d", b, a)
			}
		}
	}
}

// unnamed drops the text of a PNG, as the first release wrote none.
func unnamed(t *testing.T, file []byte) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, frames(file)[0]); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// The stored chart was drawn by the first release.
func TestChartOfTheFirstReleaseStillPasses(t *testing.T) {
	stored, err := os.ReadFile("testdata/bars.png")
	if err != nil {
		t.Fatal(err)
	}
	bars := func(share float64) []byte {
		series := []chart.Series{{Y: []float64{share}}, {Y: []float64{100 - share}}}
		return chart.PNG(chart.Bars{Categories: []string{"Käfer"}, Series: series, Stacked: true})
	}
	if same, other := comparePictures(stored, bars(30)), comparePictures(stored, bars(31)); same != "" || other == "" {
		t.Errorf("the same chart: %q; another: %q", same, other)
	}
}
