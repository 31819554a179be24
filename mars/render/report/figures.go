package report

import (
	"github.com/corebook/corebook/display"
)

const winRate = "winRate"

// A Figure is one named number of a result.
type Figure struct {
	Name string
	Cell display.Cell
}

// Figures are a result's columns in a sweep. The first is the one that is
// plotted, and low and high are its interval.
type Figures interface{ Figures() []Figure }

func figures(name string, cell func(float64) display.Cell, value float64, i *Interval, more ...Figure) []Figure {
	both := ends(i, cell)
	return append([]Figure{{name, cell(value)}, {"low", both[0]}, {"high", both[1]}}, more...)
}

func (r Record) counts() []Figure {
	return []Figure{{"wins", display.Int(r.Wins)}, {"ties", display.Int(r.Ties)}, {"losses", display.Int(r.Losses)}}
}

// Figures implements Figures, for the first warrior.
func (m *Match) Figures() []Figure {
	r := record(m.Play.Record(0))
	more := append(r.counts(), Figure{"score", score(m.Score(0))})
	return figures(winRate, display.Percent, m.share(r.Wins), m.Interval(0), more...)
}

// Figures implements Figures.
func (b *Benchmark) Figures() []Figure {
	total := b.Total()
	return figures("score", score, total.Score, total.Interval, total.counts()...)
}

// Figures implements Figures, with each warrior's score under its name.
func (b *Benchmarks) Figures() []Figure {
	scores := make([]Figure, len(b.Each))
	for i, each := range b.Each {
		scores[i] = Figure{each.Name, score(each.Play.Score())}
	}
	return scores
}

// Figures implements Figures.
func (c *Comparison) Figures() []Figure {
	a, b := Figure{"a", score(c.Play.A.Score())}, Figure{"b", score(c.Play.B.Score())}
	return figures("difference", signed, c.Play.Difference, c.Interval(), a, b)
}
