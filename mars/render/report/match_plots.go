package report

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// An ending is one way for a round to end: a warrior's win, or a tie.
type ending struct {
	name   string
	colour color.RGBA
	count  func(arena.Tally) int
}

// endings puts a duel's ties between its two sides.
func (m *Match) endings() []ending {
	var all []ending
	for i, name := range redcode.Names(m.Warriors...) {
		all = append(all, ending{name, chart.Color(i), func(t arena.Tally) int { return t.Wins(i) }})
	}
	all = append(all, ending{"Ties", chart.Neutral(), arena.Tally.Ties})
	if len(m.Warriors) == 2 {
		all[1], all[2] = all[2], all[1]
	}
	return all
}

// shares is an axis from none of the rounds to all.
var shares = chart.Axis{Percent: true, Max: 1}

func (m *Match) bar() chart.Bars {
	bar := chart.Bars{Labels: chart.Labels{X: "Share of rounds"}, Categories: []string{""}, Stacked: true, Axis: shares}
	for _, e := range m.endings() {
		share := m.share(e.count(m.Play.Tally))
		bar.Series = append(bar.Series, chart.Series{Name: e.name, Color: e.colour, Y: []float64{share}})
	}
	return bar
}

// MatchPlots are the kinds that PlotOf takes.
func MatchPlots() []string { return []string{"convergence", "placement", "cycles", "bar"} }

// Plot implements Result: it is the bar that the page shows.
func (m *Match) Plot() chart.Chart {
	bar := m.bar()
	bar.Title = m.Title()
	return captioned(bar, m.line(""))
}

// PlotOf draws one of MatchPlots. With no kind it shows how the rates settle
// or, as they need not when every placement is played, how placement decides.
func (m *Match) PlotOf(kind string) (chart.Chart, error) {
	switch {
	case kind == "bar":
		return m.Plot(), nil
	case kind == "cycles":
		return captioned(m.cycles(), m.line("")), nil
	case kind == "convergence", kind == "" && m.Rounds != arena.All:
		return captioned(m.convergence(), m.line("")), nil
	case len(m.Warriors) > 2:
		return nil, errors.New("outcome by placement is for duels: a melee's placement is not one number")
	}
	return captioned(m.placement(), m.line("")), nil
}

func (m *Match) convergence() chart.XY {
	plot := chart.XY{Labels: chart.Labels{X: "Rounds played", Y: "Share of rounds so far"}, YAxis: shares}
	banded := false
	switch {
	case m.Rounds == arena.All:
		plot.Title = m.Title() + ": rates, in order of placement"
	case m.Play.Certainty == arena.Unknown:
		plot.Title = m.Title() + ": rates in one P-space match"
	default:
		plot.Title, banded = m.Title()+": rates with 95% intervals", true
	}
	tallies := m.Play.Convergence(200)
	if m.Play.Certainty == arena.BetweenMatches && tallies[0].Rounds == m.Rounds {
		tallies = tallies[1:] // The first match alone has no interval, and a band would pinch to nothing there.
	}
	for _, e := range m.endings() {
		s := chart.Series{Name: e.name, Color: e.colour}
		if s.Color == chart.Neutral() { // too faint for a line
			s.Color = chart.Mix(s.Color, chart.Muted(), 0.5)
		}
		intervalAt := m.runningInterval(e)
		for _, t := range tallies {
			s.X = append(s.X, float64(t.Rounds))
			addPoint(&s, float64(e.count(t))/float64(t.Rounds), intervalAt(t))
		}
		if !banded {
			s.Low, s.High = nil, nil
		}
		plot.Series = append(plot.Series, s)
	}
	return plot
}

// runningInterval returns what gives the interval of an ending's rate at a moment of the match.
func (m *Match) runningInterval(e ending) func(arena.Tally) *Interval {
	if m.Play.Certainty != arena.BetweenMatches {
		return func(t arena.Tally) *Interval { return interval(new(arena.Wilson(e.count(t), t.Rounds))) }
	}
	rates := m.Play.MatchRates(e.count)
	return func(t arena.Tally) *Interval {
		return interval(new(arena.MatchesInterval(rates[:t.Rounds/m.Rounds], m.Rounds)))
	}
}

// placement stacks the endings in each stretch of addresses. The stretches have
// a round width, so that a bomber's step does not beat against it.
func (m *Match) placement() chart.XY {
	core := m.Rules.CoreSize
	step := max(int(chart.Ticks(0, float64(core), min(max(m.Play.Rounds/8, 10), 200))[1]), 1)
	if m.Rounds == arena.All && core <= 1000 {
		step = 1
	}
	tallies := make([]arena.Tally, (core-1)/step+1)
	for i := range tallies {
		tallies[i] = arena.NewTally(2)
	}
	for round, placement := range m.Play.Placements {
		tallies[placement.At[1]/step].Add(m.Play.Outcomes.At(round))
	}
	plot := chart.XY{XAxis: chart.Axis{Max: float64(core), Plain: true}, YAxis: shares, Step: float64(step)}
	plot.Title = m.Title() + ": outcome by placement"
	plot.X, plot.Y = "Address of "+redcode.Names(m.Warriors...)[1], "Share of rounds"
	if step > 1 {
		plot.X += fmt.Sprintf(", in stretches of %d cells", step)
	}
	below := make([]float64, len(tallies))
	for _, e := range m.endings() {
		s := chart.Series{Name: e.name, Color: e.colour, Style: chart.Columns}
		for i, t := range tallies {
			if t.Rounds > 0 {
				s.X, s.Low = append(s.X, float64(i*step)+float64(step)/2), append(s.Low, below[i])
				below[i] += float64(e.count(t)) / float64(t.Rounds)
				s.Y = append(s.Y, below[i])
			}
		}
		plot.Series = append(plot.Series, s)
	}
	return plot
}

func (m *Match) cycles() chart.XY {
	cycles := make([]float64, m.Play.Rounds)
	for round := range cycles {
		cycles[round] = float64(m.Play.Outcomes.At(round).Cycles)
	}
	labels := chart.Labels{Title: m.Title() + ": how long the rounds lasted", X: "Cycles", Y: "Rounds"}
	return chart.Histogram(labels, cycles, 0)
}
