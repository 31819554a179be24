package experiments

import (
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

// noInterval ends the help of each field that is an interval.
const noInterval = " It is `null` after a single match with P-space: see the option `matches`."

func matchesOption() *api.Param[int] {
	const doc = "Plays that many independent matches of `rounds` each, with fresh P-space, and adds them up. " +
		"With P-space, it takes several to give an interval."
	return api.Option("matches", api.Int(1, arena.MaxMatches), doc).Default(1)
}

// beginMatches is begin for a function that has the option matches.
func (e *experiments) beginMatches(c *api.Call, label string, matches int, sources []redcode.Source) (*job, error) {
	j, err := e.begin(c, label, e.rounds.From(c), sources...)
	if err != nil {
		return nil, err
	}
	j.Matches = matches
	return j, nil
}
