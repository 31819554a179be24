package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// A Member is a warrior's line on a hill.
type Member struct {
	Rank int
	Name string
	Record
	Age     int
	Warrior *redcode.Warrior
	Origin
}

func (m Member) cells() []display.Cell {
	return append(Standing{Rank: m.Rank, Name: m.Name, Record: m.Record}.cells(), display.Int(m.Age))
}

// A Hill is King of the Hill, as it stands now.
type Hill struct {
	Setup
	Play   *contest.Hill
	Errors []Refusal // of the warriors that it was set up with
}

// Standings ranks the members, best first.
func (h *Hill) Standings() []Member { return h.StandingsNow()() }

// StandingsNow returns a function that makes the standings as they are now, whatever challenges follow.
func (h *Hill) StandingsNow() func() []Member {
	standings, members := h.Play.Standings(), h.Play.Members
	return func() []Member {
		rows := make([]Member, len(standings))
		for i, s := range standings {
			m := members[s.Warrior]
			rows[i] = Member{i + 1, m.Label, record(s.Record), m.Age, m.Warrior, originOf(m.Warrior)}
		}
		return rows
	}
}

// Title implements Result.
func (h *Hill) Title() string {
	return "King of the Hill: " + text.Count(len(h.Play.Members)) + " of " + text.Plural(h.Play.Size, "place") + " taken"
}

// Page implements Result.
func (h *Hill) Page() Page {
	page := hillPage(h.Setup, h.Standings(), 0)
	page.Parts = append(page.Parts, refusals(h.Errors))
	if len(h.Play.Unplaced) > 0 {
		labels := strings.Join(pluck(h.Play.Unplaced, func(m contest.Member) string { return m.Label }), ", ")
		note := "The best of the first round robin stayed. There was no room for " + text.Shorten(labels, 400) + "."
		page.Notes = slices.Insert(page.Notes, 0, note)
	}
	return page
}

// Data implements Result.
func (h *Hill) Data() display.Table { return hillData(h.Standings()) }

// Plot implements Result.
func (h *Hill) Plot() chart.Chart {
	return captioned(hillBars(h.Title(), h.Standings()), h.line(" a pair"))
}

// hillPage sets the row of one rank in bold.
func hillPage(setup Setup, members []Member, bold int) Page {
	table := tabulate(members, standingHeads+",Age", func(m Member) []display.Cell {
		if m.Rank == bold {
			return pluck(m.cells(), display.Cell.Strong)
		}
		return m.cells()
	})
	const note = scoreNote + " Age counts the challengers that have got on since."
	page := tablePage("", table, nil, note, setup.line(" a pair"))
	if len(members) > 1 {
		page.Chart = hillBars("", members)
	}
	return page
}

func hillData(members []Member) display.Table {
	return tabulate(members, standingKeys+",age"+originKeys, func(m Member) []display.Cell {
		return append(m.cells(), m.Origin.cells()...)
	})
}

func hillBars(title string, members []Member) chart.Chart {
	rows := pluck(members, func(m Member) ScoreRow { return ScoreRow{Name: m.Name, Record: m.Record} })
	return scoreRows(rows).bars(title)
}

// A Challenge is how a challenger fared, and the hill just after it.
type Challenge struct {
	Setup
	Play      contest.Challenge
	Error     *string // why the challenger could not play
	Standings func() []Member
}

// Title implements Result.
func (c *Challenge) Title() string {
	if c.Error != nil {
		return fmt.Sprintf("%s cannot play on this hill: %s", c.Play.Label, remark(*c.Error))
	}
	if !c.Play.Entered {
		return fmt.Sprintf("%s does not get on the hill, with a score of %s", c.Play.Label, score(c.Play.Record.Score()))
	}
	title := fmt.Sprintf("%s gets on the hill at rank %d", c.Play.Label, c.Play.Rank)
	if off := c.Play.PushedOff; off != nil {
		title += fmt.Sprintf(", and pushes off %s at age %d", off.Label, off.Age)
	}
	return title
}

// Page implements Result.
func (c *Challenge) Page() Page { return hillPage(c.Setup, c.Standings(), c.Play.Rank) }

// Data implements Result.
func (c *Challenge) Data() display.Table { return hillData(c.Standings()) }

// Plot implements Result.
func (c *Challenge) Plot() chart.Chart {
	return captioned(hillBars(c.Title(), c.Standings()), c.line(" a pair"))
}
