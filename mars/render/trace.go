package render

import (
	"fmt"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/replay"
)

// A Trace is instructions as they were run. That of a lone warrior does not name it.
type Trace struct {
	accounts []replay.Account
	names    []string
}

// mostTraceRows are shown of a trace.
const mostTraceRows = 200

// NewTrace returns the trace of some steps of a round.
func NewTrace(setup *replay.Setup, accounts []replay.Account) *Trace {
	return &Trace{accounts, setup.Names()}
}

// Data has a row for each step, with each fact in a column of its own.
func (t *Trace) Data() display.Table {
	columns := []string{"instruction", "aAddress", "bAddress", "changes", "then", "source", "aPointer", "bPointer"}
	return t.table(t.accounts, columns, func(account *replay.Account) []display.Cell {
		changes, sequel := account.Briefly()
		var cells, pointers [2]display.Cell
		ways := account.Ways()
		for i, operand := range account.Wording().Operands() {
			if !operand.LeadsNowhere() {
				cells[i] = display.Index(ways[i].Cell)
			}
			if operand.Field != "" {
				pointers[i] = display.Index(ways[i].Pointer)
			}
		}
		return []display.Cell{
			display.Code(account.Text()), cells[0], cells[1], display.Code(changes), display.Text(sequel),
			display.Code(account.Source()), pointers[0], pointers[1],
		}
	})
}

// Bundle shows the steps in fewer columns than Data has, which can wrap to fit a page.
// Of a long trace it shows both ends, since what it was asked for is often at the last.
func (t *Trace) Bundle() display.Bundle {
	const half = mostTraceRows / 2
	columns := []string{"instruction", "A", "B", "what happened"}
	left := len(t.accounts) - mostTraceRows
	if left <= 0 {
		return t.table(t.accounts, columns, compactly).Bundle()
	}
	return display.Stack(
		t.table(t.accounts[:half], columns, compactly).Bundle(),
		display.Note(fmt.Sprintf("%s left out here. Saving as CSV or JSON writes them all.", text.Plural(left, "row"))),
		t.table(t.accounts[half+left:], columns, compactly).Bundle(),
	)
}

// compactly puts the source in a comment, and a pointer before the cell that it leads to.
func compactly(account *replay.Account) []display.Cell {
	instruction := account.Text()
	if source := account.Source(); source != "" && source != instruction {
		instruction += " ; " + source
	}
	var cells [2]display.Cell
	ways := account.Ways()
	for i, operand := range account.Wording().Operands() {
		switch way := ways[i]; {
		case operand.Use != replay.AsCell:
		case operand.Field != "":
			cells[i] = display.Code(fmt.Sprint(way.Pointer, " → ", way.Cell))
		default:
			cells[i] = display.Code(fmt.Sprint(way.Cell))
		}
	}
	changes, happened := account.Briefly()
	if changes != "" {
		happened = changes + "; " + happened
	}
	outcome := display.Code(happened)
	if len(account.Queued) == 0 {
		outcome = outcome.Strong()
	}
	return []display.Cell{display.Code(instruction), cells[0], cells[1], outcome}
}

type stepCells func(*replay.Account) []display.Cell

// table says when, by whom and where each step was run, before some more columns.
func (t *Trace) table(accounts []replay.Account, more []string, cells stepCells) display.Table {
	columns, named := append([]string{"cycle", "address"}, more...), len(t.names) > 1
	if named {
		columns = slices.Insert(columns, 1, "warrior")
	}
	return display.Table{Columns: columns, Len: len(accounts), Limit: mostTraceRows, Row: func(i int) []display.Cell {
		account := &accounts[i]
		row := []display.Cell{display.Int(account.Cycle)}
		if named {
			row = append(row, display.Text(t.names[account.Warrior]).Swatch(chart.Color(account.Warrior)))
		}
		return append(append(row, display.Index(account.PC)), cells(account)...)
	}}
}
