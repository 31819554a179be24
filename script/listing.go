package script

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/kernel/display"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/api"
)

// saveWarrior writes source that loads as the same warrior: with the name and
// the dialect that it was given, if its own header lacks them.
func saveWarrior(w *redcode.Warrior, _ *api.Call, out io.Writer) error {
	_, err := io.WriteString(out, savedText(w))
	return err
}

func savedText(w *redcode.Warrior) string {
	lines := strings.Split(strings.TrimRight(strings.TrimLeft(w.Text(), "\r\n"), "\r\n"), "\n")
	directive := func(name string) int {
		return slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), name) })
	}
	set := func(name, line string, otherwise int) {
		if i := directive(name); i >= 0 {
			lines[i] = line
		} else {
			lines = slices.Insert(lines, otherwise, line)
		}
	}
	header := w.Source.Header()
	if w.Dialect.Historic() && header.Dialect == "" {
		set(";redcode", ";redcode-"+string(w.Dialect), 0)
	}
	if w.Source.Name != "" && w.Source.Name != header.Name {
		set(";name", ";name "+display.Printable(w.Name), directive(";redcode")+1)
	}
	return strings.Join(lines, "\n") + "\n"
}

// listing shows a warrior's instructions beside the lines they came from.
func listing(w *redcode.Warrior) display.Bundle {
	rows := w.Rows()
	title := w.Name
	if author := w.Source.Header().Author; author != "" {
		title += " by " + author
	}
	table := display.Table{Columns: []string{"", "offset", "label", "instruction", "source"}, Len: len(rows), Limit: 200, Row: func(i int) []display.Cell {
		row := rows[i]
		mark, instruction := display.Cell{}, display.Code(row.Instruction)
		if row.Entry {
			mark, instruction = display.Text("→").Strong(), instruction.Strong()
		}
		written := strings.Join(strings.Fields(row.Source.Text), " ")
		return []display.Cell{mark, display.Figure(float64(i), strconv.Itoa(i)), display.Code(strings.Join(row.Labels, " ")), instruction, display.Code(display.Shorten(written, 60))}
	}}
	parts := []display.Bundle{display.Heading(title), table.Bundle(), display.Note(fmt.Sprintf(
		"%s in dialect %s; it starts at offset %d.", display.Plural(len(rows), "instruction"), w.Dialect, w.Start))}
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
