package report

import (
	"math"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// A Standing is a warrior's line in a ranking.
type Standing struct {
	Rank int // from 1
	Name string
	Record
	Index int // among the warriors as they were given
	Origin
}

func (s Standing) cells() []display.Cell {
	return append([]display.Cell{display.Int(s.Rank), display.Text(s.Name)}, s.Record.cells()...)
}

const (
	standingHeads = "Rank,Warrior,Score,Wins,Ties,Losses"
	standingKeys  = "rank,name,score,wins,ties,losses"
)

// A Stage is one round robin of a tournament.
type Stage struct {
	Name      string
	Standings []Standing
}

// A Tournament is one or more round robins.
type Tournament struct {
	Setup
	Warriors []*redcode.Warrior // as they were given
	Entrants []int              // the indexes of those that played, as Play numbers them
	Errors   []Refusal          // the others
	Play     *contest.Tournament
}

// Standings ranks all the warriors, best first.
func (t *Tournament) Standings() []Standing { return t.standings(t.Play.Standings) }

func (t *Tournament) standings(ranked []contest.Standing) []Standing {
	names := redcode.Names(t.Warriors...)
	rows := make([]Standing, len(ranked))
	for i, s := range ranked {
		given := t.Entrants[s.Warrior]
		rows[i] = Standing{i + 1, names[given], record(s.Record), given, originOf(t.Warriors[given])}
	}
	return rows
}

// Against returns one warrior's record against another, by their indexes as given.
func (t *Tournament) Against(warrior, opponent int) (r arena.Record, met bool) {
	a, played := slices.BinarySearch(t.Entrants, warrior)
	b, alsoPlayed := slices.BinarySearch(t.Entrants, opponent)
	if !played || !alsoPlayed {
		return r, false
	}
	return t.Play.Against(a, b)
}

// Stages are in the order of play.
func (t *Tournament) Stages() []Stage {
	return pluck(t.Play.Stages, func(s contest.Stage) Stage { return Stage{s.Name, t.standings(s.Standings)} })
}

// Scores are a warrior's against each other one; nil where they did not meet.
func (t *Tournament) Scores(warrior int) []*float64 {
	scores := make([]*float64, len(t.Warriors))
	for opponent := range scores {
		if r, met := t.Against(warrior, opponent); met {
			scores[opponent] = new(r.Score())
		}
	}
	return scores
}

// A Pair is one warrior's record against a later one.
type Pair struct {
	Name, Opponent string
	Record
	Index, OpponentIndex int // among the warriors as they were given
}

// Pairs counts the pairs that met, and returns a function that makes each. There may be millions.
func (t *Tournament) Pairs() (int, func(i int) Pair) {
	var met [][2]uint16 // An entrant's number is below contest.MaxEntrants.
	for a, b := range t.Play.Met {
		met = append(met, [2]uint16{uint16(a), uint16(b)})
	}
	names := redcode.Names(t.Warriors...)
	return len(met), func(i int) Pair {
		warrior, opponent := t.Entrants[met[i][0]], t.Entrants[met[i][1]]
		r, _ := t.Against(warrior, opponent)
		return Pair{names[warrior], names[opponent], record(r), warrior, opponent}
	}
}

// Title implements Result.
func (t *Tournament) Title() string {
	title := "Tournament of " + text.Plural(len(t.Entrants), "warrior")
	if !t.Play.Unfinished {
		return title
	}
	pairs := 0
	for range t.Play.Met {
		pairs++
	}
	return title + ", stopped after " + text.Plural(pairs, "pair")
}

// Page implements Result.
func (t *Tournament) Page() Page {
	page := Page{Chart: t.heatMap(""), Notes: []string{scoreNote, t.line(" a pair")}}
	stages := t.Stages()
	for _, stage := range stages {
		if len(stages) > 1 {
			page.Parts = append(page.Parts, display.Paragraph(stage.Name))
		}
		page.Parts = append(page.Parts, tabulate(stage.Standings, standingHeads, Standing.cells).Bundle())
	}
	page.Parts = append(page.Parts, refusals(t.Errors))
	return page
}

// Data implements Result.
func (t *Tournament) Data() display.Table {
	return tabulate(t.Standings(), standingKeys+originKeys, func(s Standing) []display.Cell {
		return append(s.cells(), s.Origin.cells()...)
	})
}

// Plot implements Result.
func (t *Tournament) Plot() chart.Chart { return captioned(t.heatMap(t.Title()), t.line(" a pair")) }

func (t *Tournament) heatMap(title string) chart.Chart {
	ranked := t.Standings()
	names := pluck(ranked, func(s Standing) string { return s.Name })
	return chart.HeatMap{
		Labels: chart.Labels{Title: title, X: "Opponent", Y: "Warrior"}, Rows: names, Columns: names,
		Legend: "Warrior's score", Axis: chart.Axis{Max: arena.MaxScore},
		Values: pluck(ranked, func(warrior Standing) []float64 {
			return pluck(ranked, func(opponent Standing) float64 {
				if r, met := t.Against(warrior.Index, opponent.Index); met {
					return r.Score()
				}
				return math.NaN()
			})
		}),
	}
}
