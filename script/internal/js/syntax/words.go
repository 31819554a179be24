package syntax

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Keywords lists the reserved words.
var Keywords = sync.OnceValue(func() []string {
	return strings.Fields(`async await break case catch class const continue debugger default delete do else enum
		export extends false finally for function if import in instanceof let new null of return static super switch
		this throw true try typeof var void while with yield`)
})

// IsName reports whether a variable can have that name.
func IsName(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return word != "" && !unicode.IsDigit(first) && WordLength(word) == len(word) && !slices.Contains(Keywords(), word)
}

// WordLength returns how many bytes at the start of text could be part of a name.
func WordLength(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_' || r == '$'
	}))
}
