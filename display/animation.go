package display

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/gif"
	"image/png"
	"slices"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// AnimatedPNG writes an animation as a PNG, the only kind of picture that every
// reader of a notebook keeps. A browser plays it, and all else shows how it ends.
// The frames share a palette, and each is drawn over the one before.
func AnimatedPNG(animation *gif.GIF) []byte {
	encoder := &png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &oneBuffer{}}
	file := []byte(pngSignature)
	for _, c := range chunksOf(encoder, lastFrame(animation)) {
		if c.kind == "IEND" {
			break
		}
		file = c.appendTo(file)
		if c.kind == "IHDR" {
			const forever = 0
			file = chunk{"acTL", bigEndian(len(animation.Image), forever)}.appendTo(file)
		}
	}
	sequence := 0
	for i, frame := range animation.Image {
		const hundredths, keep, over = 100, 0, 1
		area := frame.Rect
		control := bigEndian(sequence, area.Dx(), area.Dy(), area.Min.X, area.Min.Y, animation.Delay[i]<<16|hundredths)
		file = chunk{"fcTL", append(control, keep, over)}.appendTo(file)
		sequence++
		for _, c := range chunksOf(encoder, frame) {
			if c.kind == "IDAT" {
				file = chunk{"fdAT", append(bigEndian(sequence), c.data...)}.appendTo(file)
				sequence++
			}
		}
	}
	return chunk{kind: "IEND"}.appendTo(file)
}

// lastFrame is the whole picture once every frame is drawn.
func lastFrame(animation *gif.GIF) *image.Paletted {
	whole := *animation.Image[0]
	whole.Pix = slices.Clone(whole.Pix)
	var opaque [256]bool
	for i, colour := range whole.Palette {
		_, _, _, alpha := colour.RGBA()
		opaque[i] = alpha != 0
	}
	for _, frame := range animation.Image[1:] {
		area := frame.Rect
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := whole.Pix[whole.PixOffset(area.Min.X, y):]
			for x, colour := range frame.Pix[frame.PixOffset(area.Min.X, y):][:area.Dx()] {
				if opaque[colour] {
					row[x] = colour
				}
			}
		}
	}
	return &whole
}

// oneBuffer lets all frames use the same compressor, which takes a megabyte.
type oneBuffer struct{ kept *png.EncoderBuffer }

func (b *oneBuffer) Get() *png.EncoderBuffer     { return b.kept }
func (b *oneBuffer) Put(kept *png.EncoderBuffer) { b.kept = kept }

// A chunk is one record of a PNG file.
type chunk struct {
	kind string
	data []byte
}

func chunksOf(encoder *png.Encoder, picture image.Image) (chunks []chunk) {
	var file bytes.Buffer
	_ = encoder.Encode(&file, picture) // a buffer does not fail
	for rest := file.Bytes()[len(pngSignature):]; len(rest) > 0; {
		const header, checksum = 8, 4
		end := header + int(binary.BigEndian.Uint32(rest))
		chunks = append(chunks, chunk{string(rest[4:header]), rest[header:end]})
		rest = rest[end+checksum:]
	}
	return chunks
}

func (c chunk) appendTo(file []byte) []byte {
	body := append([]byte(c.kind), c.data...)
	file = append(file, bigEndian(len(c.data))...)
	file = append(file, body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(body))
}

func bigEndian(numbers ...int) (data []byte) {
	for _, n := range numbers {
		data = binary.BigEndian.AppendUint32(data, uint32(n))
	}
	return data
}
