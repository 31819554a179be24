package pmars

import (
	"errors"
	"io"
	"strings"

	"github.com/corebook/corebook/redcode"
)

// words yields the words of a command line, or of a file of options, until "" ends them.
type words func() (string, error)

// wordsOf reads words that blanks separate. Quotes make one word of several,
// and a word that starts with a semicolon starts a comment.
func wordsOf(r io.ByteReader) words {
	const blanks, lineBreaks = " \t\r\n", "\r\n"
	return func() (string, error) {
		var word []byte
		ends, comment := blanks, false
		for range redcode.MaxSourceSize {
			c, err := r.ReadByte()
			switch starting := len(word) == 0 && ends == blanks; {
			case errors.Is(err, io.EOF):
				return string(word), nil
			case err != nil:
				return "", err
			case starting && c == ';':
				ends, comment = lineBreaks, true
			case starting && c == '"':
				ends = `"`
			case strings.IndexByte(ends, c) < 0:
				if !comment {
					word = append(word, c)
				}
			case len(word) > 0:
				return string(word), nil
			default:
				ends, comment = blanks, false
			}
		}
		return "", errors.New("an option is too long")
	}
}
