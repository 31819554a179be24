package redcode

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns the bytes of a saved file into text. It honours a byte order
// mark and leaves other bytes alone, so a comment may be in any encoding.
func Decode(saved []byte) string {
	// Neither decoder can fail: they replace what they cannot read.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	return string(text)
}

// Read reads and decodes a source, and stops at once if it is past MaxSourceSize.
func Read(r io.Reader) (string, error) {
	saved, err := io.ReadAll(io.LimitReader(r, MaxSourceSize+1))
	if err != nil {
		return "", err
	}
	if len(saved) > MaxSourceSize {
		return "", errors.New(tooLarge())
	}
	return Decode(saved), nil
}

func tooLarge() string {
	return fmt.Sprintf("the source is larger than the size limit of %d MB", MaxSourceSize>>20)
}

// A Header is what a source says of itself in comments.
type Header struct {
	Name, Author, Strategy string
	Hill                   string  // what follows ";redcode-", in lower case
	Dialect                Dialect // set only if Hill names a historic dialect

	// RawName and RawAuthor keep the trailing blanks and the bytes that are not
	// UTF-8, as pMARS prints them.
	RawName, RawAuthor string
}

// Header reads the source's ;redcode, ;name, ;author and ;strategy lines.
func (s Source) Header() Header {
	header, _ := readHeader(s.Text)
	return header
}

// A span is the part of a text from one byte offset up to another.
type span struct{ from, to int }

// readHeader also finds the warrior within a mail: the first ;redcode line
// discards what came before it, and a second ends the warrior.
func readHeader(text string) (Header, span) {
	var h Header
	var strategy []string
	body, opened := span{0, len(text)}, false
	for line := range logicalLines(text, body) {
		name, rest, tight := directive(line.text)
		if name == "redcode" && tight && opened {
			body.to = line.from
			break
		}
		switch name {
		case "redcode":
			if tight {
				body.from, opened = line.to, true
			}
			if tight || !opened {
				h.Hill = hillName(rest)
			}
		case "name":
			h.RawName = rest
		case "author":
			h.RawAuthor = rest
		case "strategy":
			strategy = append(strategy, tidy(rest))
		}
	}
	h.Name, h.Author, h.Strategy = tidy(h.RawName), tidy(h.RawAuthor), tidy(strings.Join(strategy, "\n"))
	if d := Dialect(h.Hill); d.Historic() {
		h.Dialect = d
	}
	return h, body
}

// directive splits a comment such as ";name Imp" into "name" and "Imp". tight
// says that no blank follows the semicolon. Other lines have no name.
func directive(line string) (name, rest string, tight bool) {
	comment, ok := strings.CutPrefix(strings.TrimLeftFunc(line, isBlank), ";")
	if !ok {
		return "", "", false
	}
	words := strings.TrimLeftFunc(comment, isBlank)
	n := wordLength(words)
	for _, name := range [...]string{"redcode", "name", "author", "strategy", "assert"} {
		if n == len(name) && strings.EqualFold(words[:n], name) {
			return name, strings.TrimLeftFunc(words[n:], isBlank), len(words) == len(comment)
		}
	}
	// pMARS passes over ";redcode86", so it names a dialect but opens no warrior.
	const end = len("redcode")
	if len(words) > end && strings.EqualFold(words[:end], "redcode") && Dialect(hillName(words[end:])).Historic() {
		return "redcode", words[end:], false
	}
	return "", "", false
}

// hillName reads what follows ";redcode". A historic dialect is found however it
// is spelled, as in "-'86" or " ICWS-1986", since its warrior would die as '94.
func hillName(rest string) string {
	firstWord := func(text string) string { return text[:wordLength(text)] }
	isFiller := func(r rune) bool { return isMinus(r) || isBlank(r) || strings.ContainsRune("_'’‘´`", r) }
	rest = strings.ToLower(rest)
	year := strings.TrimPrefix(strings.TrimLeftFunc(rest, isFiller), "icws")
	year = firstWord(strings.TrimPrefix(strings.TrimLeftFunc(year, isFiller), "19"))
	if Dialect(year).Historic() {
		return year
	}
	return firstWord(strings.TrimLeftFunc(rest, isMinus))
}

func tidy(text string) string {
	return strings.TrimFunc(strings.ToValidUTF8(text, "\uFFFD"), isBlank)
}

// Split cuts a stream of warriors, each of which starts with a ;redcode line.
func Split(text string) []string {
	var parts []string
	for {
		_, body := readHeader(text)
		parts = append(parts, text[:body.to])
		text = text[body.to:]
		if text == "" {
			return parts
		}
	}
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
