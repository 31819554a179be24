package experiments

import (
	"fmt"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// bestSoFar is the variable in which a search that is stopped leaves its result.
const bestSoFar = "bestSoFar"

func (e *experiments) searchSection() api.Section {
	return api.Section{
		Title:     "Optimising and evolving",
		Functions: []api.Function{e.optimizeFunction(), e.evolveFunction()},
		Classes:   []api.AnyClass{optimumClass(), evolutionClass()},
	}
}

// keepIfStopped shows the result of a search that was stopped, and puts it where the user can get it.
func (j *job) keepIfStopped(result report.Result, advice string) {
	if j.call.Context.Err() == nil {
		return
	}
	j.call.Host.Define(bestSoFar, j.call.Value(result))
	j.call.Out.Print(display.Stderr, fmt.Sprintf("%s was stopped. Its result is in the variable %s, and the warrior is %[2]s.best.%s\n", j.label, bestSoFar, advice))
	// A script ends here, so the warrior must be on the screen. Stop does not wait for a picture.
	j.call.Out.Display("", display.Bundle{Text: report.Text(result)})
}
