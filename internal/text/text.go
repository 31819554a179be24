// Package text writes numbers, plurals and other people's words for a reader.
package text

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// Count writes a whole number with thousands separators.
func Count(n int) string { return InThrees(strconv.Itoa(n), ",") }

// InThrees puts a separator between the groups of three in a whole number's digits.
func InThrees(digits, separator string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + separator + digits[i:]
	}
	return digits
}

// Fixed writes a number with thousands separators and so many decimals.
func Fixed(v float64, decimals int) string {
	if !(math.Abs(v) < 1e15) { // It is too long to group, or not finite.
		return strings.NewReplacer("+Inf", "Infinity", "Inf", "Infinity").Replace(strconv.FormatFloat(v, 'g', -1, 64))
	}
	digits := strconv.FormatFloat(math.Abs(v), 'f', decimals, 64)
	whole, _, _ := strings.Cut(digits, ".")
	shown := InThrees(whole, ",") + digits[len(whole):]
	if v < 0 && strings.Trim(digits, "0.") != "" {
		return "-" + shown
	}
	return shown
}

// Plural writes a count with its noun: "1 round", "2,000 processes".
func Plural(n int, noun string) string { return Count(n) + " " + Noun(n, noun) }

// Noun is the form of a regular noun that follows a count.
func Noun(n int, noun string) string {
	switch {
	case n == 1:
		return noun
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "ch"):
		return noun + "es"
	}
	return noun + "s"
}

// Around cuts the two halves of a long line to what is shown on each side of a caret.
func Around(before, after string) (string, string) {
	if runes := []rune(before); len(runes) > Reach {
		before = "…" + string(runes[len(runes)-Reach:])
	}
	return before, Shorten(after, Reach)
}

// Reach is how many characters Around leaves on each side.
const Reach = 70

// Capitalize puts the first letter in upper case.
func Capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if first == utf8.RuneError {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

// Printable puts s on one line, without the codes that could steer a terminal
// or reverse the text around it. Each character stays one character.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == 0xFFFE, r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Shorten makes s Printable, and cuts it to at most n characters, the last of them an ellipsis.
// It never cuts within what a reader sees as one sign, such as a letter with its marks, or a flag.
func Shorten(s string, n int) string {
	head := s[:min(len(s), (n+1)*utf8.UTFMax)] // The rest is cut in any case.
	if utf8.RuneCountInString(head) <= n {
		return Printable(s)
	}
	count, kept := 0, 0
	for signs := graphemes.FromString(head); signs.Next(); kept = signs.End() {
		count += utf8.RuneCountInString(signs.Value())
		if count >= n {
			break
		}
	}
	return Printable(s[:kept]) + "…"
}
