package render

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/redcode"
)

// Warrior shows a warrior's instructions beside the lines they came from.
func Warrior(w *redcode.Warrior) display.Bundle {
	rows := w.Rows()
	title := w.Name
	if w.Author != "" {
		title += " by " + w.Author
	}
	table := display.Table{Columns: []string{"", "offset", "label", "instruction", "source"}, Len: len(rows), Limit: 200}
	table.Row = func(i int) []display.Cell {
		row := rows[i]
		mark, instruction := display.Cell{}, display.Code(w.Code[i].FormatIn(w.Dialect, w.CoreSize))
		if row.Entry {
			mark, instruction = display.Text("→").Strong(), instruction.Strong()
		}
		offset, labels := display.Index(i), display.Code(strings.Join(row.Labels, " "))
		written := strings.Join(strings.Fields(row.Source.Text), " ")
		return []display.Cell{mark, offset, labels, instruction, display.Code(text.Shorten(written, 60))}
	}
	parts := []display.Bundle{display.Heading(title), table.Bundle(), display.Note(fmt.Sprintf(
		"%s in dialect %s; it starts at offset %d.", text.Plural(len(rows), "instruction"), w.Dialect, w.Start))}
	for _, row := range rows {
		if row.Note != "" {
			parts = append(parts, display.Note(fmt.Sprintf("Offset %d: %s.", row.Offset, row.Note)))
		}
	}
	for _, warning := range w.Warnings {
		parts = append(parts, display.Paragraph("Warning: "+warning.Summary()))
	}
	return display.Stack(parts...)
}
