package render

import (
	"context"
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

// Debugger shows where a debugger stands: what it last ran, each warrior's
// queue, and the cells around the next instruction. The remark may be empty.
func Debugger(ctx context.Context, d *replay.Debugger, remark string) (display.Bundle, error) {
	const before, after = 3, 4
	last, err := d.History(ctx, 1)
	if err != nil {
		return display.Bundle{}, err
	}
	now := d.Now()
	parts := []display.Bundle{display.Heading(Position(now))}
	if remark != "" {
		parts = append(parts, display.Paragraph(remark))
	}
	var focus int
	for _, action := range last {
		focus = action.PC
		effects := d.Sequel(&action)
		if changes := d.Changes(&action); changes != "" {
			effects = changes + "; " + effects
		}
		who, what := d.Name(action.Warrior), d.Format(action.Instruction)
		parts = append(parts, display.Paragraph(fmt.Sprintf("Last, %s ran %s at %d (%s).", who, what, action.PC, effects)))
	}
	if !now.Done() {
		focus, _ = now.Next(now.Turn())
	}
	listing := Listing(d.Setup, now.List(focus-before, focus+after))
	parts = append(parts, queues(now).Bundle(), listing.Bundle(), display.Note(d.Conditions()+"."))
	return display.Stack(parts...), nil
}

// Position says in one line how far a round is, to the instruction.
func Position(now *replay.Snapshot) string {
	position := fmt.Sprintf("%s. %s", now.Title(), now.Moment())
	if now.Steps() > 0 {
		position += " (" + text.Plural(now.Steps(), "instruction") + ")"
	}
	return position
}

func queues(now *replay.Snapshot) display.Table {
	const shown = 8
	var rows [][]display.Cell
	for warrior, name := range now.Names() {
		processes := now.Processes(warrior)
		queue := strings.Trim(fmt.Sprint(processes[:min(shown, len(processes))]), "[]")
		if len(processes) > shown {
			queue += " …"
		}
		next := display.Text("dead")
		if len(processes) > 0 {
			next = display.Code(now.Text(processes[0]))
		}
		who := display.Text(name)
		if warrior == now.Turn() {
			who = display.Text(name + " (to move)").Strong()
		}
		who = who.Swatch(chart.Color(warrior))
		rows = append(rows, []display.Cell{who, display.Int(len(processes)), display.Code(queue), next})
	}
	return display.NewTable([]string{"warrior", "processes", "queue", "next"}, rows)
}
