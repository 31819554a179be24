package experiments

import (
	"cmp"

	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/game"
)

const errorsDoc = "The warriors from files that cannot play under these rules, and were left out."

// A field is the warriors that were entered in a contest.
type field struct {
	given   []*redcode.Warrior // those that were refused have only a name and a source
	playing []*redcode.Warrior
	indexes []int // of playing, in given
	refused []report.Refusal
}

// admit assembles the entrants of a contest that needs at least so many. One from a
// file that does not suit the rules is somebody else's mistake, and stops no other.
// Any other is the caller's own, and an error.
func (j *job) admit(sources []redcode.Source, least int) (*field, error) {
	f := &field{}
	var firstRefusal error
	for i, source := range sources {
		w, err := j.session.AssembleOne(j.Rules, source, 2, j.options().NominalRounds())
		if err == nil {
			f.given, f.playing, f.indexes = append(f.given, w), append(f.playing, w), append(f.indexes, i)
			continue
		}
		firstRefusal = cmp.Or(firstRefusal, game.NotAssembled(j.Rules, sources, i, err))
		if source.File == "" {
			return nil, game.NotAssembled(j.Rules, sources, i, err)
		}
		f.given = append(f.given, &redcode.Warrior{Name: source.Title(), Source: source})
		f.refused = append(f.refused, report.Refusal{
			Index: i, Origin: report.Origin{File: source.File, Author: source.Header().Author}, Message: report.OneLine(err),
		})
	}
	if len(f.playing) < least && firstRefusal != nil {
		return nil, firstRefusal
	}
	names := redcode.Names(f.given...)
	for i := range f.refused {
		f.refused[i].Name = names[f.refused[i].Index]
	}
	return f, nil
}
