package ipynb

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Text is a string, which a notebook file may hold as a list of lines.
type Text string

// UnmarshalJSON reads either form. JSON of another shape, as under
// application/json, stands for itself.
func (t *Text) UnmarshalJSON(data []byte) error {
	var lines []string
	if err := json.Unmarshal(data, &lines); err == nil {
		*t = Text(strings.Join(lines, ""))
	} else if err := json.Unmarshal(data, (*string)(t)); err != nil {
		*t = Text(data)
	}
	return nil
}

func lines[T ~string](text T) []string {
	return slices.AppendSeq([]string{}, strings.Lines(string(text)))
}

// pattern returns a regular expression that is compiled on first use, and so not at every start.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
