package ipynb

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/kernel/internal/output"
)

const (
	maxReportLines = 60 // of one cell's difference
	maxLineWidth   = 400
	// Finding the shortest difference takes quadratic time, so a long output is
	// compared around its first change only.
	maxComparedLines = 2000
)

// A Difference is a cell whose result is not the stored one.
type Difference struct {
	Cell   int    // counted from 1, among cells of all types
	Source string // the cell's first line
	Report string
}

func (d Difference) String() string {
	return fmt.Sprintf("cell %d (%s) differs:\n%s", d.Cell, d.Source, d.Report)
}

// Compare returns the cells in which a notebook that was run says something else
// than the stored one. It leaves aside what depends on who stored it: counts,
// metadata, tracebacks, help pages, how text was split into outputs, markup, and
// how pictures were compressed. Cells after a failure are not compared.
func Compare(stored, fresh *Notebook) []Difference {
	var differences []Difference
	for i, cell := range fresh.Cells {
		if cell.runs() && cell.Count == nil {
			break
		}
		if output.AsksForHelp(string(cell.Source)) {
			continue
		}
		if report := compareCell(stored.Cells[i], cell); report != "" {
			source, _, _ := strings.Cut(strings.TrimSpace(string(cell.Source)), "\n")
			differences = append(differences, Difference{Cell: i + 1, Source: text.Shorten(source, 60), Report: report})
		}
	}
	return differences
}

func compareCell(stored, fresh *Cell) string {
	was, is := meaningOf(stored.Outputs), meaningOf(fresh.Outputs)
	if was.text != is.text {
		return diff(was.text, is.text)
	}
	if was.richText != is.richText {
		return "in its HTML or Markdown form\n" + diff(was.richText, is.richText)
	}
	if len(was.pictures) != len(is.pictures) {
		return fmt.Sprintf("it has %s, and %d stored\n", text.Plural(len(is.pictures), "picture"), len(was.pictures))
	}
	for i := range was.pictures {
		if change := comparePictures(was.pictures[i], is.pictures[i]); change != "" {
			return fmt.Sprintf("picture %d %s\n", i+1, change)
		}
	}
	return ""
}

func diff(stored, fresh string) string {
	was, is := lines(Text(stored)), lines(Text(fresh))
	first := 0
	for first < min(len(was), len(is)) && was[first] == is[first] {
		first++
	}
	around := func(all []string) string { return strings.Join(all[:min(len(all), first+maxComparedLines)], "") }
	var report strings.Builder
	for i, line := range lines(Text(udiff.Unified("stored", "now", around(was), around(is)))) {
		if i == maxReportLines {
			report.WriteString("…\n")
			break
		}
		report.WriteString(text.Shorten(strings.TrimSuffix(line, "\n"), maxLineWidth) + "\n")
	}
	return report.String()
}
