package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/kernel/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/render/chart"
)

// A Figure is one named number of a result.
type Figure struct {
	Name  string
	Value float64
}

// Figures are a result's columns in a sweep. The first is the one that is
// plotted, and low and high are its interval.
type Figures interface{ Figures() []Figure }

func figures(name string, value float64, i Interval, more ...Figure) []Figure {
	return append([]Figure{{name, value}, {"low", i[0]}, {"high", i[1]}}, more...)
}

func (r Record) counts() []Figure {
	return []Figure{{"wins", float64(r.Wins)}, {"ties", float64(r.Ties)}, {"losses", float64(r.Losses)}}
}

// Figures implements Figures, for the first warrior.
func (m *Match) Figures() []Figure {
	r := record(m.Play.Record(0))
	return append(figures("winRate", m.share(r.Wins), m.Interval(0), r.counts()...), Figure{"score", m.Score(0)})
}

// Figures implements Figures.
func (b *Benchmark) Figures() []Figure {
	total := b.Total()
	return figures("score", total.Score, total.Interval, total.counts()...)
}

// Figures implements Figures.
func (c *Comparison) Figures() []Figure {
	return figures("difference", c.Play.Difference, c.Interval(), Figure{"a", c.Play.A.Score()}, Figure{"b", c.Play.B.Score()})
}

// A Sweep is a table of results for each set of values.
type Sweep struct {
	Table      display.Table
	Parameters int     // the first so many columns
	Setups     []Setup // of the results that were played
}

// Title implements Result.
func (s *Sweep) Title() string {
	return fmt.Sprintf("Sweep over %s: %s", strings.Join(s.Table.Columns[:s.Parameters], " and "), display.Plural(s.Table.Len, "result"))
}

// Page implements Result.
func (s *Sweep) Page() Page {
	shown := s.Table
	shown.Limit = 30 // the picture has them all
	page := Page{Parts: []display.Bundle{shown.Bundle()}, Notes: []string{s.line()}}
	page.Chart, _ = s.draw(UnsetPlotSpec()) // results without numbers have no picture
	if slices.Contains(s.Table.Columns, "low") && len(s.Setups) > 0 {
		page.Notes = slices.Insert(page.Notes, 0, "Low and high are the 95% interval of the column before them.")
	}
	return page
}

// line names what all the results have in common.
func (s *Sweep) line() string {
	if len(s.Setups) == 0 {
		return ""
	}
	first := s.Setups[0]
	if !slices.ContainsFunc(s.Setups, func(o Setup) bool { return o.Rules != first.Rules || o.Rounds != first.Rounds }) {
		if first.Rounds == arena.All || !slices.ContainsFunc(s.Setups, func(o Setup) bool { return o != first }) {
			return first.line(" a match")
		}
		return fmt.Sprintf("Rules: %s · %s a match · a seed for each row", first.Rules, display.Plural(first.Rounds, "round"))
	}
	var rules []string
	for _, setup := range s.Setups {
		if name := setup.Rules.String(); !slices.Contains(rules, name) {
			if rules = append(rules, name); len(rules) == 3 {
				rules[2] = "and more"
				break
			}
		}
	}
	return "Rules: " + strings.Join(rules, "; ")
}

// Data implements Result.
func (s *Sweep) Data() display.Table { return s.Table }

// Plot implements Result.
func (s *Sweep) Plot() chart.Chart {
	plot, err := s.PlotOf(UnsetPlotSpec())
	if err != nil {
		return chart.Caption(s.Title() + "; " + err.Error())
	}
	return plot
}

// PlotOf draws the sweep as a user asks, and fills in what is not asked.
func (s *Sweep) PlotOf(spec PlotSpec) (chart.Chart, error) {
	spec.Labels.Title = cmp.Or(spec.Labels.Title, s.Title())
	plot, err := s.draw(spec)
	if err != nil || s.line() == "" {
		return plot, err
	}
	return captioned(plot, s.line()), nil
}

// draw makes a line for one parameter and a heat map for two.
func (s *Sweep) draw(spec PlotSpec) (chart.Chart, error) {
	if spec.Type == "" && spec.X < 0 && spec.By < 0 && s.Parameters > 1 {
		spec.Type = "scatter"
		if s.Parameters == 2 {
			spec.Type = "heatmap"
		}
	}
	if spec.Type != "histogram" {
		spec.X = max(spec.X, 0)
	}
	if spec.Type == "heatmap" {
		return Plot(s.Table, s.grid(spec))
	}
	if s.Parameters == 2 && spec.By < 0 && spec.X >= 0 && spec.X < 2 {
		spec.By = 1 - spec.X
	}
	if spec.Y == nil && (len(s.Setups) > 0 || s.Parameters > 1) && len(s.Table.Columns) > s.Parameters {
		spec.Y = []int{s.Parameters}
	}
	low := slices.Index(s.Table.Columns, "low")
	if spec.Y == nil && low > s.Parameters {
		spec.Y = []int{low - 1}
	}
	if high := slices.Index(s.Table.Columns, "high"); spec.Low < 0 && high == low+1 && slices.Equal(spec.Y, []int{low - 1}) && spec.Type != "histogram" {
		spec.Low, spec.High = low, high
	}
	return Plot(s.Table, spec)
}

// grid lets y name what the colours show, as it does for a line.
func (s *Sweep) grid(spec PlotSpec) PlotSpec {
	if len(spec.Y) == 1 && spec.Y[0] >= s.Parameters && spec.Value < 0 {
		spec.Value, spec.Y = spec.Y[0], nil
	}
	if spec.Y == nil && s.Parameters > 1 {
		spec.Y = []int{1 - min(spec.X, 1)}
	}
	if spec.Value < 0 && len(s.Table.Columns) > s.Parameters {
		spec.Value = s.Parameters
	}
	return spec
}
