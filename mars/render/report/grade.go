package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

const (
	// A teacher must see every file, even of a whole year's classes.
	maxGradeRows = 1000
	// A template handed in by everyone would otherwise list everyone in each row.
	maxCopiesNamed = 20
)

// A GradeRow is one file's result: a score or an error, and nil for the other.
type GradeRow struct {
	File, Name, Author string
	Score              *float64
	Interval           *Interval
	Wins, Ties, Losses int
	SameAs             []string // other files that hold the same program
	Warnings           []string
	Error              *string
}

// Grades are the results of a folder of submissions.
type Grades struct {
	Setup
	Opponents int
	Play      []contest.GradeRow
}

// Rows has one for each file, in order of path.
func (g *Grades) Rows() []GradeRow {
	rows := make([]GradeRow, len(g.Play))
	for i, played := range g.Play {
		row := &rows[i]
		row.File, row.Name, row.Author = played.File, played.Name, played.Author
		if played.Err != nil {
			row.Error = new(OneLine(played.Err))
			continue
		}
		row.Warnings = pluck(played.Warrior.Warnings, withoutFile)
		b := played.Benchmark
		row.Score, row.Interval = new(b.Score()), interval(b.Interval)
		row.Wins, row.Ties, row.Losses = b.Wins, b.Ties, b.Losses
		for _, other := range played.Copies {
			if len(row.SameAs) == maxCopiesNamed {
				break
			}
			if other != i {
				row.SameAs = append(row.SameAs, g.Play[other].File)
			}
		}
	}
	return rows
}

// played leaves out the files that have an error.
func (g *Grades) played() []contest.GradeRow {
	return slices.DeleteFunc(slices.Clone(g.Play), func(row contest.GradeRow) bool { return row.Err != nil })
}

// Warriors are those that played.
func (g *Grades) Warriors() []*redcode.Warrior {
	return pluck(g.played(), func(row contest.GradeRow) *redcode.Warrior { return row.Warrior })
}

// Title implements Result.
func (g *Grades) Title() string {
	return fmt.Sprintf("Grades of %s against %s", text.Plural(len(g.Play), "file"), text.Plural(g.Opponents, "opponent"))
}

// Page implements Result.
func (g *Grades) Page() Page {
	table := tabulate(g.Rows(), "File,Warrior,Score,95% interval,Remark", func(r GradeRow) []display.Cell {
		cells := []display.Cell{display.Text(r.File), display.Text(r.Name), {}, {}, {}}
		if r.Error != nil {
			cells[4] = remark("Error: " + *r.Error)
			return cells
		}
		cells[2], cells[3] = score(*r.Score), spanCell(r.Interval, "")
		var remarks []string
		if len(r.Warnings) > 0 {
			remarks = append(remarks, "Warning: "+firstOf(r.Warnings))
		}
		if r.SameAs != nil {
			remarks = append(remarks, "Same program as "+strings.Join(r.SameAs, ", "))
		}
		cells[4] = remark(strings.Join(remarks, ". "))
		return cells
	})
	table.Limit = maxGradeRows
	certainty := arena.Exact
	for _, row := range g.played() {
		certainty = max(certainty, row.Benchmark.Certainty)
	}
	return tablePage("", table, g.ranking(""), scoreNote, g.line(" an opponent"), caveat(certainty))
}

// Data implements Result.
func (g *Grades) Data() display.Table {
	return tabulate(g.Rows(), "file,name,author,score,wins,ties,losses,low,high,sameAs,error,warnings", func(r GradeRow) []display.Cell {
		who := []display.Cell{display.Text(r.File), display.Text(r.Name), display.Text(r.Author)}
		if r.Error != nil {
			return slices.Concat(who, make([]display.Cell, 7), []display.Cell{display.Text(*r.Error)})
		}
		cells := slices.Concat(who, Record{*r.Score, r.Wins, r.Ties, r.Losses}.cells(), ends(r.Interval, score))
		copies, warnings := strings.Join(r.SameAs, ", "), strings.Join(r.Warnings, " | ")
		return append(cells, display.Text(copies), display.Cell{}, display.Text(warnings))
	})
}

// Plot implements Result.
func (g *Grades) Plot() chart.Chart {
	if ranking := g.ranking(g.Title()); ranking != nil {
		return captioned(ranking, g.line(" an opponent"))
	}
	return chart.Caption(g.Title() + ": none has a score")
}

// ranking is a bar for each warrior that played, or a histogram of a large class.
func (g *Grades) ranking(title string) chart.Chart {
	const largeClass = 40
	rows := pluck(g.played(), func(row contest.GradeRow) ScoreRow { return scoreRow(row.Name, row.Benchmark.Measure) })
	slices.SortStableFunc(rows, func(a, b ScoreRow) int { return cmp.Compare(b.Score, a.Score) })
	switch bars := scoreRows(rows).bars(title); {
	case len(rows) == 0:
		return nil
	case len(rows) > largeClass:
		return chart.Histogram(chart.Labels{Title: title, X: scoreAxis, Y: "Submissions"}, bars.Series[0].Y, 0)
	default:
		return bars
	}
}
