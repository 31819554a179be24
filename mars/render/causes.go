package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

// Causes shows how each warrior of a match died: its source, marked at the lines where
// it was hit, and the story of one round of its commonest death.
func Causes(e *replay.MatchExplanation) display.Bundle {
	title := fmt.Sprintf("%s: the deaths in %s", e.Title(), text.Plural(e.Rounds, "round"))
	parts := []display.Bundle{display.Heading(title)}
	for warrior, name := range e.Names() {
		causes := slices.DeleteFunc(slices.Clone(e.Causes), func(c replay.Cause) bool { return c.Warrior != warrior })
		if len(causes) == 0 {
			parts = append(parts, display.Heading(name+" never died"))
			continue
		}
		parts = append(parts,
			display.Heading(fmt.Sprintf("%s died in %s", name, text.Plural(e.Deaths(warrior), "round"))),
			display.Paragraph(blameSummary(e.Deaths(warrior), causes)),
			hitSource(e, warrior, causes),
			display.Paragraph(fmt.Sprintf("Its commonest death, as in replay(%d):", causes[0].Example)),
			fateParagraph(causes[0].Fate))
	}
	if len(e.Causes) > 0 {
		parts = append(parts, display.Note("A death is counted at the line where the warrior was hit or went wrong, in whichever copy of its code."))
	}
	return display.Stack(parts...)
}

func blameSummary(deaths int, causes []replay.Cause) string {
	selfInflicted := 0
	for _, cause := range causes {
		selfInflicted += cause.SelfInflicted
	}
	switch selfInflicted {
	case 0:
		return "An enemy was to blame each time."
	case deaths:
		return "No enemy was to blame: alone it lives no longer."
	}
	return fmt.Sprintf("In %s of them no enemy was to blame: alone it lives no longer.", text.Count(selfInflicted))
}

// hitSource marks a warrior's source with its causes of death.
func hitSource(e *replay.MatchExplanation, warrior int, causes []replay.Cause) display.Bundle {
	marks := func(line int) []display.Cell {
		rounds, ways := 0, []string{}
		for _, cause := range causes {
			if cause.Line == line {
				rounds += cause.Rounds
				ways = append(ways, fmt.Sprintf("%s (%s)", cause.Reason, text.Count(cause.Rounds)))
			}
		}
		if rounds == 0 {
			return nil
		}
		return append(shareCells(rounds, e.Deaths(warrior)), display.Text(strings.Join(ways, ", ")))
	}
	var rows []sourceRow
	for _, line := range replay.SourceLines(e.Warriors[warrior]) {
		rows = append(rows, sourceRow{line, marks(line.Number)})
	}
	return markedSource(rows, marks(0), "Deaths", "Share", "", "How")
}

// CauseTable has a row for each cause, to be saved.
func CauseTable(e *replay.MatchExplanation) display.Table {
	var rows [][]display.Cell
	for _, c := range e.Causes {
		rows = append(rows, []display.Cell{
			display.Text(e.Name(c.Warrior)), display.Text(string(c.Reason)), lineCell(c.Line),
			display.Int(c.Rounds), display.Int(c.SelfInflicted), display.Int(c.Example),
		})
	}
	return display.NewTable([]string{"name", "reason", "line", "rounds", "selfInflicted", "example"}, rows)
}
