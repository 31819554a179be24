package report

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
)

// Benchmarks are those of several warriors against the same opponents, on the same placements.
type Benchmarks struct {
	Setup
	Opponents int
	Each      []*Benchmark
}

// totals has a row for each warrior, under its own name.
func (b *Benchmarks) totals() measureRows {
	return pluck(b.Each, func(one *Benchmark) BenchmarkRow { return benchmarkRow(one.Name, one.Play.Measure) })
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
	rows := b.totals()
	return tablePage("", rows.shown("Warrior"), rows.bars(""), scoreNote, b.line(" an opponent"), caveat(worst))
}

// Data implements Result.
func (b *Benchmarks) Data() display.Table { return b.totals().saved() }

// Plot implements Result.
func (b *Benchmarks) Plot() chart.Chart {
	return captioned(b.totals().bars(b.Title()), b.line(" an opponent"))
}
