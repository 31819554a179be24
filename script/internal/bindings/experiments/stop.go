package experiments

import (
	"fmt"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// The variables in which work that is stopped leaves its result. A sweep takes the
// second if a call within it has just taken the first.
const (
	bestSoFar  = "bestSoFar"
	sweepSoFar = "sweepSoFar"
)

// keepIfStopped shows the result of a search that was stopped, and puts it where the
// user can get it. The advice is for a notebook without a checkpoint.
func (j *job) keepIfStopped(result report.Result, advice string) {
	if j.call.Context.Err() == nil {
		return
	}
	where := j.keep(j.call, bestSoFar, result, ", and the warrior is "+bestSoFar+".best")
	tellStopped(j.call, j.label, where+j.howToGoOn(advice), report.Text(result))
}

// keepFinishedPairs does the same for a tournament.
func (j *job) keepFinishedPairs(result *report.Tournament) {
	if j.call.Context.Err() == nil || result.Play == nil {
		return
	}
	where := j.keep(j.call, bestSoFar, result, "")
	tellStopped(j.call, j.label, where+j.howToGoOn(""), tableText(j.call, result))
}

// keepFinishedRows does the same for a sweep, which has no checkpoint of its own.
func (e *experiments) keepFinishedRows(c *api.Call, result *sweepResult) {
	if c.Context.Err() == nil || len(result.rows) == 0 {
		return
	}
	variable := bestSoFar
	if e.keptIn == c.Out {
		variable = sweepSoFar
	}
	tellStopped(c, "sweep", e.keep(c, variable, result, ""), tableText(c, result))
}

// keep puts a result in a variable, and returns a sentence that says so. A script ends, and its variables with it.
func (e *experiments) keep(c *api.Call, variable string, result report.Result, more string) string {
	if c.Host.InScript() {
		return "This is its result so far."
	}
	c.Host.Define(variable, c.Value(result))
	e.keptIn = c.Out
	return "Its result is in the variable " + variable + more + "."
}

func (j *job) howToGoOn(inNotebook string) string {
	switch inScript := j.call.Host.InScript(); {
	case j.file != nil && inScript:
		return " To go on from " + j.file.Name + ", run the script again."
	case j.file != nil:
		return " To go on from " + j.file.Name + ", run the cell again."
	case inScript:
		return fmt.Sprintf(` Give it the option {checkpoint: "%s.checkpoint"}, and a script that is run again goes on where it stopped.`, j.label)
	}
	return inNotebook
}

// tellStopped shows only text, as Stop does not wait for a picture.
func tellStopped(c *api.Call, label, advice, result string) {
	c.Out.Print(display.Stderr, label+" was stopped. "+advice+"\n")
	c.Out.Display("", display.Bundle{Text: result})
}

// tableText has every row in a script, where nothing else is left of them.
func tableText(c *api.Call, result report.Result) string {
	table := result.Data()
	if c.Host.InScript() {
		table.Limit = table.Len
	}
	return display.Stack(display.Heading(result.Title()), table.Bundle()).Text
}
