package display_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"testing"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/fixture"
)

func TestAReaderThatCannotAnimateShowsTheEnd(t *testing.T) {
	palette := color.Palette{color.White, color.Black, color.RGBA{}}
	first := image.NewPaletted(image.Rect(0, 0, 2, 2), palette)
	first.Pix = []byte{0, 0, 1, 0}
	second := image.NewPaletted(image.Rect(0, 1, 2, 2), palette)
	second.Pix = []byte{2, 1}
	file := display.AnimatedPNG(&gif.GIF{Image: []*image.Paletted{first, second}, Delay: []int{1, 1}})
	still, err := png.Decode(bytes.NewReader(file))
	fixture.NoError(t, err)
	got := still.(*image.Paletted).Pix
	if !bytes.Equal(got, []byte{0, 0, 1, 1}) || bytes.Count(file, []byte("fdAT")) != 2 {
		t.Errorf("the still has the pixels %v, in %q", got, file)
	}
}
