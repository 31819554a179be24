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

// A Benchmark is how a warrior did against a set of opponents.
type Benchmark struct {
	Setup
	Name      string
	Opponents []*redcode.Warrior
	Play      *contest.Benchmark
}

// Total is the row for all the opponents together.
func (b *Benchmark) Total() ScoreRow { return scoreRow("All", b.Play.Measure) }

// Rows has one for each opponent, in the order given.
func (b *Benchmark) Rows() []ScoreRow {
	rows := make([]ScoreRow, len(b.Opponents))
	for i, name := range redcode.Names(b.Opponents...) {
		rows[i] = scoreRow(name, b.Play.Rows[i])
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
	return scoreRows(b.Rows()).page("Opponent", b.Setup, b.Play.Certainty)
}

// Data implements Result.
func (b *Benchmark) Data() display.Table { return scoreRows(b.Rows()).saved() }

// Plot implements Result.
func (b *Benchmark) Plot() chart.Chart {
	return captioned(scoreRows(b.Rows()).bars(b.Title()), b.line(" an opponent"))
}

// Benchmarks are those of several warriors against the same opponents, on the same placements.
type Benchmarks struct {
	Setup
	Opponents int
	Each      []*Benchmark
}

// totals has a row for each warrior, under its own name.
func (b *Benchmarks) totals() scoreRows {
	return pluck(b.Each, func(one *Benchmark) ScoreRow { return scoreRow(one.Name, one.Play.Measure) })
}

// Title implements Result.
func (b *Benchmarks) Title() string {
	return fmt.Sprintf("%s against %s", text.Plural(len(b.Each), "warrior"), text.Plural(b.Opponents, "opponent"))
}

// Page implements Result.
func (b *Benchmarks) Page() Page {
	if len(b.Each) == 0 {
		return Page{}
	}
	worst := slices.Max(pluck(b.Each, func(one *Benchmark) arena.Certainty { return one.Play.Certainty }))
	return b.totals().page("Warrior", b.Setup, worst)
}

// Data implements Result.
func (b *Benchmarks) Data() display.Table { return b.totals().saved() }

// Plot implements Result.
func (b *Benchmarks) Plot() chart.Chart {
	return captioned(b.totals().bars(b.Title()), b.line(" an opponent"))
}
