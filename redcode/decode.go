package redcode

import (
	"errors"
	"io"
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
