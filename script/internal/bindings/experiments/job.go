package experiments

import (
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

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

// beginDuels is begin that also assembles the warriors.
func (e *experiments) beginDuels(
	c *api.Call, label string, rounds int, sources ...redcode.Source,
) (*job, []*redcode.Warrior, error) {
	j, err := e.begin(c, label, rounds, sources...)
	if err != nil {
		return nil, nil, err
	}
	warriors, err := j.duellists(sources...)
	return j, warriors, err
}

func (j *job) options() arena.Options {
	runner := j.runner
	if j.file != nil {
		runner = j.file.Runner(runner)
	}
	return arena.Options{
		Config: j.Rules, Rounds: j.Rounds, Series: arena.Random(j.Seed), Runner: runner,
		Progress: progressOf(j.call, j.label),
	}
}

// progressOf shows how far a call's rounds have come.
func progressOf(c *api.Call, label string) func(arena.Progress) {
	return func(p arena.Progress) {
		progress := display.Progress{Label: label, Done: p.Done, Total: p.Total}
		if p.Tally != nil {
			progress.Note = report.RunningTally(p.Tally)
		}
		c.Progress(progress)
	}
}

// duellists assembles warriors for the job's duels.
func (j *job) duellists(sources ...redcode.Source) ([]*redcode.Warrior, error) {
	return j.session.Assemble(j.Rules, sources, 2, j.nominalRounds())
}

// nominalRounds is the ROUNDS that the job's warriors are assembled for.
func (j *job) nominalRounds() int {
	return arena.Options{Config: j.Rules, Rounds: j.Rounds}.NominalRounds()
}

// rulesAreNamed reports whether a call or its warriors name rules, which its offspring then carry.
func (e *experiments) rulesAreNamed(c *api.Call, sources ...redcode.Source) bool {
	_, given := e.session.Rules.Given(c)
	return given || slices.ContainsFunc(sources, func(s redcode.Source) bool { return s.Rules != nil })
}
