package experiments

import (
	"errors"
	"strings"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

func (e *experiments) grade(c *api.Call, files string) (*report.Grades, error) {
	j, opponents, err := e.beginDuels(c, "grade", e.rounds.From(c), e.opponents.From(c)...)
	if err != nil {
		return nil, err
	}
	found, err := e.folder.Warriors(c, files)
	if err != nil {
		return nil, err
	}
	submissions := make([]contest.Submission, len(found.Files))
	for i, file := range found.Files {
		// A gradebook must not depend on where its folder is kept.
		if file.Err != nil {
			file.Err = errors.New(strings.Replace(file.Err.Error(), file.Source.File, file.Name, 1))
		}
		file.Source.File = file.Name
		submissions[i] = contest.Submission{File: file.Name, Source: file.Source, Err: file.Err}
	}
	play, err := contest.Grade(c.Context, submissions, arena.Programs(opponents), j.options())
	return &report.Grades{Setup: j.Setup, Opponents: len(opponents), Play: play}, err
}

func gradesClass() api.Class[*report.Grades] {
	return playedClass(api.Class[*report.Grades]{
		Name: "Grades", Doc: "The result of `grade`.",
		Fields: []api.Member{
			api.Field("rows", "One for each file, in order of path. Either `score` or `error` is `null`. `sameAs` names up to 20 other files that hold the same program, and `warnings` what probably is not as it was meant.", (*report.Grades).Rows),
			api.Field("warriors", "The submissions that played. They keep their labels and these rules, as for a `tournament`.", (*report.Grades).Warriors).
				Unlisted(),
		},
	})
}
