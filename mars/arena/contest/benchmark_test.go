package contest_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

func holds(i *arena.Interval, value float64) bool { return i.Low <= value && value <= i.High }

func TestScoreIntervalsCoverTheExactScore(t *testing.T) {
	o := arenatest.Options(t, "nano", arena.All, 0)
	// Equal opponents end their rounds alike, which an interval must allow for.
	opponents := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Dwarf, arenatest.Dwarf, arenatest.Sweeper)
	a := arenatest.Programs(t, o, arenatest.Stone)[0]
	b := arenatest.Programs(t, o, strings.Replace(arenatest.Stone, "#7", "#9", 1))[0]
	exact := arenatest.Must(contest.Compare(t.Context(), a, b, opponents, 1, o))
	if exact.Interval.Low != exact.Interval.High || exact.A.Interval.Low != exact.A.Interval.High {
		t.Errorf("all placements give %v and %v", exact.Interval, exact.A.Interval)
	}
	const samples = 400
	for _, rounds := range []int{40, 300} {
		var score, row, difference float64
		for seed := range uint64(samples) {
			c := arenatest.Must(contest.Compare(t.Context(), a, b, opponents, 1, arenatest.Options(t, "nano", rounds, seed)))
			for count, covered := range map[*float64]bool{
				&score:      holds(c.A.Interval, exact.A.Score()),
				&row:        holds(c.A.Rows[3].Interval, exact.A.Rows[3].Score()),
				&difference: holds(c.Interval, exact.Difference),
			} {
				if covered {
					*count += 100.0 / samples
				}
			}
		}
		if min(score, row, difference) < 92 || max(score, row, difference) > 98.5 {
			t.Errorf("%d rounds: covered the score %.1f%%, a row %.1f%% and the difference %.1f%% of the time", rounds, score, row, difference)
		}
	}
}

func TestCompareIsPaired(t *testing.T) {
	o := arenatest.Options(t, "nano", 400, 1)
	opponents := arenatest.Programs(t, o, arenatest.Clear, arenatest.Sweeper)
	twins := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Dwarf+"\n dat 1, 1")
	c := arenatest.Must(contest.Compare(t.Context(), twins[0], twins[1], opponents, 1, o))
	width := func(i *arena.Interval) float64 { return i.High - i.Low }
	if !holds(c.Interval, 0) || width(c.Interval) > width(c.A.Interval)/2 {
		t.Errorf("an idle line makes a difference of %v, beside a score of %v", c.Interval, c.A.Interval)
	}
	c = arenatest.Must(contest.Compare(t.Context(), twins[0], twins[0], opponents, 1, o))
	if *c.Interval != (arena.Interval{}) {
		t.Errorf("a warrior differs from itself by %v", c.Interval)
	}
	learner := arenatest.Programs(t, o, arenatest.Learner)[0]
	c = arenatest.Must(contest.Compare(t.Context(), twins[0], learner, opponents, 1, o))
	if c.Certainty != arena.Unknown || c.Interval != nil {
		t.Error("P-space leaves the interval certain")
	}
}

func TestGrade(t *testing.T) {
	o := arenatest.Options(t, "nano", 30, 1)
	opponents := arenatest.Programs(t, o, arenatest.Imp, arenatest.Clear)
	var submissions []contest.Submission
	for i, text := range []string{
		";name Dwarf\n" + arenatest.Dwarf,
		"",
		"PK\x03\x04\x14\x00\x06\x00word/document.xml\x00\xff",
		"a equ a a\n a",
		";redcode-86\n MOV 0, 1",
		strings.Repeat("jmp 0\n", 6),
		";name Dwarf\n; all my own work\n" + strings.ToUpper(arenatest.Dwarf),
		";name Dwarf\n" + arenatest.Sweeper,
	} {
		submissions = append(submissions, contest.Submission{File: fmt.Sprint(i, ".red"), Source: redcode.Source{Text: text}})
	}
	submissions = append(submissions, contest.Submission{File: "locked.red", Err: errors.New("permission denied")})
	rows := arenatest.Must(contest.Grade(t.Context(), submissions, opponents, o))
	names := map[string]bool{}
	for i, row := range rows {
		names[row.Name] = true
		good := i == 0 || i == 6 || i == 7
		if good != (row.Err == nil) || good != (row.Benchmark != nil) || row.File != submissions[i].File {
			t.Errorf("row %d: %+v", i, row)
		}
	}
	if len(names) != len(submissions) || !slices.Equal(rows[6].Copies, []int{0, 6}) || rows[7].Copies != nil {
		t.Errorf("rows: %+v", rows)
	}
	if !strings.Contains(rows[4].Err.Error(), "dialect 86") {
		t.Errorf("another dialect gives %v", rows[4].Err)
	}
	want := arenatest.Must(contest.RunBenchmark(t.Context(), rows[7].Warrior.Program, opponents, o))
	if !reflect.DeepEqual(rows[7].Benchmark, want) {
		t.Errorf("graded %+v, benchmarked %+v", rows[7].Benchmark.Measure, want.Measure)
	}
	if rows := arenatest.Must(contest.Grade(t.Context(), submissions[1:3], opponents, o)); len(rows) != 2 {
		t.Errorf("only broken files give %d rows", len(rows))
	}
}
