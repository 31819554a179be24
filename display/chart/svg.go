package chart

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/color"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/typeface"
)

// SVG draws a chart as a standalone SVG document.
func SVG(c Chart) []byte {
	const document = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d"` +
		` font-family="'Liberation Sans',Arial,sans-serif" stroke-linejoin="bevel">` + "\n" +
		`<path d="M0 0H%[1]dV%[2]dH0Z" %s/>` + "\n%s</svg>\n"
	var body svg
	paint(c, canvas{&body, &typeface.Key{AnyLetters: true}})
	return fmt.Appendf(nil, document, width, body.height, paintWith("fill", tint(Paper(), 0xff)), body.Bytes())
}

// An svg is the elements of a document, which lie on its paper.
type svg struct {
	bytes.Buffer
	height int
}

func (s *svg) lengthen(rows int) (top int) {
	s.height += rows
	return s.height - rows
}

// paintWith writes the attributes of a fill or a stroke.
func paintWith(property string, c color.NRGBA) string {
	attributes := fmt.Sprintf(`%s="%s"`, property, display.Hex(color.RGBA(c)))
	if c.A < 0xff {
		attributes += fmt.Sprintf(` %s-opacity="%.2f"`, property, float64(c.A)/0xff)
	}
	return attributes
}

func pointList(points []image.Point) string {
	var list []byte
	for _, p := range points {
		list = fmt.Appendf(list, "%d,%d ", p.X, p.Y)
	}
	return strings.TrimSpace(string(list))
}

// boxes makes one path, which is smaller than many and shows no seams.
func (s *svg) boxes(colour color.NRGBA, boxes ...image.Rectangle) {
	var path []byte
	for _, b := range boxes {
		path = fmt.Appendf(path, "M%d %dH%dV%dH%dZ", b.Min.X, b.Min.Y, b.Max.X, b.Max.Y, b.Min.X)
	}
	fmt.Fprintf(s, `<path d="%s" %s/>`+"\n", path, paintWith("fill", colour))
}

func (s *svg) polygon(colour color.NRGBA, corners []image.Point) {
	fmt.Fprintf(s, `<polygon points="%s" %s/>`+"\n", pointList(corners), paintWith("fill", colour))
}

func (s *svg) line(colour color.NRGBA, thickness float64, points []image.Point) {
	const element = `<polyline points="%s" fill="none" stroke-width="%g" %s/>` + "\n"
	fmt.Fprintf(s, element, pointList(points), thickness, paintWith("stroke", colour))
}

func (s *svg) dot(colour color.NRGBA, radius float64, centre image.Point) {
	fmt.Fprintf(s, `<circle cx="%d" cy="%d" r="%g" %s/>`+"\n", centre.X, centre.Y, radius, paintWith("fill", colour))
}

func (s *svg) text(p pen, text string, x, y int) {
	style := paintWith("fill", tint(p.color, 0xff))
	if p.Font == typeface.Bold {
		style += ` font-weight="bold"`
	}
	if p.upright {
		style += fmt.Sprintf(` transform="rotate(-90 %d %d)"`, x, y)
	}
	anchor := [...]string{start: "start", middle: "middle", end: "end"}[p.anchor]
	const element = `<text x="%d" y="%d" font-size="%d" text-anchor="%s" %s>%s</text>` + "\n"
	fmt.Fprintf(s, element, x, y+p.Baseline(), p.Size, anchor, style, html.EscapeString(text))
}
