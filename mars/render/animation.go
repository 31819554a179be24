package render

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"

	"github.com/corebook/corebook/display/typeface"
	"github.com/corebook/corebook/mars/replay"
)

// An animator says how finely a battle is animated.
type animator struct {
	frames, delay int // delay is in hundredths of a second
	scale, width  int
}

// Animate writes a GIF of a battle, from a snapshot up to a cycle that it reaches.
func Animate(ctx context.Context, w io.Writer, start *replay.Snapshot, to int) error {
	animation, _, err := animator{frames: 80, delay: 12, scale: sharp, width: 400}.draw(ctx, start, to)
	if err != nil {
		return err
	}
	return gif.EncodeAll(w, animation)
}

// draw returns the frames, and the key to the names that they could not show.
func (a animator) draw(ctx context.Context, start *replay.Snapshot, to int) (*gif.GIF, *typeface.Key, error) {
	s := newSheet(len(start.Warriors), a.scale)
	s.Palette[unchanged] = color.RGBA{}
	var animation gif.GIF
	var shown *image.Paletted
	now, cycles := start, to-start.Cycle()
	intervals := min(a.frames-1, cycles)
	for i := range intervals + 1 {
		var err error
		now, err = now.Play(ctx, start.Cycle()+cycles*i/max(intervals, 1), nil)
		if err != nil {
			return nil, nil, err
		}
		s.snapshot(now, a.width)
		animation.Image = append(animation.Image, changes(shown, s.Paletted))
		animation.Delay = append(animation.Delay, max(a.delay, min(50, 400/(intervals+1))))
		shown = s.Paletted
	}
	s.Paletted = animation.Image[0]
	s.finish()                       // The key of all the frames goes on the first, where no later one covers it.
	animation.Delay[intervals] = 300 // to take in the end
	animation.Config = image.Config{ColorModel: s.Palette, Width: s.Rect.Dx(), Height: s.Rect.Dy()}
	animation.Disposal = slices.Repeat([]byte{gif.DisposalNone}, intervals+1)
	return &animation, s.names, nil
}

// changes returns a frame of the rows that differ, transparent wherever they do not.
func changes(before, after *image.Paletted) *image.Paletted {
	if before == nil {
		return after
	}
	same := func(y int) bool {
		from := y * after.Stride
		return bytes.Equal(before.Pix[from:from+after.Stride], after.Pix[from:from+after.Stride])
	}
	area := after.Rect
	for area.Dy() > 1 && same(area.Min.Y) {
		area.Min.Y++
	}
	for area.Dy() > 1 && same(area.Max.Y-1) {
		area.Max.Y--
	}
	frame := image.NewPaletted(area, after.Palette)
	pixels, from := frame.Pix, area.Min.Y*after.Stride
	was, is := before.Pix[from:][:len(pixels)], after.Pix[from:][:len(pixels)]
	for i, colour := range is {
		if colour == was[i] {
			colour = unchanged
		}
		pixels[i] = colour
	}
	return frame
}
