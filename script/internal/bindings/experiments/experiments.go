// Package experiments binds the functions that play many rounds.
package experiments

import (
	"fmt"
	"io"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/display/chart"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/corebook/corebook/script/internal/bindings/tables"
	"github.com/dop251/goja"
)

// experiments holds what those functions share.
type experiments struct {
	session   *game.Session
	rounds    *api.Param[int]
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
		session: session,
		runner:  runner, folder: folder,
		rounds:      api.Option("rounds", roundsType(), "Of each match. `\"all\"` is every placement of a duel, with each side moving first.").Default(defaultRounds),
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
func (e *experiments) playing(params ...api.Params) api.Params {
	return append(slices.Concat(params...), e.rounds, e.session.Rules, e.session.Seed)
}

// A job is one call's work: how its matches are played.
type job struct {
	*experiments
	report.Setup
	call  *api.Call
	label string
	file  *checkpoint.File // nil without the option checkpoint
}

// begin settles the rules for some warriors.
func (e *experiments) begin(c *api.Call, label string, rounds int, sources ...redcode.Source) (*job, error) {
	rules, err := e.session.RulesFor(c, sources...)
	setup := report.Setup{Rules: rules, Rounds: rounds, Seed: e.session.SeedFor(c)}
	j := &job{experiments: e, Setup: setup, call: c, label: label, file: e.checkpoints.open[c]}
	if err == nil && j.file != nil {
		err = j.recallSeed()
	}
	return j, err
}

func (j *job) options() arena.Options {
	runner := j.runner
	if j.file != nil {
		runner = j.file.Runner(runner)
	}
	return arena.Options{
		Config: j.Rules, Rounds: j.Rounds, Series: arena.Random(j.Seed), Runner: runner, Progress: j.advance,
	}
}

func (j *job) advance(p arena.Progress) {
	progress := display.Progress{Label: j.label, Done: p.Done, Total: p.Total}
	if p.Tally != nil {
		progress.Note = report.RunningTally(p.Tally)
	}
	j.call.Progress(progress)
}

// duellists assembles warriors for the job's duels.
func (j *job) duellists(sources ...redcode.Source) ([]*redcode.Warrior, error) {
	return j.session.Assemble(j.Rules, sources, 2, j.options().NominalRounds())
}

// A played result knows its rules and seed.
type played interface {
	report.Result
	Played() report.Setup
}

// playedClass is resultClass with the fields that let a result be repeated.
func playedClass[T played](class api.Class[T]) api.Class[T] {
	class.Fields = append(class.Fields,
		api.Field("seed", "Pass it as the `seed` option to get this result again.",
			func(r T) uint64 { return r.Played().Seed }),
		api.Field("rules", "The rules that were used.", func(r T) mars.Config { return r.Played().Rules }))
	return resultClass(class)
}

// resultClass completes a class with how results are shown, plotted and saved.
func resultClass[T report.Result](class api.Class[T]) api.Class[T] {
	class.Show = func(r T, _ *api.Call) (display.Bundle, error) { return report.Show(r), nil }
	class.Text = func(r T) string { return report.Text(r) }
	class.Brief = func(r T) string { return fmt.Sprintf("[%s: %s]", class.Name, text.Printable(r.Title())) }
	class.Save = map[string]func(T, *api.Call, io.Writer) error{
		".csv": api.Writing(func(r T) []byte { return r.Data().CSV() }),
		".png": api.Writing(func(r T) []byte { return chart.PNG(r.Plot()) }),
		".svg": api.Writing(func(r T) []byte { return chart.SVG(r.Plot()) }),
	}
	if !slices.ContainsFunc(class.Methods, func(f api.Function) bool { return f.Name == "plot" }) {
		class.Methods = append(class.Methods, api.Function{
			Name: "plot", Doc: "Draws the result's picture on its own.",
			Run: api.Method(func(r T, _ *api.Call) (*tables.Plot, error) { return &tables.Plot{Chart: r.Plot()}, nil }),
		})
	}
	return class
}
