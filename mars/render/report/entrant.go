package report

import (
	"errors"
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/redcode"
)

// An Origin says where an entrant came from.
type Origin struct{ File, Author string }

func originOf(w *redcode.Warrior) Origin { return Origin{w.Source.File, w.Author} }

func (o Origin) cells() []display.Cell {
	return []display.Cell{display.Text(o.File), display.Text(o.Author)}
}

const originKeys = ",file,author"

// A Refusal is an entrant that cannot play under the rules, and why.
type Refusal struct {
	Index int // among the warriors as they were given
	Name  string
	Origin
	Message string
}

// refusals says who was left out, or nothing.
func refusals(refused []Refusal) display.Bundle {
	if len(refused) == 0 {
		return display.Bundle{}
	}
	return tabulate(refused, "Left out,File,Why", func(r Refusal) []display.Cell {
		return []display.Cell{display.Text(r.Name), display.Text(r.File), remark(r.Message)}
	}).Bundle()
}

// remark is a cell for one of the assembler's messages.
func remark(message string) display.Cell { return display.Text(strings.ReplaceAll(message, "`", `"`)) }

// OneLine fits an error in a row: of a source's problems it gives the first.
func OneLine(err error) string {
	if problems, _ := errors.AsType[redcode.Diagnostics](err); len(problems) > 0 {
		return firstOf(pluck(problems, withoutFile))
	}
	return strings.Join(strings.Fields(err.Error()), " ")
}

// withoutFile sums up a problem for a row, which names the file already.
func withoutFile(problem redcode.Diagnostic) string {
	problem.File = ""
	return problem.Summary()
}

func firstOf(problems []string) string {
	if len(problems) > 1 {
		return fmt.Sprintf("%s (and %s more)", problems[0], text.Count(len(problems)-1))
	}
	return problems[0]
}
