package ipynb

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	_ "image/png" // for image.Decode

	"github.com/corebook/corebook/internal/text"
)

// Smoothed edges round differently on processors that fuse multiply and add.
// No colour that means something is this near to another, out of 0xffff.
const shadeTolerance = 4 * 0x101

// comparePictures says how a picture has changed, or returns "".
func comparePictures(stored, fresh []byte) string {
	if bytes.Equal(stored, fresh) {
		return ""
	}
	// Sizes come first, so that a stored file cannot ask for any amount of memory.
	wasSize, _, err := image.DecodeConfig(bytes.NewReader(stored))
	if err != nil {
		return "cannot be read as stored: " + err.Error()
	}
	isSize, _, err := image.DecodeConfig(bytes.NewReader(fresh))
	if err != nil {
		return "cannot be read: " + err.Error()
	}
	if wasSize.Width != isSize.Width || wasSize.Height != isSize.Height {
		return fmt.Sprintf("is %d×%d, and was stored as %d×%d", isSize.Width, isSize.Height, wasSize.Width, wasSize.Height)
	}
	was, is := frames(stored), frames(fresh)
	if len(was) == 0 {
		return "is damaged as stored"
	}
	if len(was) != len(is) {
		return fmt.Sprintf("has %d frames, and was stored with %d", len(is), len(was))
	}
	changed := 0
	for i := range was {
		changed += changedPixels(was[i], is[i])
	}
	if changed == 0 {
		return ""
	}
	return "differs from the stored one in " + text.Plural(changed, "pixel")
}

// frames returns nothing for a damaged picture.
func frames(data []byte) (all []image.Image) {
	if animation, err := gif.DecodeAll(bytes.NewReader(data)); err == nil {
		for _, frame := range animation.Image {
			all = append(all, frame)
		}
	} else if still, _, err := image.Decode(bytes.NewReader(data)); err == nil {
		all = append(all, still)
	}
	return all
}

func changedPixels(a, b image.Image) (n int) {
	far := func(x, y uint32) bool { return max(x, y)-min(x, y) > shadeTolerance }
	area := a.Bounds().Union(b.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r1, g1, b1, a1 := a.At(x, y).RGBA()
			r2, g2, b2, a2 := b.At(x, y).RGBA()
			if far(r1, r2) || far(g1, g2) || far(b1, b2) || far(a1, a2) {
				n++
			}
		}
	}
	return n
}
