// Package experiments binds the functions that play many rounds.
package experiments

import (
	"fmt"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/dop251/goja"
)

// experiments holds what those functions share.
type experiments struct {
	session   *game.Session
	rounds    *api.Param[int]
	matches   *api.Param[int]
	opponents *api.Param[[]redcode.Source]
	runner    arena.Runner
	folder    files.Folder

	checkpoint  *api.Param[string]
	checkpoints checkpoints
	keptIn      display.Output // of the last cell whose Stop left a result in a variable
}

// Sections are the API of experiments, whose rounds the runner plays.
func Sections(session *game.Session, runner arena.Runner, folder files.Folder) []api.Section {
	e := &experiments{
		session: session, runner: runner, folder: folder,
		rounds:      api.Option("rounds", roundsType(), "Of each match. `\"all\"` is every placement of a duel, with each side moving first.").Default(defaultRounds),
		matches:     api.Option("matches", api.Int(1, arena.MaxMatches), "Plays that many independent matches of `rounds` each, with fresh P-space, and adds them up. With P-space, it takes several to give an interval.").Default(1),
		opponents:   api.Arg("opponents", game.WarriorsType(), "One warrior, or an array of them."),
		checkpoint:  newCheckpointOption(),
		checkpoints: checkpoints{open: map[*api.Call]*checkpoint.File{}},
	}
	return []api.Section{
		e.matchSection(), e.contestSection(), e.measureSection(), e.sweepSection(), e.searchSection(), e.clusterSection(),
	}
}

func (e *experiments) searchSection() api.Section {
	return api.Section{
		Title:     "Optimising and evolving",
		Functions: []api.Function{e.optimizeFunction(), e.evolveFunction(), e.mutateFunction()},
		Classes:   []api.AnyClass{optimumClass(), evolutionClass()},
	}
}

const defaultRounds = 100

func roundsType() api.Type[int] {
	count := api.Int(1, arena.MaxRounds)
	const name = `number | "all"`
	return api.Type[int]{Name: name, Words: []string{"all"}, Read: func(c *api.Call, v goja.Value) (int, error) {
		if goja.IsString(v) && v.String() == "all" {
			return arena.All, nil
		}
		rounds, err := count.Read(c, v)
		if err != nil {
			return 0, api.Expected(fmt.Sprintf(`a whole number from 1 to %d, or "all"`, arena.MaxRounds), v)
		}
		return rounds, nil
	}}
}

// playing adds the options of every function that plays matches.
func (e *experiments) playing(params ...api.Parameter) api.Params {
	return append(params, e.rounds, e.session.Rules, e.session.Seed)
}
