package report

import (
	"strings"

	"github.com/corebook/corebook/display"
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
func refusals(refused []Refusal) []display.Bundle {
	if len(refused) == 0 {
		return nil
	}
	table := tabulate(refused, "Left out,File,Why", func(r Refusal) []display.Cell {
		return []display.Cell{display.Text(r.Name), display.Text(r.File), remark(r.Message)}
	})
	return []display.Bundle{table.Bundle()}
}

// remark is a cell for one of the assembler's messages.
func remark(message string) display.Cell { return display.Text(strings.ReplaceAll(message, "`", `"`)) }
