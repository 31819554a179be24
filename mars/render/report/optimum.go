package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/evolve"
	"github.com/corebook/corebook/redcode"
)

// A Parameter is one that a search tuned.
type Parameter struct {
	Name   string
	Labels []display.Cell // if not nil, the search's values are indexes into these
}

func (p Parameter) cell(value int) display.Cell {
	if p.Labels != nil {
		return p.Labels[value]
	}
	return display.Index(value)
}

// An Optimum is the result of a search for a warrior's best values.
type Optimum struct {
	Setup
	Parameters []Parameter
	Opponents  []*redcode.Warrior
	Stages     []evolve.Stage
	Play       *evolve.Optimum
}

// Comparison is that of the best with the warrior as given, or nil.
func (o *Optimum) Comparison() *Comparison {
	v := o.Play.Verdict
	if v == nil {
		return nil
	}
	setup := Setup{Rules: o.Rules, Rounds: v.Rounds, Matches: v.Matches, Seed: o.Seed}
	return &Comparison{
		Setup: setup, Play: v.Comparison,
		A: &Benchmark{Setup: setup, Name: o.Play.Best.Label() + " as tuned", Opponents: o.Opponents, Play: v.A},
		B: &Benchmark{Setup: setup, Name: v.Given.Label() + " as given", Opponents: o.Opponents, Play: v.B},
	}
}

// proven reports whether nothing that was to be tried can be better.
func (o *Optimum) proven() bool { return o.Play.Exhaustive && o.Rounds == arena.All }

// Title implements Result.
func (o *Optimum) Title() string {
	var values []string
	for i, p := range o.Parameters {
		values = append(values, p.Name+" = "+p.cell(o.Play.Trials[0].Values[i]).String())
	}
	if o.proven() {
		return fmt.Sprintf("%s does best with %s", o.Play.Best.Label(), strings.Join(values, ", "))
	}
	return fmt.Sprintf("The best found for %s: %s", o.Play.Best.Label(), strings.Join(values, ", "))
}

// Page implements Result.
func (o *Optimum) Page() Page {
	parts := []display.Bundle{display.Paragraph(measured(o.Play.Score, o.Play.Fresh))}
	certainty := freshCaveat(o.Play.Fresh)
	if c := o.Comparison(); c != nil {
		parts = append(parts, display.Paragraph(verdict(c)))
		certainty = caveat(c.Play.Certainty)
	}
	parts = append(parts, display.Paragraph(o.scope()))
	if len(o.Stages) > 0 {
		parts = append(parts, o.stageTable().Bundle())
	}
	played := fmt.Sprintf("The search played %s. The table has its leaders: a score from few rounds is partly luck.", text.Plural(o.Play.Rounds, "round"))
	if o.Play.Skipped > 0 {
		played += fmt.Sprintf(" It skipped %s of values that did not assemble.", text.Plural(o.Play.Skipped, "set"))
	}
	notes := []string{played, o.searchLine(" an opponent to measure"), certainty}
	return Page{append(parts, o.leaders().Bundle()), o.picture(), notes}
}

// verdict says whether the search gained anything.
func verdict(c *Comparison) string {
	if c.Verdict() == "equal" {
		return "It gains nothing over the warrior as given."
	}
	where := "on every placement"
	if c.Rounds != arena.All {
		where = "in " + c.length() + " an opponent, on the same placements"
	}
	finding := map[string]string{
		"better": "It is better than the warrior as given", "worse": "It is worse than the warrior as given",
		"unclear": "It is not clearly better than the warrior as given",
	}[c.Verdict()]
	return fmt.Sprintf("%s: %s %s. They score %s and %s %s.", finding, signed(c.Play.Difference), within(c.Interval()),
		score(c.Play.A.Score()), score(c.Play.B.Score()), where)
}

// scope says what the search does and does not prove.
func (o *Optimum) scope() string {
	tried := text.Plural(len(o.Play.Trials), "set") + " of values"
	every := fmt.Sprintf("The search tried every legal set of values, %s in all", text.Count(len(o.Play.Trials)))
	switch {
	case !o.Play.Exhaustive && o.Play.Fresh == nil:
		return fmt.Sprintf("The search was not exhaustive: it was stopped after trying %s.", tried)
	case !o.Play.Exhaustive:
		size := "over a billion"
		if o.Play.Size <= 1e9 {
			size = text.Count(int(o.Play.Size))
		}
		return fmt.Sprintf("The search was not exhaustive: it tried %s out of %s, and better ones may remain.", tried, size)
	case o.proven() && len(o.Stages) > 0:
		return every + ", and none that passed the stages is better."
	case o.proven():
		return every + ", and none is better."
	}
	sampled := every + ", but on samples of placements: this is the likeliest best, not a proven one."
	if o.Play.Rivals > 0 {
		sampled += fmt.Sprintf(" It is not clearly ahead of %s; more effort may tell.", text.Plural(o.Play.Rivals, "other"))
	}
	return sampled
}

func (o *Optimum) stageTable() display.Table {
	var rows [][]display.Cell
	entered := len(o.Play.Trials)
	for i, stage := range o.Stages {
		passed := 0
		for _, t := range o.Play.Trials {
			if t.Passed > i {
				passed++
			}
		}
		rounds := display.Int(stage.Rounds)
		if stage.Rounds == arena.All {
			rounds = display.Text("all")
		}
		rows = append(rows, []display.Cell{
			display.Int(i + 1), display.Int(len(stage.Opponents)), rounds, display.Number(stage.Min),
			display.Int(entered), display.Int(passed),
		})
		entered = passed
	}
	return display.NewTable([]string{"Stage", "Opponents", "Rounds", "Least score", "Candidates", "Passed"}, rows)
}

// finalists are the trials that got as far as the winner, whose scores are against the same opponents.
func (o *Optimum) finalists() []evolve.Trial {
	trials := o.Play.Trials
	if i := slices.IndexFunc(trials, func(t evolve.Trial) bool { return t.Passed < trials[0].Passed }); i >= 0 {
		return trials[:i]
	}
	return trials
}

func (o *Optimum) leaders() display.Table {
	const shown = 5
	table := o.table(o.finalists(), "Score in the search", "Rounds")
	table.Len = min(table.Len, shown)
	return table
}

// Data implements Result.
func (o *Optimum) Data() display.Table {
	if len(o.Stages) > 0 {
		return o.table(o.Play.Trials, "score", "rounds", "passed")
	}
	return o.table(o.Play.Trials, "score", "rounds")
}

// table has the values of each trial, and then as many of its figures as are named.
func (o *Optimum) table(trials []evolve.Trial, figures ...string) display.Table {
	columns := pluck(o.Parameters, func(p Parameter) string { return p.Name })
	for _, name := range figures {
		if slices.Contains(columns, name) {
			name = "result." + name
		}
		columns = append(columns, name)
	}
	return display.Table{Columns: columns, Len: len(trials), Row: func(i int) (cells []display.Cell) {
		t := trials[i]
		for j, p := range o.Parameters {
			cells = append(cells, p.cell(t.Values[j]))
		}
		return append(cells, score(t.Score), display.Int(t.Rounds), display.Int(t.Passed))[:len(columns)]
	}}
}

// picture is the landscape of a lone constant. With more, each panel would be mostly
// the noise of the others, so it shows against whom the winner gains.
func (o *Optimum) picture() chart.Chart {
	if len(o.Parameters) == 1 && o.Parameters[0].Labels == nil {
		return o.landscape("")
	}
	return o.byOpponent("")
}

// byOpponent is nil if the search was stopped.
func (o *Optimum) byOpponent(title string) chart.Chart {
	if c := o.Comparison(); c != nil {
		return c.bars(title)
	}
	if o.Play.Fresh == nil {
		return nil
	}
	return scoreRows((&Benchmark{Opponents: o.Opponents, Play: o.Play.Fresh}).Rows()).bars(title)
}

// Plot implements Result.
func (o *Optimum) Plot() chart.Chart {
	picture := o.landscape(o.Title())
	if picture == nil {
		picture = o.byOpponent(o.Title())
	}
	if picture == nil {
		picture = chart.Caption(o.Title())
	}
	return captioned(picture, o.searchLine(" an opponent to measure"))
}

// landscape has a panel for each parameter that is a number, and is nil if there is none.
// Candidates that played few rounds are grey, as their scores are largely luck.
func (o *Optimum) landscape(title string) chart.Chart {
	const maxPanels = 6
	trials := o.finalists()
	few := max(trials[len(trials)-1].Rounds, trials[0].Rounds/10)
	var panels chart.Panels
	for i, p := range o.Parameters {
		if p.Labels != nil || len(panels) == maxPanels {
			continue
		}
		series := []chart.Series{
			{Name: "Dropped early", Color: chart.Neutral(), Style: chart.Dots},
			{Name: "Played on", Color: chart.Color(0), Style: chart.Dots},
			{Name: "Best", Color: chart.Color(1), Style: chart.Dots},
		}
		for rank, t := range trials {
			s := &series[1]
			if rank == 0 {
				s = &series[2]
			} else if t.Rounds <= few && t.Rounds < trials[0].Rounds {
				s = &series[0]
			}
			s.X, s.Y = append(s.X, float64(t.Values[i])), append(s.Y, t.Score)
		}
		panel := chart.XY{Labels: chart.Labels{Title: title, X: p.Name, Y: "Score in the search"}, Series: series}
		panel.XAxis.Plain, panel.Short = true, len(o.Parameters) > 1
		if len(panels) > 0 {
			panel.Title, series[0].Name, series[1].Name, series[2].Name = "", "", "", ""
		}
		panels = append(panels, panel)
	}
	if panels == nil {
		return nil
	}
	return panels
}
