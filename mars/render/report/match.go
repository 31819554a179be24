package report

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

// A Match is a series of rounds between the same warriors.
type Match struct {
	Setup
	Warriors []*redcode.Warrior
	Play     *arena.Match
	Stats    []arena.MeanStats // nil unless they were asked for
}

// Score is a warrior's points per 100 rounds.
func (m *Match) Score(warrior int) float64 {
	return 100 * float64(m.Play.Points(warrior)) / float64(m.Play.Rounds)
}

// Interval is that of a warrior's win rate.
func (m *Match) Interval(warrior int) *Interval { return interval(m.Play.Interval(warrior)) }

func (m *Match) share(rounds int) float64 { return float64(rounds) / float64(m.Play.Rounds) }

// RunningTally says how a match stands, for its progress bar.
func RunningTally(t *arena.Tally) string {
	wins := make([]string, t.Warriors)
	for i := range wins {
		wins[i] = text.Count(t.Wins(i))
	}
	return "wins " + strings.Join(wins, " / ") + ", ties " + text.Count(t.Ties())
}

// Title implements Result.
func (m *Match) Title() string { return replay.Title(redcode.Names(m.Warriors...)) }

// Page implements Result.
func (m *Match) Page() Page {
	var rows [][]display.Cell
	bare := m.Play.Certainty == arena.Exact || m.Play.Certainty == arena.Unknown
	for i, name := range redcode.Names(m.Warriors...) {
		wins, percent := m.Play.Wins(i), m.Interval(i)
		if percent != nil {
			percent = &Interval{100 * percent[0], 100 * percent[1]}
		}
		rows = append(rows, []display.Cell{
			display.Text(name + " wins").Swatch(chart.Color(i)), display.Int(wins), display.Percent(m.share(wins)),
			spanCell(percent, "%"), score(m.Score(i)),
		})
		if bare {
			rows[i] = slices.Delete(rows[i], 3, 4)
		}
	}
	ties := m.Play.Ties()
	rows = append(rows,
		[]display.Cell{display.Text("Ties").Swatch(chart.Neutral()), display.Int(ties), display.Percent(m.share(ties))},
		[]display.Cell{display.Text("Total").Strong(), display.Int(m.Play.Rounds).Strong()})
	table := display.NewTable([]string{"Outcome", "Rounds", "Share", "95% interval", "Score"}, rows)
	if bare {
		table.Columns = slices.Delete(table.Columns, 3, 4)
	}
	page := tablePage("", table, m.bar(), m.line(""), caveat(m.Play.Certainty))
	page.Parts = append(page.Parts, m.statsTable())
	return page
}

// statsTable shows the means of a match that has them, and is empty for any other.
func (m *Match) statsTable() display.Bundle {
	if m.Stats == nil {
		return display.Bundle{}
	}
	var rows [][]display.Cell
	for i, name := range redcode.Names(m.Warriors...) {
		s := m.Stats[i]
		row := []display.Cell{display.Text(name).Swatch(chart.Color(i))}
		for _, mean := range []float64{s.Executed, s.Spawned, s.PeakProcesses, s.Written, s.Touched} {
			row = append(row, display.Float(mean, 1))
		}
		rows = append(rows, row)
	}
	columns := []string{"Mean of a round", "Executed", "Spawned", "Peak processes", "Cells written", "Cells touched"}
	return display.NewTable(columns, rows).Bundle()
}

// Data implements Result.
func (m *Match) Data() display.Table {
	var rows [][]display.Cell
	for i, name := range redcode.Names(m.Warriors...) {
		r := m.Play.Record(i)
		cells := append([]display.Cell{display.Text(name)}, Record{m.Score(i), r.Wins, r.Ties, r.Losses}.cells()...)
		cells = append(cells, display.Number(m.share(r.Wins)))
		rows = append(rows, append(cells, ends(m.Interval(i), display.Number)...))
	}
	return display.NewTable([]string{"name", "score", "wins", "ties", "losses", "winRate", "low", "high"}, rows)
}
