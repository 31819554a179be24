// Package report turns the results of experiments into plain rows, tables and
// charts. It knows nothing of JavaScript, and draws nothing until it is asked.
package report

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
)

// A Result is what an experiment returns.
type Result interface {
	// Title names the result in a line.
	Title() string
	// Page is the result as it is shown.
	Page() Page
	// Data is the result's table as it is saved: whole, and one number to a cell.
	Data() display.Table
	// Plot is the result's picture on its own, which says how it was played.
	Plot() chart.Chart
}

// A Page is a result's tables, its picture and its small print, in that order.
type Page struct {
	Parts []display.Bundle
	Chart chart.Chart // nil if there is nothing to draw
	Notes []string    // an empty one is left out
}

// tablePage has one table, under a summary that may be empty.
func tablePage(summary string, table display.Table, picture chart.Chart, notes ...string) Page {
	return Page{[]display.Bundle{display.Paragraph(summary), table.Bundle()}, picture, notes}
}

// Show lays a result out.
func Show(r Result) display.Bundle { return layOut(r, chart.Bundle) }

// Text is the text of Show, without the cost of drawing a picture.
func Text(r Result) string { return layOut(r, chart.TextOnly).Text }

func layOut(r Result, draw func(chart.Chart) display.Bundle) display.Bundle {
	page := r.Page()
	parts := append([]display.Bundle{display.Heading(r.Title())}, page.Parts...)
	if page.Chart != nil {
		parts = append(parts, draw(page.Chart))
	}
	for _, note := range page.Notes {
		parts = append(parts, display.Note(note))
	}
	return display.Stack(parts...)
}

// A Setup is how a result's matches were played.
type Setup struct {
	Rules   mars.Config
	Rounds  int // of each match, or arena.All
	Seed    uint64
	Matches int // independent ones between the same warriors; 0 is one
}

// Played returns the setup, for the results that embed one.
func (s Setup) Played() Setup { return s }

// line is the small print that lets a reader repeat a result. With every
// placement, the seed has no effect.
func (s Setup) line(each string) string {
	if s.Rounds == arena.All {
		return fmt.Sprintf("Rules: %s · every placement, with each side moving first", s.Rules)
	}
	return fmt.Sprintf("Rules: %s · %s%s · seed %d", s.Rules, s.length(), each, s.Seed)
}

// length says how many rounds the same warriors played.
func (s Setup) length() string {
	if s.Matches > 1 {
		return text.Count(s.Matches) + " matches of " + text.Plural(s.Rounds, "round")
	}
	return text.Plural(s.Rounds, "round")
}

// captioned puts small print under a chart.
func captioned(c chart.Chart, line string) chart.Chart { return chart.Panels{c, chart.Caption(line)} }

// tabulate makes a table with a row for each element. The columns are separated by commas.
func tabulate[R any](rows []R, columns string, cells func(R) []display.Cell) display.Table {
	row := func(i int) []display.Cell { return cells(rows[i]) }
	return display.Table{Columns: strings.Split(columns, ","), Len: len(rows), Row: row}
}

// pluck returns one thing of each row.
func pluck[R, V any](rows []R, get func(R) V) []V {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = get(row)
	}
	return values
}
