package report

import (
	"fmt"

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
}

func (m Member) cells() []display.Cell {
	return append(Standing{Rank: m.Rank, Name: m.Name, Record: m.Record}.cells(), display.Int(m.Age))
}

// A Hill is King of the Hill, as it stands now.
type Hill struct {
	Setup
	Play *contest.Hill
}

// Standings ranks the members, best first.
func (h *Hill) Standings() []Member {
	names := redcode.Names(pluck(h.Play.Members, func(m contest.Member) *redcode.Warrior { return m.Warrior })...)
	return pluck(standings(h.Play.Standings(), names), func(s Standing) Member {
		member := h.Play.Members[s.Index]
		return Member{s.Rank, s.Name, s.Record, member.Age, member.Warrior}
	})
}

// Title implements Result.
func (h *Hill) Title() string {
	return "King of the Hill: " + text.Count(len(h.Play.Members)) + " of " + text.Plural(h.Play.Size, "place") + " taken"
}

// Page implements Result.
func (h *Hill) Page() Page { return hillPage(h.Setup, h.Standings(), 0) }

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
	return tabulate(members, standingKeys+",age", Member.cells)
}

func hillBars(title string, members []Member) chart.Chart {
	scores := chart.Series{Y: pluck(members, func(m Member) float64 { return m.Score })}
	return scoreBars(title, pluck(members, func(m Member) string { return m.Name }), scores)
}

// A Challenge is how a challenger fared, and the hill just after it.
type Challenge struct {
	Setup
	Name      string
	Play      contest.Challenge
	Standings []Member
}

// Title implements Result.
func (c *Challenge) Title() string {
	if !c.Play.Entered {
		return fmt.Sprintf("%s does not get on the hill, with a score of %s", c.Name, score(c.Play.Record.Score()))
	}
	title := fmt.Sprintf("%s gets on the hill at rank %d", c.Name, c.Play.Rank)
	if off := c.Play.PushedOff; off != nil {
		title += fmt.Sprintf(", and pushes off %s at age %d", off.Warrior.Name, off.Age)
	}
	return title
}

// Page implements Result.
func (c *Challenge) Page() Page { return hillPage(c.Setup, c.Standings, c.Play.Rank) }

// Data implements Result.
func (c *Challenge) Data() display.Table { return hillData(c.Standings) }

// Plot implements Result.
func (c *Challenge) Plot() chart.Chart {
	return captioned(hillBars(c.Title(), c.Standings), c.line(" a pair"))
}
