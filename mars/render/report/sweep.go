package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/display/plot"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
)

// A Sweep is a table of results for each set of values.
type Sweep struct {
	Table      display.Table
	Parameters int     // the first so many columns
	Label      string  // names a lone parameter better than its column does; may be empty
	Setups     []Setup // of the results that were played
}

// Title implements Result.
func (s *Sweep) Title() string {
	over := cmp.Or(s.Label, strings.Join(s.Table.Columns[:s.Parameters], " and "))
	return fmt.Sprintf("Sweep over %s: %s", over, text.Plural(s.Table.Len, "result"))
}

// Page implements Result.
func (s *Sweep) Page() Page {
	shown := s.Table
	shown.Limit = 30 // the picture has them all
	picture, err := s.draw(plot.Unset())
	page := tablePage("", shown, picture, s.line())
	if err != nil {
		page.Notes = append(page.Notes, "No picture: "+err.Error()+".")
	}
	if s.low() >= 0 && len(s.Setups) > 0 {
		page.Notes = slices.Insert(page.Notes, 0, s.intervalNote())
	}
	return page
}

func (s *Sweep) intervalNote() string {
	const note = "Low and high are the 95% interval of the column before them."
	for i := range s.Table.Len {
		if s.Table.Cells(i)[s.low()].Empty() {
			return note + " " + caveat(arena.Unknown)
		}
	}
	return note
}

// line names what all the results have in common.
func (s *Sweep) line() string {
	if len(s.Setups) == 0 {
		return ""
	}
	first := s.Setups[0]
	each := " a match"
	if first.Matches > 1 {
		each = ""
	}
	differs := func(o Setup) bool { return o.Rules != first.Rules || o.length() != first.length() }
	if !slices.ContainsFunc(s.Setups, differs) {
		if first.Rounds == arena.All || !slices.ContainsFunc(s.Setups, func(o Setup) bool { return o != first }) {
			return first.line(each)
		}
		return fmt.Sprintf("Rules: %s · %s%s · a seed for each row", first.Rules, first.length(), each)
	}
	var rules []string
	for _, setup := range s.Setups {
		if name := setup.Rules.String(); !slices.Contains(rules, name) {
			rules = append(rules, name)
		}
		if len(rules) == 3 {
			rules[2] = "and more"
			break
		}
	}
	return "Rules: " + strings.Join(rules, "; ")
}

// Data implements Result.
func (s *Sweep) Data() display.Table { return s.Table }

// Plot implements Result.
func (s *Sweep) Plot() chart.Chart {
	drawn, err := s.PlotOf(plot.Unset())
	if err != nil {
		return chart.Caption(s.Title() + "; " + err.Error())
	}
	return drawn
}

// PlotOf draws the sweep as a user asks, and fills in what is not asked.
func (s *Sweep) PlotOf(spec plot.Spec) (chart.Chart, error) {
	spec.Labels.Title = cmp.Or(spec.Labels.Title, s.Title())
	drawn, err := s.draw(spec)
	if err != nil || s.line() == "" {
		return drawn, err
	}
	return captioned(drawn, s.line()), nil
}

// draw makes a line for one parameter and a heat map for two.
func (s *Sweep) draw(spec plot.Spec) (chart.Chart, error) {
	if spec.Type == "" && spec.X < 0 && spec.By < 0 && s.Parameters > 1 {
		spec.Type = "scatter"
		if s.Parameters == 2 {
			spec.Type = "heatmap"
		}
	}
	if spec.Y == nil && spec.Value < 0 {
		spec.Y = s.measures(spec.Type == "histogram" || s.Parameters > 1)
		if spec.Y == nil {
			return nil, errors.New("the results hold no numbers to plot")
		}
	}
	spec.Percent = len(spec.Y) == 1 && s.Table.Columns[spec.Y[0]] == winRate && len(s.Setups) > 0
	if spec.Type == "histogram" {
		return plot.Draw(s.Table, spec)
	}
	if spec.X <= 0 {
		spec.X = 0
		spec.Labels.X = cmp.Or(spec.Labels.X, s.Label)
	}
	if spec.Type == "heatmap" {
		return plot.Draw(s.Table, s.grid(spec))
	}
	if spec.Percent {
		spec.Labels.Y = cmp.Or(spec.Labels.Y, "Win rate")
	}
	if s.Parameters == 2 && spec.By < 0 && spec.X < 2 {
		spec.By = 1 - spec.X
	}
	if low := s.low(); spec.Low < 0 && slices.Equal(spec.Y, []int{low - 1}) {
		spec.Low, spec.High = low, low+1
	}
	return plot.Draw(s.Table, spec)
}

// low is the column at which an interval starts, or -1. It belongs to the column before.
func (s *Sweep) low() int {
	if low := slices.Index(s.Table.Columns, "low"); low > s.Parameters && slices.Index(s.Table.Columns, "high") == low+1 {
		return low
	}
	return -1
}

// measures are the columns to draw: the one with an interval, or else those
// with numbers that do not just repeat the first parameter.
func (s *Sweep) measures(onlyOne bool) (columns []int) {
	if low := s.low(); low >= 0 {
		return []int{low - 1}
	}
	numbers := plot.Numbers(s.Table)
	for j, name := range s.Table.Columns {
		repeats := name == s.Label && slices.Equal(numbers[j], numbers[0])
		if j >= s.Parameters && numbers[j] != nil && !repeats && name != "seed" {
			columns = append(columns, j)
		}
	}
	if onlyOne && columns != nil {
		return columns[:1]
	}
	return columns
}

// grid lets y name what the colours show, as it does for a line.
func (s *Sweep) grid(spec plot.Spec) plot.Spec {
	if len(spec.Y) == 1 && spec.Y[0] >= s.Parameters && spec.Value < 0 {
		spec.Value, spec.Y = spec.Y[0], nil
	}
	if spec.Y == nil && s.Parameters > 1 {
		spec.Y = []int{1 - min(spec.X, 1)}
	}
	if measures := s.measures(true); spec.Value < 0 && measures != nil {
		spec.Value = measures[0]
	}
	return spec
}
