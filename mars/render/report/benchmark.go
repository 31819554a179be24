package report

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// A BenchmarkRow is how a warrior did against one opponent.
type BenchmarkRow struct {
	Name string // of the opponent
	Record
	Interval *Interval // of Score
}

func benchmarkRow(name string, m contest.Measure) BenchmarkRow {
	return BenchmarkRow{name, record(m.Record), interval(m.Interval)}
}

// A Benchmark is how a warrior did against a set of opponents.
type Benchmark struct {
	Setup
	Name      string
	Opponents []*redcode.Warrior
	Play      *contest.Benchmark
}

// Total is the row for all the opponents together.
func (b *Benchmark) Total() BenchmarkRow { return benchmarkRow("All", b.Play.Measure) }

// Rows has one for each opponent, in the order given.
func (b *Benchmark) Rows() []BenchmarkRow {
	rows := make([]BenchmarkRow, len(b.Opponents))
	for i, name := range redcode.Names(b.Opponents...) {
		rows[i] = benchmarkRow(name, b.Play.Rows[i])
	}
	return rows
}

// Title implements Result.
func (b *Benchmark) Title() string {
	total, opponents := b.Total(), text.Plural(len(b.Opponents), "opponent")
	return fmt.Sprintf("%s scores %s against %s %s", b.Name, score(total.Score), opponents, within(total.Interval))
}

// Page implements Result.
func (b *Benchmark) Page() Page {
	rows := measureRows(b.Rows())
	notes := []string{scoreNote, b.line(" an opponent"), caveat(b.Play.Certainty)}
	return tablePage("", rows.shown("Opponent"), rows.bars(""), notes...)
}

// Data implements Result.
func (b *Benchmark) Data() display.Table { return measureRows(b.Rows()).saved() }

// Plot implements Result.
func (b *Benchmark) Plot() chart.Chart {
	return captioned(measureRows(b.Rows()).bars(b.Title()), b.line(" an opponent"))
}

// measureRows are named scores with their intervals.
type measureRows []BenchmarkRow

// shown is their table for a page, in which heading says what the names are.
func (rows measureRows) shown(heading string) display.Table {
	return tabulate(rows, heading+",Score,95% interval,Wins,Ties,Losses", func(r BenchmarkRow) []display.Cell {
		return append([]display.Cell{display.Text(r.Name)}, slices.Insert(r.cells(), 1, spanCell(r.Interval, ""))...)
	})
}

func (rows measureRows) saved() display.Table {
	return tabulate(rows, "name,score,wins,ties,losses,low,high", func(r BenchmarkRow) []display.Cell {
		return slices.Concat([]display.Cell{display.Text(r.Name)}, r.cells(), ends(r.Interval, score))
	})
}

func (rows measureRows) bars(title string) chart.Bars {
	var scores chart.Series
	for _, row := range rows {
		add(&scores, row.Score, row.Interval)
	}
	return scoreBars(title, pluck(rows, func(r BenchmarkRow) string { return r.Name }), scores)
}

func scoreBars(title string, names []string, scores chart.Series) chart.Bars {
	labels := chart.Labels{Title: title, X: scoreAxis}
	for i, low := range scores.Low {
		if low < scores.High[i] {
			labels.X = scoreAxis + ", with 95% intervals"
		}
	}
	return chart.Bars{Labels: labels, Categories: names, Series: []chart.Series{scores}, Axis: chart.Axis{Max: 300}}
}

// A ComparisonRow is two warriors' scores against one opponent.
type ComparisonRow struct {
	Name             string // of the opponent
	A, B, Difference float64
}

// A Comparison is whether one warrior is better than another.
type Comparison struct {
	Setup
	A, B *Benchmark
	Play *contest.Comparison
}

// Verdict says whether A is "better" than B, "worse" or "equal", or that it is "unclear".
func (c *Comparison) Verdict() string {
	switch i := c.Play.Interval; {
	case i == nil:
		return "unclear"
	case i.Low > 0:
		return "better"
	case i.High < 0:
		return "worse"
	case i.Low == i.High:
		return "equal"
	}
	return "unclear"
}

// Interval is that of the difference.
func (c *Comparison) Interval() *Interval { return interval(c.Play.Interval) }

// Rows has one for each opponent, in the order given.
func (c *Comparison) Rows() []ComparisonRow {
	var rows []ComparisonRow
	for i, a := range c.A.Rows() {
		b := c.Play.B.Rows[i].Score()
		rows = append(rows, ComparisonRow{a.Name, a.Score, b, a.Score - b})
	}
	return rows
}

// Title implements Result.
func (c *Comparison) Title() string {
	return fmt.Sprintf(map[string]string{
		"better": "%s is better than %s", "worse": "%s is worse than %s",
		"equal": "%s scores the same as %s", "unclear": "No clear difference between %s and %s",
	}[c.Verdict()], c.A.Name, c.B.Name)
}

// Page implements Result.
func (c *Comparison) Page() Page {
	summary := fmt.Sprintf("They score %s and %s on the same placements: a difference of %s %s.",
		score(c.Play.A.Score()), score(c.Play.B.Score()), signed(c.Play.Difference), within(c.Interval()))
	switch unclear := c.Verdict() == "unclear"; {
	case unclear && c.Play.Certainty == arena.Sampled:
		summary += " Four times the rounds would halve the interval."
	case unclear && c.Play.Certainty == arena.BetweenMatches:
		summary += " Four times the matches would at least halve the interval."
	}
	table := c.Data()
	table.Columns = []string{"Opponent", c.A.Name, c.B.Name, "Difference"}
	return tablePage(summary, table, c.bars(""), scoreNote, c.line(" an opponent"), caveat(c.Play.Certainty))
}

func signed(v float64) display.Cell {
	if v > 0 {
		return display.Figure(v, "+"+text.Fixed(v, 1))
	}
	return score(v)
}

// Data implements Result.
func (c *Comparison) Data() display.Table {
	return tabulate(c.Rows(), "name,a,b,difference", func(r ComparisonRow) []display.Cell {
		return []display.Cell{display.Text(r.Name), score(r.A), score(r.B), signed(r.Difference)}
	})
}

// Plot implements Result.
func (c *Comparison) Plot() chart.Chart { return captioned(c.bars(c.Title()), c.line(" an opponent")) }

func (c *Comparison) bars(title string) chart.Bars {
	bars := measureRows(c.A.Rows()).bars(title)
	bars.Series = append(bars.Series, measureRows(c.B.Rows()).bars("").Series...)
	bars.Series[0].Name, bars.Series[1].Name = c.A.Name, c.B.Name
	return bars
}
