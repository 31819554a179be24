package ipynb

import (
	"slices"
	"strings"
)

// Arrays and objects are stored only as they were printed. A later release may give an object more fields.

var printedField = pattern(`"?(\w+)"?: ?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\[[^][]*\]|[\w.+-]+)`)

// summedUp matches a result that stands in a printed array or object as a summary, such as [Match: ...].
var summedUp = pattern(`\[[A-Z]\w+[]:]`)

// onlyData reports whether a text is an array or object, with no result in it that is put in our words.
func onlyData(text string) bool {
	return strings.IndexAny(text, "[{") == 0 && !summedUp().MatchString(text)
}

// onlyGainsFields reports whether two printed objects are the same, but for fields that only the second has.
func onlyGainsFields(was, is string) bool {
	known := map[string]bool{}
	for _, field := range printedField().FindAllStringSubmatch(was, -1) {
		known[field[1]] = true
	}
	trimmed := printedField().ReplaceAllStringFunc(is, func(field string) string {
		if known[printedField().FindStringSubmatch(field)[1]] {
			return field
		}
		return ""
	})
	spaced := strings.NewReplacer(",", " ", "{", " { ", "}", " } ", "[", " [ ", "]", " ] ")
	return strings.Contains(was, "{") && trimmed != is &&
		slices.Equal(strings.Fields(spaced.Replace(was)), strings.Fields(spaced.Replace(trimmed)))
}
