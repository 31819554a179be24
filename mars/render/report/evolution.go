package report

import (
	"fmt"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/redcode"
)

// A Generation sums up the population after one round of breeding.
type Generation struct {
	Generation int // from 1
	Best, Mean float64
	Species    int
}

// An Evolution is the result of breeding warriors.
type Evolution struct {
	Setup
	Opponents []redcode.Source // for an evolution that goes on from this one
	Play      *evolve.Evolution
}

// History has a row for each generation, those of earlier runs too.
func (e *Evolution) History() []Generation {
	history := make([]Generation, len(e.Play.History))
	for i, g := range e.Play.History {
		history[i] = Generation{i + 1, g.Best, g.Mean, g.Species}
	}
	return history
}

// Title implements Result.
func (e *Evolution) Title() string {
	generations := text.Plural(len(e.Play.History), "generation")
	return fmt.Sprintf("The best of %s against %s", generations, text.Plural(len(e.Opponents), "opponent"))
}

// Page implements Result.
func (e *Evolution) Page() Page {
	best := e.Play.Best
	code := display.Table{Columns: []string{"Offset", "Instruction", ""}, Len: len(best.Code), Limit: len(best.Code)}
	code.Row = func(i int) []display.Cell {
		row := []display.Cell{display.Int(i), display.Code(best.Code[i].FormatIn(best.Dialect, best.CoreSize))}
		if i == best.Start {
			row = append(row, display.Text("start"))
		}
		return row
	}
	population := fmt.Sprintf("A population of %s. The chart has the scores that chose them, against the same opponents.", text.Count(e.Play.Options.Population))
	summary := measured(e.Play.Score, e.Play.Fresh)
	return tablePage(summary, code, e.curve(""), population, e.searchLine(" an opponent"), freshCaveat(e.Play.Fresh))
}

// Data implements Result.
func (e *Evolution) Data() display.Table {
	return tabulate(e.History(), "generation,best,mean,species", func(g Generation) []display.Cell {
		return []display.Cell{display.Int(g.Generation), score(g.Best), score(g.Mean), display.Int(g.Species)}
	})
}

// Plot implements Result.
func (e *Evolution) Plot() chart.Chart {
	return captioned(e.curve(e.Title()), e.searchLine(" an opponent"))
}

func (e *Evolution) curve(title string) chart.Chart {
	history := e.History()
	x := pluck(history, func(g Generation) float64 { return float64(g.Generation) })
	return chart.XY{Labels: chart.Labels{Title: title, X: "Generation", Y: "Score"}, Series: []chart.Series{
		{Name: "Best", X: x, Y: pluck(history, func(g Generation) float64 { return g.Best })},
		{Name: "Mean", X: x, Y: pluck(history, func(g Generation) float64 { return g.Mean })},
	}}
}
