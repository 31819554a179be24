package ipynb

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// Some results have no figures stored: all those of the first release, and any that
// a script printed as text. What they said is read from their text. It is its numbers
// and words in order, but for the words of our own reports, which may be changed.
// A word that somebody else put there is not among those, and so is missed in the new run.

// reportWords are the words of the first release's listings, matches and tournaments.
// Add to them any word that a later one takes out of a printed report.
var reportWords = sync.OnceValue(func() []string {
	return strings.Fields(`a across against age an and approximate are at by challengers counts depend dialect difference
		each every exact far first for four from got halve have hill in instruction instructions interval
		intervals is it king label losses makes melee moving of offset on opponent opponents other
		outcome p pair per placement placements places played points rank rates round rounds rules s same
		score scores seed share side since so source space starts taken that the they tie ties times to
		total tournament variable warrior warriors win wins with would`)
})

// reportPhrases hold numbers that are no results, and the parts of an instruction that a listing may leave out.
var reportPhrases = pattern(`95% interval|per 100 rounds|3 for a win and 1 for a tie|\.(?:AB|BA|[ABFIX])\b|\$0\b`)

const numberPattern = `-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?`

var (
	interval     = pattern(`-?\d+\.\d to -?\d+\.\d%?`)
	wordOrNumber = pattern(numberPattern + `|[\pL\pM✓✗]+`)
	// Opcodes and their addressing modes are figures too.
	opcodeOrNumber = pattern(`[#$@<>*{}]?` + numberPattern + `|\b[A-Z]{3}\b(?:\.[A-Z]+)?`)
)

// numbers returns those of a text, whatever its wording.
func numbers(s string) []string { return opcodeOrNumber().FindAllString(s, -1) }

// facts returns the numbers and words of a text, without those of our reports.
func facts(s string) []string {
	all := wordOrNumber().FindAllString(reportPhrases().ReplaceAllString(s, " "), -1)
	for i := range all {
		all[i] = strings.ReplaceAll(all[i], ",", "")
	}
	return slices.DeleteFunc(all, func(word string) bool { return slices.Contains(reportWords(), strings.ToLower(word)) })
}

// compareUnsealed looks for what a stored text said in a new one, which may say more.
func compareUnsealed(was, is statement) string {
	if strings.Contains(was.text, "the intervals are approximate") { // Later releases work those out otherwise.
		was.text, was.markup = interval().ReplaceAllString(was.text, ""), interval().ReplaceAllString(was.markup, "")
	}
	shown := htmlLines(was.markup)
	if shown == nil || strings.Contains(was.markup, "<script") {
		if inOrder(facts(was.text), facts(is.text)) && (!was.picture || sameMarks(was.text, is.text)) {
			return ""
		}
		return diff(was.text, is.text)
	}

	var plain []string
	var now [][]string
	for line := range strings.Lines(was.text) {
		plain = append(plain, unspaced(line))
	}
	for line := range strings.Lines(is.text) {
		now = append(now, facts(line))
	}
	for _, line := range shown {
		if !slices.Contains(plain, unspaced(line)) {
			return "Its stored output has been edited: its text and its HTML disagree on this line.\n" + line + "\n"
		}
		said := facts(line)
		if !slices.ContainsFunc(now, func(says []string) bool { return inOrder(said, says) }) {
			return "No line now says: " + line + "\n" + diff(was.text, is.text)
		}
	}
	return ""
}

// unspaced drops what the text and HTML of one line do not share.
func unspaced(line string) string {
	joined := strings.TrimSuffix(strings.Join(strings.Fields(line), ""), ".")
	return strings.NewReplacer("■", "", "`", "").Replace(joined)
}

// inOrder reports whether all of part occurs in whole, in the same order.
func inOrder(part, whole []string) bool {
	for _, word := range whole {
		if len(part) > 0 && part[0] == word {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// sameMarks compares two charts that are drawn in characters, where those are the only record of the data.
func sameMarks(a, b string) bool {
	marks := func(chart string) (rows []string) {
		for line := range strings.Lines(chart) {
			if at := strings.IndexAny(line, "│█▓▒░"); at >= 0 {
				rows = append(rows, strings.TrimRightFunc(line[at:], func(r rune) bool { return r < '·' }))
			}
		}
		return rows
	}
	return slices.Equal(marks(a), marks(b))
}

// htmlLines returns the words of a fragment, a line for each block or row.
func htmlLines(fragment string) (shown []string) {
	var words strings.Builder
	hidden := false
	for tokens := html.NewTokenizer(strings.NewReader(fragment)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		switch {
		case token.Type == html.TextToken && !hidden:
			words.WriteString(token.Data)
		case token.Type == html.TextToken:
		case slices.Contains([]string{"div", "tr", "pre"}, token.Data):
			words.WriteString("\n")
		case token.Data == "td" || token.Data == "th":
			words.WriteString(" ")
		}
		hidden = token.Type == html.StartTagToken && (token.Data == "script" || token.Data == "style")
	}
	for line := range strings.Lines(words.String()) {
		if fields := strings.Fields(line); len(fields) > 0 {
			shown = append(shown, strings.Join(fields, " "))
		}
	}
	return shown
}
