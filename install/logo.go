package install

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
)

// The logo is a tiny core in which one warrior draws a C around another.
const (
	logoCells = "aaaa" + "a..." + "a.bb" + "aaaa"
	logoSide  = 4
)

func logoColour(cell rune) color.RGBA {
	switch cell {
	case 'a':
		return color.RGBA{0x00, 0x72, 0xb2, 0xff}
	case 'b':
		return color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	}
	return color.RGBA{0xd0, 0xd5, 0xdb, 0xff}
}

// logoCell returns where a cell lies in a logo of the given size.
func logoCell(i, size int) image.Rectangle {
	pitch := size / logoSide
	return image.Rect(0, 0, pitch, pitch).Inset(pitch / 8).Add(image.Pt(i%logoSide, i/logoSide).Mul(pitch))
}

// Logos returns the files in which a kernelspec holds its logo.
func Logos() Files {
	return Files{"logo-32x32.png": logoPNG(32), "logo-64x64.png": logoPNG(64), "logo-svg.svg": logoSVG()}
}

func logoPNG(size int) []byte {
	logo := image.NewRGBA(image.Rect(0, 0, size, size))
	for i, cell := range logoCells {
		draw.Draw(logo, logoCell(i, size), image.NewUniform(logoColour(cell)), image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	_ = png.Encode(&out, logo) // into memory
	return out.Bytes()
}

func logoSVG() []byte {
	svg := []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 64 64">` + "\n")
	for i, cell := range logoCells {
		r, c := logoCell(i, 64), logoColour(cell)
		svg = fmt.Appendf(svg, `<rect x="%d" y="%d" width="%d" height="%d" rx="2" fill="rgb(%d,%d,%d)"/>`+"\n",
			r.Min.X, r.Min.Y, r.Dx(), r.Dy(), c.R, c.G, c.B)
	}
	return append(svg, "</svg>\n"...)
}
