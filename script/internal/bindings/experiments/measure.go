package experiments

import (
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/dop251/goja"
)

func (e *experiments) measureSection() api.Section {
	warrior := api.Arg("warrior", subjectsType(), "The one to measure. An array of them gives an array of benchmarks.")
	a := api.Arg("a", game.WarriorType(), "Such as the new version.")
	b := api.Arg("b", game.WarriorType(), "Such as the old version.")
	files := api.Arg("files", api.String(), "A folder, of which every file that is not hidden counts, in subfolders too; or a glob.")
	return api.Section{
		Title: "Measuring and grading",
		Functions: []api.Function{{
			Name:    "benchmark",
			Doc:     "Scores a warrior against a set of opponents: 3 for a win and 1 for a tie, per 100 rounds.",
			Example: `benchmark(classics.stone, [classics.imp, classics.dwarf], {rounds: 20})`,
			Params:  e.playing(warrior, e.opponents, e.matches, e.checkpoint),
			Returns: "Benchmark & Benchmarks",
			Run: resumable(e, func(c *api.Call) (report.Result, error) {
				all, err := e.benchmark(c, warrior.From(c).sources)
				if err != nil || warrior.From(c).several {
					return all, err
				}
				return all.Each[0], nil
			}),
		}, {
			Name:    "compare",
			Doc:     "Tells whether one warrior is better than another against a set of opponents. Both play the same placements, so shared luck drops out.",
			Example: `compare(classics.stone, classics.dwarf, [classics.imp, classics.scanner], {rounds: 20})`,
			Params:  e.playing(a, b, e.opponents, e.matches, e.checkpoint),
			Run: resumable(e, func(c *api.Call) (*report.Comparison, error) {
				return e.compare(c, a.From(c), b.From(c))
			}),
		}, {
			Name:    "grade",
			Doc:     "Benchmarks each file of a folder of submissions. A broken file gets its error in its row, and identical programs are pointed out. The rules come from the options and the opponents alone.",
			Example: "save(\"class/dwarf.red\", classics.dwarf)\ngrade(\"class\", [classics.imp, classics.stone], {rounds: 20})",
			Params:  e.playing(files, e.opponents, e.checkpoint),
			Run:     resumable(e, func(c *api.Call) (*report.Grades, error) { return e.grade(c, files.From(c)) }),
		}},
		Classes: []api.AnyClass{benchmarkClass(), benchmarksClass(), comparisonClass(), gradesClass()},
	}
}

// subjects are the warriors to benchmark.
type subjects struct {
	sources []redcode.Source
	several bool // they came as an array, even if of one
}

func subjectsType() api.Type[subjects] {
	warriors := game.WarriorsType()
	return api.Type[subjects]{Name: warriors.Name, Read: func(c *api.Call, v goja.Value) (subjects, error) {
		sources, err := warriors.Read(c, v)
		return subjects{sources, api.IsList(v) || len(sources) > 1}, err
	}}
}

func (e *experiments) benchmark(c *api.Call, subjects []redcode.Source) (*report.Benchmarks, error) {
	sources := slices.Concat(subjects, e.opponents.From(c))
	j, assembled, err := e.beginDuels(c, "benchmark", e.rounds.From(c), sources...)
	if err != nil {
		return nil, err
	}
	j.Matches = e.matches.From(c)
	warriors, opponents := assembled[:len(subjects)], assembled[len(subjects):]
	programs := arena.Programs(warriors)
	plays, err := contest.RunBenchmarks(c.Context, programs, arena.Programs(opponents), j.Matches, j.options())
	if err != nil {
		return nil, err
	}
	all := &report.Benchmarks{Setup: j.Setup, Opponents: len(opponents)}
	for i, name := range redcode.Names(warriors...) {
		all.Each = append(all.Each, &report.Benchmark{Setup: j.Setup, Name: name, Opponents: opponents, Play: plays[i]})
	}
	return all, nil
}

func benchmarksClass() api.Class[*report.Benchmarks] {
	each := func(b *report.Benchmarks) []*report.Benchmark { return b.Each }
	return playedClass(api.Class[*report.Benchmarks]{
		Name: "Benchmarks", Indexed: "benchmarks", IsArray: true,
		Doc:    "The result of `benchmark` for an array of warriors. It is the array `benchmarks`, and shows one table.",
		Fields: []api.Member{api.Field("benchmarks", "One for each warrior, in the order given.", each)},
	})
}

func benchmarkClass() api.Class[*report.Benchmark] {
	return playedClass(api.Class[*report.Benchmark]{
		Name: "Benchmark", Doc: "The result of `benchmark`.",
		Fields: []api.Member{
			api.Field("name", "The warrior's.", func(b *report.Benchmark) string { return b.Name }),
			api.Field("score", "Points per 100 rounds, from 0 to 300.",
				func(b *report.Benchmark) float64 { return b.Play.Score() }),
			api.Field("interval", "The 95% `[low, high]` of the score."+noInterval,
				func(b *report.Benchmark) *report.Interval { return b.Total().Interval }),
			api.Field("wins", "Rounds won, against all opponents.", func(b *report.Benchmark) int { return b.Play.Wins }),
			api.Field("ties", "Rounds tied.", func(b *report.Benchmark) int { return b.Play.Ties }),
			api.Field("losses", "Rounds lost.", func(b *report.Benchmark) int { return b.Play.Losses }),
			api.Field("rows", "The same for each opponent, in the order given.", (*report.Benchmark).Rows),
		},
	})
}

func (e *experiments) compare(c *api.Call, a, b redcode.Source) (*report.Comparison, error) {
	sources := append([]redcode.Source{a, b}, e.opponents.From(c)...)
	j, warriors, err := e.beginDuels(c, "compare", e.rounds.From(c), sources...)
	if err != nil {
		return nil, err
	}
	j.Matches = e.matches.From(c)
	names, opponents := redcode.Names(warriors[:2]...), warriors[2:]
	programs := arena.Programs(warriors)
	play, err := contest.Compare(c.Context, programs[0], programs[1], programs[2:], j.Matches, j.options())
	if err != nil {
		return nil, err
	}
	return &report.Comparison{
		Setup: j.Setup, Play: play,
		A: &report.Benchmark{Setup: j.Setup, Name: names[0], Opponents: opponents, Play: play.A},
		B: &report.Benchmark{Setup: j.Setup, Name: names[1], Opponents: opponents, Play: play.B},
	}, nil
}

func comparisonClass() api.Class[*report.Comparison] {
	return playedClass(api.Class[*report.Comparison]{
		Name: "Comparison", Doc: "The result of `compare`.",
		Fields: []api.Member{
			api.Field("difference", "The score of `a` less that of `b`.",
				func(c *report.Comparison) float64 { return c.Play.Difference }),
			api.Field("interval", "The 95% `[low, high]` of the difference."+noInterval, (*report.Comparison).Interval),
			api.Field("verdict", "What the interval says of `a`.", (*report.Comparison).Verdict).
				Typed(`"better" | "worse" | "equal" | "unclear"`),
			api.Field("rows", "Both scores against each opponent.", (*report.Comparison).Rows),
			api.Field("a", "The first warrior's benchmark.", func(c *report.Comparison) *report.Benchmark { return c.A }),
			api.Field("b", "The second's.", func(c *report.Comparison) *report.Benchmark { return c.B }),
		},
	})
}
