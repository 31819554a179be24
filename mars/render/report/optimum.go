package report

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/redcode"
)

// FreshInterval is that of a search's winner, or nil if it was stopped before measuring.
func FreshInterval(fresh *contest.Benchmark) *Interval {
	if fresh == nil {
		return nil
	}
	return interval(fresh.Interval)
}

// searchLine always has the seed, which steers a search even if every placement is played.
func (s Setup) searchLine(each string) string {
	if s.Rounds == arena.All {
		return fmt.Sprintf("%s · seed %d", s.line(each), s.Seed)
	}
	return s.line(each)
}

func measured(value float64, fresh *contest.Benchmark) string {
	if fresh == nil {
		return fmt.Sprintf("It scored %s in the search, where luck flatters it: the search was stopped before measuring it afresh.", score(value))
	}
	return fmt.Sprintf("It scores %s %s when measured afresh.", score(value), within(interval(fresh.Interval)))
}

func freshCaveat(fresh *contest.Benchmark) string {
	if fresh == nil {
		return ""
	}
	return caveat(fresh.Certainty)
}

// An Optimum is the result of a search for EQU values.
type Optimum struct {
	Setup
	Parameters []string
	Play       *evolve.Optimum
}

// Title implements Result.
func (o *Optimum) Title() string {
	return fmt.Sprintf("%s does best with %s", o.Play.Best.Label(), redcode.Assignments(o.Parameters, o.Play.Values))
}

// Page implements Result.
func (o *Optimum) Page() Page {
	summary := measured(o.Play.Score, o.Play.Fresh)
	if o.Play.Original != nil {
		summary += fmt.Sprintf(" As given, it scores %s on the same placements.", score(o.Play.Original.Score()))
	}
	leaders := o.Data()
	leaders.Len = min(leaders.Len, 5)
	leaders.Columns = append(leaders.Columns[:len(o.Parameters)], "Score in the search", "Rounds")
	tried := fmt.Sprintf("The table has the leaders of %s; poor ones were dropped early.", text.Plural(len(o.Play.Trials), "candidate"))
	if o.Play.Skipped > 0 {
		tried += fmt.Sprintf(" Another %s did not assemble.", text.Count(o.Play.Skipped))
	}
	setup := o.searchLine(" an opponent to measure")
	return tablePage(summary, leaders, o.landscape(""), tried, setup, freshCaveat(o.Play.Fresh))
}

// Data implements Result.
func (o *Optimum) Data() display.Table {
	return tabulate(o.Play.Trials, strings.Join(o.Parameters, ",")+",score,rounds", func(t evolve.Trial) []display.Cell {
		values := pluck(t.Values, func(v int) display.Cell { return display.Figure(float64(v), fmt.Sprint(v)) })
		return append(values, score(t.Score()), display.Int(t.Rounds()))
	})
}

// Plot implements Result.
func (o *Optimum) Plot() chart.Chart {
	return captioned(o.landscape(o.Title()), o.searchLine(" an opponent to measure"))
}

// landscape has a panel for each parameter. Candidates that were dropped after
// the first heat are grey, as their scores are mostly luck.
func (o *Optimum) landscape(title string) chart.Chart {
	const maxPanels = 6
	trials := o.Play.Trials
	fewest := trials[len(trials)-1].Rounds()
	var panels chart.Panels
	for p, name := range o.Parameters[:min(len(o.Parameters), maxPanels)] {
		series := []chart.Series{
			{Name: "Dropped early", Color: chart.Neutral(), Style: chart.Dots},
			{Name: "Played on", Color: chart.Color(0), Style: chart.Dots},
			{Name: "Best", Color: chart.Color(1), Style: chart.Dots},
		}
		for i, t := range trials {
			s := &series[1]
			if i == 0 {
				s = &series[2]
			} else if t.Rounds() == fewest {
				s = &series[0]
			}
			s.X, s.Y = append(s.X, float64(t.Values[p])), append(s.Y, t.Score())
		}
		panel := chart.XY{Labels: chart.Labels{Title: title, X: name, Y: "Score in the search"}, Series: series}
		panel.XAxis.Plain, panel.Short = true, len(o.Parameters) > 1
		if p > 0 {
			panel.Title, series[0].Name, series[1].Name, series[2].Name = "", "", "", ""
		}
		panels = append(panels, panel)
	}
	return panels
}
