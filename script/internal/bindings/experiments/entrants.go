package experiments

import (
	"cmp"

	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/game"
)

const errorsDoc = "The warriors from files that cannot play under these rules, and were left out."

// entrants are the warriors that were entered in a contest.
type entrants struct {
	given   []*redcode.Warrior // those that were refused have only a name and a source
	indexes []int              // in given, of those that play
	refused []report.Refusal
}

func (e *entrants) playing() (warriors []*redcode.Warrior) {
	for _, i := range e.indexes {
		warriors = append(warriors, e.given[i])
	}
	return warriors
}

// admit assembles the entrants of a contest that needs at least so many. One from a
// file that does not suit the rules is somebody else's mistake, and stops no other.
// Any other is the caller's own, and an error.
func (j *job) admit(sources []redcode.Source, least int) (*entrants, error) {
	e := &entrants{}
	var firstRefusal error
	for i, source := range sources {
		w, err := j.session.AssembleOne(j.Rules, source, 2, j.nominalRounds())
		if err == nil {
			e.given, e.indexes = append(e.given, w), append(e.indexes, i)
			continue
		}
		refusal := game.NotAssembled(j.Rules, sources, i, err)
		if source.File == "" {
			return nil, refusal
		}
		firstRefusal = cmp.Or(firstRefusal, refusal)
		e.given = append(e.given, &redcode.Warrior{Name: source.Title(), Source: source})
		e.refused = append(e.refused, report.Refusal{
			Index: i, Origin: report.Origin{File: source.File, Author: source.Header().Author}, Message: report.OneLine(err),
		})
	}
	if len(e.indexes) < least && firstRefusal != nil {
		return nil, firstRefusal
	}
	names := redcode.Names(e.given...)
	for i := range e.refused {
		e.refused[i].Name = names[e.refused[i].Index]
	}
	return e, nil
}
