package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/render/internal/tape"
	"github.com/corebook/corebook/mars/replay"
)

// debuggerSteps is how far a debugger's player can be stepped each way from where the debugger stands.
const debuggerSteps = 1000

// Debugger shows where a debugger stands, in a player that opens at that moment. Where scripts
// do not run, it tells the last step and lists the queues and cells. The remark may be empty.
func Debugger(ctx context.Context, d *replay.Debugger, remark string) (display.Bundle, error) {
	last, err := d.History(ctx, 1)
	if err != nil {
		return display.Bundle{}, err
	}
	start, steps, err := d.Window(ctx, debuggerSteps, debuggerSteps)
	if err != nil {
		return display.Bundle{}, err
	}
	recording, err := tape.RecordSteps(ctx, start, steps)
	if err != nil {
		return display.Bundle{}, err
	}
	now := d.Now()
	data := newPlayerData(d.Setup, recording)
	data.Position, data.Remark = now.Steps()-start.Steps(), remark
	data.Note = fmt.Sprintf("The debugger stands at step %s. Stepping here, from step %s to %s, does not move it.",
		text.Count(now.Steps()), text.Count(start.Steps()), text.Count(recording.End.Steps()))
	if recording.End.Done() {
		data.Outcome = recording.End.Moment()
	}
	return data.show(debuggerStill(now, last, remark), "In a trusted notebook, this is a player with controls.")
}

func debuggerStill(now *replay.Snapshot, last []replay.Account, remark string) display.Bundle {
	parts := []display.Bundle{display.Heading(Position(now))}
	if remark != "" {
		parts = append(parts, display.Paragraph(remark))
	}
	var involved []int
	focus, _ := now.Next(max(0, now.Turn()))
	for _, account := range last {
		parts = append(parts, tell(now.Names(), &account)...)
		involved = cellsOf(&account)
		if now.Done() {
			focus = account.PC
		}
	}
	listing := Listing(now.Setup, rowsAround(now, focus, involved))
	return display.Stack(append(parts, queues(now).Bundle(), listing.Bundle(), display.Note(now.Conditions()+"."))...)
}

// tell has a line for each sentence of an account.
func tell(names []string, account *replay.Account) []display.Bundle {
	headline := fmt.Sprintf("%s ran cell %d", names[account.Warrior], account.PC)
	if account.Author() != account.Warrior {
		headline += ", from " + names[account.Author()]
	}
	lines := []display.Bundle{display.Paragraph(headline + ": " + cmp.Or(account.Source(), account.Text()))}
	for _, sentence := range account.Sentences() {
		words := strings.ReplaceAll(sentence.Text, "`", "")
		if sentence.Topic == replay.OperandA || sentence.Topic == replay.OperandB {
			words = string(sentence.Topic) + ": " + words
		}
		lines = append(lines, display.Paragraph(words))
	}
	return lines
}

// cellsOf returns the addresses that an account speaks of.
func cellsOf(account *replay.Account) []int {
	addresses, ways := []int{account.PC}, account.Ways()
	for i, operand := range account.Wording().Operands() {
		if operand.Use == replay.AsCell {
			addresses = append(addresses, ways[i].Pointer, ways[i].Cell)
		}
	}
	for _, write := range account.Writes {
		addresses = append(addresses, write.Address)
	}
	return addresses
}

// rowsAround lists the cells near an address, and then those of some others that are not among them.
func rowsAround(now *replay.Snapshot, focus int, others []int) []replay.Row {
	const before, after = 3, 4
	rows := now.List(focus-before, focus+after)
	for _, address := range slices.Sorted(slices.Values(others)) {
		if !slices.ContainsFunc(rows, func(row replay.Row) bool { return row.Address == address }) {
			rows = append(rows, now.List(address, address)...)
		}
	}
	return rows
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
