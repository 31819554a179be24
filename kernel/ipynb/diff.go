package ipynb

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/corebook/corebook/internal/text"
)

const (
	maxReportLines = 60 // of one cell's difference
	maxLineWidth   = 400
	// Finding the shortest difference takes quadratic time, so a long output is
	// compared around its first change only.
	maxComparedLines = 2000
)

// diff is empty for texts that are the same.
func diff(stored, fresh string) string {
	if stored == fresh {
		return ""
	}
	was, is := lines(stored), lines(fresh)
	first := 0
	for first < min(len(was), len(is)) && was[first] == is[first] {
		first++
	}
	around := func(all []string) string { return strings.Join(all[:min(len(all), first+maxComparedLines)], "") }
	return shortened(udiff.Unified("stored", "now", around(was), around(is)))
}

func shortened(report string) string {
	var out strings.Builder
	for i, line := range lines(report) {
		if i == maxReportLines {
			out.WriteString("…\n")
			break
		}
		out.WriteString(text.Shorten(strings.TrimSuffix(line, "\n"), maxLineWidth) + "\n")
	}
	return out.String()
}
