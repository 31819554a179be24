package render

import (
	"fmt"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

// Profile shows a warrior alone: where its time goes, when it hits itself, and how it covers the core.
func Profile(p *replay.Profile) display.Bundle { return profilePage(p, chart.Bundle) }

// ProfileText is the text of Profile, without the cost of drawing a picture.
func ProfileText(p *replay.Profile) string { return profilePage(p, chart.TextOnly).Text }

func profilePage(p *replay.Profile, draw func(chart.Chart) display.Bundle) display.Bundle {
	marks := func(executed int) []display.Cell {
		if executed == 0 {
			return nil
		}
		return shareCells(executed, p.Stats.Executed)
	}
	var rows []sourceRow
	for _, line := range p.Lines {
		rows = append(rows, sourceRow{line.Line, marks(line.Executed)})
	}
	parts := []display.Bundle{
		display.Heading(p.Title()),
		markedSource(rows, marks(p.Elsewhere), "Executed", "Share", ""),
	}
	// That it never hits itself is no news of a warrior that died of something else.
	if p.SelfHit != nil || p.Fate.Alive {
		parts = append(parts, display.Paragraph(selfHitWords(p)))
	}
	parts = append(parts, fateParagraph(p.Fate), display.Paragraph(coverageWords(p)))
	if end := p.Covered(); end.Bombed+end.Scanned == 0 {
		return display.Stack(append(parts, display.Note(p.Conditions()))...)
	}
	return display.Stack(append(parts, draw(ProfileChart(p)))...)
}

func selfHitWords(p *replay.Profile) string {
	hit := p.SelfHit
	if hit == nil {
		return "It never hits an instruction of its own that has run."
	}
	line := func(number int, otherwise string) string {
		if number == 0 {
			return otherwise
		}
		return fmt.Sprint("line ", number)
	}
	return fmt.Sprintf("It first hits itself in cycle %s, when %s puts %s over %s in cell %d.", text.Count(hit.Cycle),
		line(hit.By, "it"), p.Format(hit.Instruction), line(hit.Line, "what it had run"), hit.Address)
}

func coverageWords(p *replay.Profile) string {
	end := p.Covered()
	var covered string
	switch {
	case end.Bombed+end.Scanned == 0:
		return "It neither bombs nor scans."
	case end.Scanned == 0:
		covered = "bombs " + text.Plural(end.Bombed, "cell")
	case end.Bombed == 0:
		covered = "scans " + text.Plural(end.Scanned, "cell")
	default:
		covered = fmt.Sprintf("scans %s and bombs %s", text.Plural(end.Scanned, "cell"), text.Count(end.Bombed))
	}
	if end.Gap == 0 {
		return fmt.Sprintf("It %s, and leaves no gap.", covered)
	}
	return fmt.Sprintf("It %s, and the largest gap that it leaves is %s.", covered, text.Plural(end.Gap, "cell"))
}

// ProfileChart draws how the cells that a warrior bombs and scans grow, and how the largest gap
// between them shrinks. It stops soon after they have stopped changing.
func ProfileChart(p *replay.Profile) chart.Chart {
	end, shown := p.Covered(), len(p.Coverage)
	for shown > 1 && p.Coverage[shown-2].Bombed == end.Bombed && p.Coverage[shown-2].Scanned == end.Scanned {
		shown--
	}
	const beyond = 6 // samples, to show that the lines have levelled off
	samples := p.Coverage[:min(shown+beyond, len(p.Coverage))]
	series := func(name string, colour int, y func(replay.Coverage) int) chart.Series {
		s := chart.Series{Name: name, Color: chart.Color(colour)}
		for _, sample := range samples {
			addPoint(&s, sample.Cycle, y(sample))
		}
		return s
	}
	covered := chart.XY{
		Labels: chart.Labels{Title: "Cells covered: " + p.Title(), X: "Cycle", Y: "Cells"},
		Series: []chart.Series{series("Bombed", 0, func(c replay.Coverage) int { return c.Bombed })},
		YAxis:  chart.Axis{Zero: true}, Short: true,
	}
	if end.Scanned > 0 {
		covered.Series = append(covered.Series, series("Scanned", 1, func(c replay.Coverage) int { return c.Scanned }))
	}
	gap := chart.XY{
		Labels: chart.Labels{Title: "Largest gap: the longest enemy that could still be missed", X: "Cycle", Y: "Cells"},
		Series: []chart.Series{series("Largest gap", 2, func(c replay.Coverage) int { return c.Gap })},
		YAxis:  chart.Axis{Log: true, Min: 1, Max: float64(p.Rules.CoreSize)}, Short: true,
	}
	return chart.Panels{covered, gap, chart.Caption(p.Conditions())}
}

// ProfileTable has a row for each line of a profile, to be saved.
func ProfileTable(p *replay.Profile) display.Table {
	var rows [][]display.Cell
	for _, line := range p.Lines {
		source := display.Code(replay.Quote(line.Line))
		rows = append(rows, []display.Cell{lineCell(line.Number), source, display.Int(line.Executed)})
	}
	return display.NewTable([]string{"line", "source", "executed"}, rows)
}
