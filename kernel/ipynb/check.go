package ipynb

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/kernel/internal/output"
)

// A Difference is a cell whose result is not the stored one.
type Difference struct {
	Cell    int    // counted from 1, among cells of all types
	Source  string // the cell's first line
	Report  string
	Reasons []string // what in the stored notebook may explain it
}

func (d Difference) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "cell %d (%s) differs:\n%s", d.Cell, d.Source, d.Report)
	for _, reason := range d.Reasons {
		out.WriteString("Why? " + reason + "\n")
	}
	return out.String()
}

var helpCall = pattern(`^\s*help\([^()]*\);?\s*$`)

// Compare returns the cells in which a notebook that was run says something else
// than the stored one. It compares results by their figures, and a script's own
// text as it is. Cells after a failure are not compared. Each reason is given once.
func Compare(stored, fresh *Notebook) []Difference {
	var differences []Difference
	var given []string
	wasGiven := func(reason string) bool { return slices.Contains(given, reason) }
	otherRelease := stored.release() != fresh.release()
	for i, cell := range fresh.Cells {
		was, source := stored.Cells[i], string(cell.Source)
		if cell.runs() && cell.Count == nil {
			break
		}
		firstLine, _, _ := strings.Cut(strings.TrimSpace(source), "\n")
		difference := Difference{Cell: i + 1, Source: text.Shorten(firstLine, 60)}
		switch {
		case was.tagged("skip-execution", "nbval-skip", "nbval-ignore-output"):
		case output.AsksForHelp(source) || helpCall().MatchString(source):
		case was.stopped():
			difference.Report = "It had not finished when the notebook was saved, so it is not run again.\n" +
				"Run it to its end and save, or tag it nbval-skip.\n"
		case was.edited():
			difference.Report = "Its stored output has been edited.\n" + editOf(was, cell)
		default:
			difference.Report = compareCell(was, cell, otherRelease)
			if difference.Report != "" {
				difference.Reasons = slices.DeleteFunc(reasons(stored, fresh, i), wasGiven)
			}
		}
		if difference.Report != "" {
			differences = append(differences, difference)
			given = append(given, difference.Reasons...)
		}
	}
	return differences
}

func compareCell(stored, fresh *Cell, otherRelease bool) string {
	was, is := statementsOf(stored.Outputs), statementsOf(fresh.Outputs)
	if len(was) != len(is) {
		return diff(textOf(was), textOf(is))
	}
	var report strings.Builder
	for i := range was {
		report.WriteString(compareStatements(was[i], is[i], otherRelease))
	}
	return shortened(report.String())
}

// compareStatements uses the best record that there is of what was stored.
func compareStatements(was, is statement, otherRelease bool) string {
	switch {
	case was.seal != nil && was.seal.Format != output.SealFormat:
		const advice = "Its figures are stored in format %d, and this release knows format %d. Check it with a later one.\n"
		return fmt.Sprintf(advice, was.seal.Format, output.SealFormat)
	case was.hasFigures() && is.hasFigures():
		return compareFigures(was, is)
	case was.seal != nil && is.seal != nil:
		if was.kind() == is.kind() && inOrder(numbers(was.text), numbers(is.text)) {
			return ""
		}
	case is.seal != nil && is.kind() == "" && onlyData(was.text):
		if onlyGainsFields(was.text, is.text) {
			return ""
		}
	case was.stream == is.stream && (is.seal != nil || is.printsATable()):
		return compareUnsealed(was, is)
	case otherRelease && was.stream == is.stream && onlyGainsFields(was.text, is.text):
		return ""
	case was.text == is.text && was.markup != is.markup:
		return "in its HTML or Markdown form\n" + diff(was.markup+"\n", is.markup+"\n")
	}
	return diff(was.text, is.text)
}

// editOf shows where a stored cell reads otherwise than a new run of it.
func editOf(stored, fresh *Cell) string {
	for _, form := range []func(Output) string{
		func(o Output) string { return o.Bundle().Text + "\n" },
		func(o Output) string { return strings.Join(htmlLines(o.Bundle().HTML), "\n") + "\n" },
	} {
		var was, is strings.Builder
		for _, o := range stored.Outputs {
			was.WriteString(form(o))
		}
		for _, o := range fresh.Outputs {
			is.WriteString(form(o))
		}
		if was.String() != is.String() {
			return diff(was.String(), is.String())
		}
	}
	return ""
}
