package output

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/corebook/corebook/display"
)

// What one cell may show between clears. More would freeze a browser, and make
// a notebook too large to save.
const (
	maxLines       = 20_000
	maxTextBytes   = 4 << 20
	maxBundles     = 1000
	maxBundleBytes = 48 << 20
)

// A quota counts what a cell has shown. Each cap gives its note once.
type quota struct {
	lines, textBytes     int
	bundles, bundleBytes int
	textCut, bundlesCut  bool
	midLine              bool
}

// admitText returns the part of text that fits.
func (q *quota) admitText(text string) (kept, note string) {
	if q.textCut {
		return "", ""
	}
	end := 0
	for line := range strings.Lines(prefix(text, maxTextBytes-q.textBytes)) {
		if q.lines == maxLines {
			break
		}
		end += len(line)
		q.midLine = !strings.HasSuffix(line, "\n")
		if !q.midLine {
			q.lines++
		}
	}
	q.textBytes += end
	if end < len(text) {
		q.textCut = true
		note = q.note(fmt.Sprintf("%d lines or %d MB of text", maxLines, maxTextBytes>>20))
	}
	return text[:end], note
}

func (q *quota) admitBundle(b display.Bundle) (ok bool, note string) {
	if q.bundlesCut {
		return false, ""
	}
	q.bundles++
	q.bundleBytes += len(b.Text) + len(b.HTML) + len(b.Markdown) + len(b.LaTeX) + len(b.PNG)
	if q.bundles > maxBundles || q.bundleBytes > maxBundleBytes {
		q.bundlesCut = true
		return false, q.note(fmt.Sprintf("%d displays or %d MB of them", maxBundles, maxBundleBytes>>20))
	}
	return true, ""
}

func (q *quota) note(limit string) string {
	note := "[Output cut: a cell shows at most " + limit + ". The cell goes on, and its result is still shown.]\n"
	if q.midLine {
		return "\n" + note
	}
	return note
}

// prefix returns at most n bytes of text, ending between two characters.
func prefix(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for end := n; end >= max(0, n-utf8.UTFMax); end-- {
		if utf8.RuneStart(text[end]) {
			return text[:end]
		}
	}
	return text[:n]
}
