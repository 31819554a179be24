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
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

// An animator says how finely a battle is animated.
type animator struct {
	frames, delay int // delay is in hundredths of a second
	scale         int
}

// An animation is what an animator has drawn.
type animation struct {
	gif.GIF
	names *typeface.Key    // to those that the frames could not show
	end   *replay.Snapshot // of the last frame
}

// Animate writes a GIF of a battle, from a snapshot up to a cycle that it reaches.
func Animate(ctx context.Context, w io.Writer, start *replay.Snapshot, to int) error {
	drawn, err := animator{frames: 80, delay: 12, scale: sharp}.draw(ctx, start, to)
	if err != nil {
		return err
	}
	return gif.EncodeAll(w, &drawn.GIF)
}

func (a animator) draw(ctx context.Context, start *replay.Snapshot, to int) (*animation, error) {
	const width, lastDelay = 400, 300 // The last frame stays for long enough to take in the end.
	s := newSheet(len(start.Warriors), a.scale)
	s.Palette[unchanged] = color.RGBA{}
	s.snapshot(start, width)
	frames, cycles := []*image.Paletted{s.Paletted}, to-start.Cycle()
	intervals := min(a.frames-1, cycles)
	end, err := start.Play(ctx, to, func(_ *mars.Step, now *replay.Snapshot) bool {
		if now.Cycle() == start.Cycle()+cycles*len(frames)/intervals {
			shown := s.Paletted
			s.snapshot(now, width)
			frames = append(frames, changes(shown, s.Paletted))
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	s.Paletted = frames[0]
	s.finish() // The key of all the frames goes on the first, where no later one covers it.
	delay := max(a.delay, min(50, 400/len(frames)))
	return &animation{gif.GIF{
		Image:    frames,
		Delay:    append(slices.Repeat([]int{delay}, len(frames)-1), lastDelay),
		Disposal: slices.Repeat([]byte{gif.DisposalNone}, len(frames)),
		Config:   image.Config{ColorModel: s.Palette, Width: s.Rect.Dx(), Height: s.Rect.Dy()},
	}, s.names, end}, nil
}

// changes returns a frame of the rows that differ, transparent wherever they do not.
func changes(before, after *image.Paletted) *image.Paletted {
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
