package redcode

import (
	"iter"
	"slices"
	"strings"
)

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

// A lineIndex finds the line of a byte offset.
type lineIndex struct {
	text   string
	starts []int32
}

func indexLines(text string) lineIndex {
	starts := make([]int32, 1, strings.Count(text, "\n")+1)
	for _, next := lineEnd(text, 0); next < len(text); _, next = lineEnd(text, next) {
		starts = append(starts, int32(next))
	}
	return lineIndex{text, starts}
}

func (x lineIndex) number(at int32) int {
	number, _ := slices.BinarySearch(x.starts, at+1)
	return number
}

func (x lineIndex) line(at int32) Line {
	number := x.number(at)
	text := x.text[x.starts[number-1]:]
	if number < len(x.starts) {
		text = x.text[x.starts[number-1]:x.starts[number]]
	}
	return Line{number, strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")}
}
