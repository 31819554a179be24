package chart

import (
	"image/color"
	"math"
)

// Paper is the ground of every picture.
func Paper() color.RGBA { return rgb(0xffffff) }

// Ink is the colour of text.
func Ink() color.RGBA { return rgb(0x1f2328) }

// Muted is the colour of axes and small print.
func Muted() color.RGBA { return rgb(0x59636e) }

// Grid is the colour of lines behind the data.
func Grid() color.RGBA { return rgb(0xe4e7eb) }

// Neutral is the colour of data that is nobody's, such as ties.
func Neutral() color.RGBA { return rgb(0xc3c9d1) }

// Color is the colour of series or warrior i. The first four are Okabe and Ito's, which
// colour-blind readers can tell apart. The next four each have a hue or a lightness of their
// own, so that even single cells differ. Later ones are lighter and darker shades of those.
func Color(i int) color.RGBA {
	palette := [...]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe0c000, 0x6a30c8, 0x48d8e8, 0x70401c}
	shades := [...]float64{0, -0.4, 0.45, -0.2, 0.25}
	base, shade := rgb(palette[i%len(palette)]), shades[i/len(palette)%len(shades)]
	if shade < 0 {
		return Mix(base, Ink(), -shade)
	}
	return Mix(base, Paper(), shade)
}

// Mix is the colour that lies a share of the way from a to b.
func Mix(a, b color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(int(a) + int(math.Round(share*float64(int(b)-int(a))))) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 0xff}
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// legibleOn is the colour for text on a ground.
func legibleOn(ground color.RGBA) color.RGBA {
	if 299*int(ground.R)+587*int(ground.G)+114*int(ground.B) < 140_000 {
		return Paper()
	}
	return Ink()
}
