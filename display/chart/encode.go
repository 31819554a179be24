package chart

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
)

// encodePaletted writes an opaque RGBA picture with its 256 commonest colours,
// in a third of the bytes. The rest are the soft edges of shapes, which take
// the nearest.
func encodePaletted(picture *image.RGBA) []byte {
	runs, counts := runsOf(picture.Pix), map[uint32]int{}
	for _, r := range runs {
		counts[r.colour] += r.length
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	var palette color.Palette
	for _, colour := range colours[:min(len(colours), 256)] {
		palette = append(palette, rgb(colour))
	}
	index := make(map[uint32]uint8, len(colours))
	for _, colour := range colours {
		index[colour] = uint8(palette.Index(rgb(colour)))
	}

	paletted := image.NewPaletted(picture.Bounds(), palette)
	rest := paletted.Pix
	for _, r := range runs {
		if entry := index[r.colour]; entry != 0 { // The commonest colour is there already.
			for i := range r.length {
				rest[i] = entry
			}
		}
		rest = rest[r.length:]
	}
	var out bytes.Buffer
	_ = png.Encode(&out, paletted) // a buffer does not fail
	return out.Bytes()
}

// A run is a stretch of pixels of one colour.
type run struct {
	colour uint32
	length int
}

func runsOf(pixels []uint8) (runs []run) {
	at := func(i int) uint32 { return binary.BigEndian.Uint32(pixels[4*i:]) >> 8 }
	for from, n := 0, len(pixels)/4; from < n; {
		colour, to := at(from), from+1
		for to < n && at(to) == colour {
			to++
		}
		runs = append(runs, run{colour, to - from})
		from = to
	}
	return runs
}
