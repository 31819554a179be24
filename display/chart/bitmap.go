package chart

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/corebook/corebook/display/typeface"
	"golang.org/x/image/vector"
)

// PNG draws a chart at twice the size it is shown at, to be sharp on a slide.
func PNG(c Chart) []byte { return encodePNG(c, &typeface.Key{}) }

func encodePNG(c Chart, key *typeface.Key) []byte {
	b := &bitmap{picture: image.NewRGBA(image.Rect(0, 0, width, 0))}
	paint(c, canvas{b, key})
	return encodePaletted(b.picture)
}

const tileSide = 512

type bitmap struct {
	picture *image.RGBA
	path    vector.Rasterizer
	mask    []uint8 // reused from one shape to the next
}

// A point may lie between pixels.
type point struct{ x, y float64 }

func offset(p image.Point, dx, dy float64) point { return point{float64(p.X) + dx, float64(p.Y) + dy} }

func (b *bitmap) lengthen(rows int) (top int) {
	top = b.picture.Rect.Dy()
	b.picture.Pix = append(b.picture.Pix, make([]uint8, rows*b.picture.Stride)...)
	b.picture.Rect.Max.Y += rows
	b.boxes(tint(Paper(), 0xff), image.Rect(0, top, width, top+rows))
	return top
}

func (b *bitmap) boxes(colour color.NRGBA, boxes ...image.Rectangle) {
	source := image.NewUniform(colour)
	for _, box := range boxes {
		draw.Draw(b.picture, box, source, image.Point{}, draw.Over)
	}
}

func (b *bitmap) polygon(colour color.NRGBA, corners []image.Point) {
	outline := make([]point, len(corners))
	for i, corner := range corners {
		outline[i] = offset(corner, 0, 0)
	}
	b.fill(colour, outline)
}

// line fills an outline that runs out along one side of the line, and back along
// the other. It is drawn in pieces, as a shape costs as much as the box around it.
func (b *bitmap) line(colour color.NRGBA, thickness float64, points []image.Point) {
	const length = 48
	for first := 0; first < len(points)-1; first += length {
		piece := points[max(first-1, 0):min(first+length+1, len(points))]
		outline := make([]point, 4*(len(piece)-1))
		for i, to := range piece[1:] {
			from, back := piece[i], len(outline)-1-2*i
			step := to.Sub(from)
			scale := thickness / 2 / math.Hypot(float64(step.X), float64(step.Y))
			dx, dy := float64(step.Y)*scale, -float64(step.X)*scale
			outline[2*i], outline[2*i+1] = offset(from, dx, dy), offset(to, dx, dy)
			outline[back], outline[back-1] = offset(from, -dx, -dy), offset(to, -dx, -dy)
		}
		b.fill(colour, outline)
	}
}

func (b *bitmap) dot(colour color.NRGBA, radius float64, centre image.Point) {
	outline := make([]point, 24)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(outline)))
		outline[i] = offset(centre, radius*cos, radius*sin)
	}
	b.fill(colour, outline)
}

// fill works in tiles, since only on small ones does the rasteriser use fixed
// point, which gives the same shades on every processor.
func (b *bitmap) fill(colour color.NRGBA, outline []point) {
	var area image.Rectangle
	for _, p := range outline {
		area = area.Union(image.Rect(int(p.x)-1, int(p.y)-1, int(p.x)+2, int(p.y)+2))
	}
	for y := area.Min.Y; y < area.Max.Y; y += tileSide {
		for x := area.Min.X; x < area.Max.X; x += tileSide {
			tile := image.Rect(x, y, x+tileSide, y+tileSide).Intersect(area)
			b.blend(colour, b.cover(tile, outline), image.Point{})
		}
	}
}

// cover returns how a shape covers a tile. The mask is valid until the next call.
func (b *bitmap) cover(tile image.Rectangle, outline []point) *image.Alpha {
	// Along an edge of more pixels than this, the errors of fixed point would show.
	const longest = 16
	b.path.Reset(tile.Dx(), tile.Dy())
	corner, from := offset(tile.Min, 0, 0), outline[len(outline)-1]
	b.path.MoveTo(float32(from.x-corner.x), float32(from.y-corner.y))
	for _, to := range outline {
		dx, dy := to.x-from.x, to.y-from.y
		steps := math.Ceil(max(math.Abs(dx), math.Abs(dy)) / longest)
		for rest := steps - 1; rest >= 0; rest-- {
			b.path.LineTo(float32(to.x-dx*rest/steps-corner.x), float32(to.y-dy*rest/steps-corner.y))
		}
		from = to
	}
	b.mask = append(b.mask[:0], make([]uint8, tile.Dx()*tile.Dy())...)
	mask := &image.Alpha{Pix: b.mask, Stride: tile.Dx(), Rect: tile}
	b.path.Draw(mask, tile, image.Opaque, image.Point{})
	return mask
}

func (b *bitmap) text(p pen, s string, x, y int) {
	back := p.Width(s) * int(p.anchor) / 2
	if p.upright {
		b.blend(p.color, turnedLeft(p.Draw(s)), image.Pt(x, y+back))
	} else {
		b.blend(p.color, p.Draw(s), image.Pt(x-back, y))
	}
}

func (b *bitmap) blend(colour color.Color, mask *image.Alpha, at image.Point) {
	draw.DrawMask(b.picture, mask.Rect.Add(at), image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

func turnedLeft(mask *image.Alpha) *image.Alpha {
	r := mask.Rect
	turned := image.NewAlpha(image.Rect(r.Min.Y, -r.Max.X, r.Max.Y, -r.Min.X))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			turned.SetAlpha(y, -x-1, mask.AlphaAt(x, y))
		}
	}
	return turned
}
