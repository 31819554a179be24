package ipynb

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	_ "image/png" // for image.Decode

	"github.com/corebook/corebook/internal/text"
)

// No colour that means something is this near to another, out of 255.
const shadeTolerance = 4

// A chart's palette moves a rare colour by about this much at most.
const roughTolerance = 96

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
	// The first release's charts name no software. It smoothed edges in its own way, and that
	// decided which colours its palette kept, so their rare colours are only near to today's.
	software := []byte("tEXtSoftware\x00")
	rough := bytes.Contains(fresh, software) && !bytes.Contains(stored, software)
	changed := 0
	screen := image.Rect(0, 0, isSize.Width, isSize.Height)
	shownWas, shownIs := image.NewRGBA(screen), image.NewRGBA(screen)
	for i := range was {
		// A frame of an animation holds only what differs from the one before.
		draw.Draw(shownWas, screen, was[i], image.Point{}, draw.Over)
		draw.Draw(shownIs, screen, is[i], image.Point{}, draw.Over)
		changed += changedPixels(shownWas, shownIs, rough)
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

// changedPixels leaves aside how edges are smoothed. That only blends a pixel with
// its neighbours, so it changes no solid area, and no pixel by as much as its contrast.
func changedPixels(a, b *image.RGBA, rough bool) (n int) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			change := distance(a.RGBAAt(x, y), b.RGBAAt(x, y))
			if change <= shadeTolerance {
				continue
			}
			contrastA, solidA := surroundings(a, x, y)
			contrastB, solidB := surroundings(b, x, y)
			changed := solidA && solidB || change >= min(contrastA, contrastB)
			if rough {
				changed = change >= max(contrastA, contrastB, roughTolerance)
			}
			if changed {
				n++
			}
		}
	}
	return n
}

// surroundings returns a pixel's greatest distance from a neighbour, and whether
// it is a corner of a square of four that are alike.
func surroundings(picture *image.RGBA, x, y int) (contrast uint8, solid bool) {
	from := func(dx, dy int) uint8 {
		if !image.Pt(x+dx, y+dy).In(picture.Bounds()) {
			return 0
		}
		return distance(picture.RGBAAt(x, y), picture.RGBAAt(x+dx, y+dy))
	}
	for _, corner := range []image.Point{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		square := max(from(corner.X, 0), from(0, corner.Y), from(corner.X, corner.Y))
		contrast = max(contrast, square)
		solid = solid || square == 0
	}
	return contrast, solid
}

// distance is the greatest difference in any channel.
func distance(a, b color.RGBA) uint8 {
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A))
}
