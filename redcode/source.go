package redcode

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns the bytes of a saved file into text. It honours a byte order
// mark, and reads what is not UTF-8 as Windows-1252.
func Decode(saved []byte) string {
	if utf8.Valid(saved) {
		return decode(saved, transform.Nop)
	}
	return decode(saved, charmap.Windows1252.NewDecoder())
}

func decode(saved []byte, unmarked transform.Transformer) string {
	// No decoder can fail: they replace what they cannot read.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked), saved)
	return string(text)
}

// Read reads a source for AssemblePMARS, and stops at once if it is past MaxSourceSize.
// Without a byte order mark its bytes stay as they are, since pMARS prints them so.
func Read(r io.Reader) (string, error) {
	saved, err := io.ReadAll(io.LimitReader(r, MaxSourceSize+1))
	if err != nil {
		return "", err
	}
	if len(saved) > MaxSourceSize {
		return "", errors.New(tooLarge())
	}
	return decode(saved, transform.Nop), nil
}

func tooLarge() string {
	return fmt.Sprintf("the source is larger than the size limit of %d MB", MaxSourceSize>>20)
}

// A span is the part of a text from one byte offset up to another.
type span struct{ from, to int }

// withPlainBreaks puts a line feed for each of the rarer line breaks, such as
// the vertical tab of Word. A comment would else run on over the next line.
func withPlainBreaks(text string) string {
	for _, rare := range [...]string{"\v", "\f", "\u0085", "\u2028", "\u2029"} {
		if strings.Contains(text, rare) {
			// One that ends its line anyway adds none, so that lines keep the numbers that editors show.
			text = strings.NewReplacer(rare+"\n", " \n", rare+"\r", " \r", rare, "\n").Replace(text)
		}
	}
	return text
}

// A logicalLine is a line with its continuations: those that follow a backslash.
type logicalLine struct {
	span          // in the source, with the line break
	text   string // without backslashes and line breaks
	pieces []span // of the source that make up text; nil if it is all in one
}

func logicalLines(text string, within span) iter.Seq[logicalLine] {
	return func(yield func(logicalLine) bool) {
		text := text[:within.to]
		for from := within.from; from < len(text); {
			end, next := lineEnd(text, from)
			line := logicalLine{span: span{from, next}, text: text[from:end]}
			if strings.HasSuffix(line.text, `\`) {
				line = continuedLine(text, from)
			}
			if !yield(line) {
				return
			}
			from = line.to
		}
	}
}

func continuedLine(text string, from int) logicalLine {
	line := logicalLine{span: span{from, from}}
	var joined strings.Builder
	for more := true; more; {
		end, next := lineEnd(text, line.to)
		var piece string
		piece, more = strings.CutSuffix(text[line.to:end], `\`)
		joined.WriteString(piece)
		line.pieces = append(line.pieces, span{line.to, line.to + len(piece)})
		line.to = next
	}
	line.text = joined.String()
	return line
}

// lineEnd finds where the line at from ends and where the next starts, after LF, CRLF or CR.
func lineEnd(text string, from int) (end, next int) {
	for end = from; end < len(text); end++ {
		if c := text[end]; c == '\n' || c == '\r' {
			if strings.HasPrefix(text[end:], "\r\n") {
				return end, end + 2
			}
			return end, end + 1
		}
	}
	return end, end
}
