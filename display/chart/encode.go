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
func encodePaletted(picture image.Image) []byte {
	pixels := picture.(*image.RGBA).Pix
	counts := map[uint32]int{}
	runs(pixels, func(colour uint32, from, to int) { counts[colour] += to - from })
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
	runs(pixels, func(colour uint32, from, to int) {
		run, entry := paletted.Pix[from:to], index[colour]
		for i := range run {
			run[i] = entry
		}
	})
	var out bytes.Buffer
	_ = png.Encode(&out, paletted) // a buffer does not fail
	return out.Bytes()
}

// runs visits each stretch of pixels of one colour.
func runs(pixels []uint8, visit func(colour uint32, from, to int)) {
	at := func(i int) uint32 { return binary.BigEndian.Uint32(pixels[4*i:]) >> 8 }
	for from, n := 0, len(pixels)/4; from < n; {
		colour, to := at(from), from+1
		for to < n && at(to) == colour {
			to++
		}
		visit(colour, from, to)
		from = to
	}
}
