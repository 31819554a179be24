package report

import (
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
)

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

// A ScoreRow is how a warrior did against one opponent, or against all.
type ScoreRow struct {
	Name string // of the opponent, or in a list of warriors, of the warrior
	Record
	Interval *Interval // of Score
}

func scoreRow(name string, m contest.Measure) ScoreRow {
	return ScoreRow{name, record(m.Record), interval(m.Interval)}
}

// scoreRows are named scores with their intervals.
type scoreRows []ScoreRow

// page shows them, with a heading that says what the names are.
func (rows scoreRows) page(heading string, setup Setup, certainty arena.Certainty) Page {
	table := tabulate(rows, heading+",Score,95% interval,Wins,Ties,Losses", func(r ScoreRow) []display.Cell {
		return append([]display.Cell{display.Text(r.Name)}, slices.Insert(r.cells(), 1, spanCell(r.Interval, ""))...)
	})
	return tablePage("", table, rows.bars(""), scoreNote, setup.line(" an opponent"), caveat(certainty))
}

func (rows scoreRows) saved() display.Table {
	return tabulate(rows, "name,score,wins,ties,losses,low,high", func(r ScoreRow) []display.Cell {
		return slices.Concat([]display.Cell{display.Text(r.Name)}, r.cells(), ends(r.Interval, score))
	})
}

func (rows scoreRows) bars(title string) chart.Bars {
	bars := chart.Bars{Labels: chart.Labels{Title: title, X: scoreAxis}, Axis: chart.Axis{Max: arena.MaxScore}}
	var scores chart.Series
	for _, row := range rows {
		bars.Categories = append(bars.Categories, row.Name)
		addPoint(&scores, row.Score, row.Interval)
		if i := row.Interval; i != nil && i[0] < i[1] {
			bars.X = scoreAxis + ", with 95% intervals"
		}
	}
	bars.Series = []chart.Series{scores}
	return bars
}
