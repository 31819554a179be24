// Package report turns the results of experiments into plain rows, tables and
// charts. It knows nothing of JavaScript, and draws nothing until it is asked.
package report

import (
	"fmt"
	"math"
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
	Notes []string
}

// tablePage has one table, under a summary that may be empty.
func tablePage(summary string, table display.Table, picture chart.Chart, notes ...string) Page {
	if summary == "" {
		return Page{[]display.Bundle{table.Bundle()}, picture, notes}
	}
	return Page{[]display.Bundle{display.Paragraph(summary), table.Bundle()}, picture, notes}
}

// Show lays a result out.
func Show(r Result) display.Bundle { return layOut(r, chart.Bundle) }

// Text is the text of Show, without the cost of drawing a picture.
func Text(r Result) string {
	return layOut(r, func(c chart.Chart) display.Bundle { return display.Bundle{Text: c.String()} }).Text
}

func layOut(r Result, draw func(chart.Chart) display.Bundle) display.Bundle {
	page := r.Page()
	parts := append([]display.Bundle{display.Heading(r.Title())}, page.Parts...)
	if page.Chart != nil {
		parts = append(parts, draw(page.Chart))
	}
	for _, note := range page.Notes {
		if note != "" {
			parts = append(parts, display.Note(note))
		}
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

// An Interval is the low and high ends of a 95% interval. A pointer to one is nil where none is known.
type Interval = [2]float64

func interval(i *arena.Interval) *Interval {
	if i == nil {
		return nil
	}
	return &Interval{i.Low, i.High}
}

// A Record is a warrior's rounds, and its points per 100 of them.
type Record struct {
	Score              float64
	Wins, Ties, Losses int
}

func record(r arena.Record) Record { return Record{r.Score(), r.Wins, r.Ties, r.Losses} }

func (r Record) cells() []display.Cell {
	return []display.Cell{score(r.Score), display.Int(r.Wins), display.Int(r.Ties), display.Int(r.Losses)}
}

const (
	scoreAxis = "Score (points per 100 rounds)"
	scoreNote = "A score is points per 100 rounds: 3 for a win and 1 for a tie."
)

func score(v float64) display.Cell { return display.Float(v, 1) }

// ends are the low and high columns of a table that is saved.
func ends(i *Interval, cell func(float64) display.Cell) []display.Cell {
	if i == nil {
		return make([]display.Cell, 2)
	}
	return []display.Cell{cell(i[0]), cell(i[1])}
}

func span(i *Interval) string { return text.Fixed(i[0], 1) + " to " + text.Fixed(i[1], 1) }

// spanCell lines up with numbers. It is for tables that are only shown.
func spanCell(i *Interval, unit string) display.Cell {
	if i == nil {
		return display.Cell{}
	}
	if i[0] == i[1] {
		return display.Figure(i[0], "exact")
	}
	return display.Figure(i[0], span(i)+unit)
}

// within follows a figure in a sentence.
func within(i *Interval) string {
	if i == nil {
		return "(no interval)"
	}
	if i[0] == i[1] {
		return "(exact)"
	}
	return "(95% interval " + span(i) + ")"
}

// caveat says what P-space does to a result's intervals.
func caveat(c arena.Certainty) string {
	switch c {
	case arena.BetweenMatches:
		return "With P-space a whole match is one sample, so its intervals are taken between the matches."
	case arena.Unknown:
		return "With P-space a whole match is one sample, which gives no interval. " +
			"For one, give match, benchmark or compare a number of rounds and an option such as matches: 20."
	}
	return ""
}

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

// add appends a value with its interval.
func add(s *chart.Series, y float64, i *Interval) {
	if i == nil {
		i = &Interval{math.NaN(), math.NaN()} // which a chart leaves out
	}
	s.Y, s.Low, s.High = append(s.Y, y), append(s.Low, i[0]), append(s.High, i[1])
}
