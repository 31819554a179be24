package report

import (
	"fmt"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
)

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
	bars := scoreRows(c.A.Rows()).bars(title)
	bars.Series = append(bars.Series, scoreRows(c.B.Rows()).bars("").Series...)
	bars.Series[0].Name, bars.Series[1].Name = c.A.Name, c.B.Name
	return bars
}
