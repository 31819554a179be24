package contest_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

func field() []string {
	return []string{
		arenatest.Duck, arenatest.Imp, arenatest.Dwarf, arenatest.Clear, arenatest.Learner, arenatest.Sweeper,
		arenatest.Stone, arenatest.Suicide, "mov 2, <-3 \n jmp -1, <-4", "spl 0 \n mov 0, 1", "jmp 0, <-5",
	}
}

func TestTournamentCellsAreTheSingleMatches(t *testing.T) {
	for _, rounds := range []int{31, arena.All} {
		o := arenatest.Options(t, "nano", rounds, 3)
		programs := arenatest.Programs(t, o, field()...)
		o.Runner = arena.Local{Cores: 1}
		tournament := arenatest.Must(contest.RoundRobin(t.Context(), programs, o))
		o.Runner = arena.Local{Cores: 5}
		if !reflect.DeepEqual(tournament, arenatest.Must(contest.RoundRobin(t.Context(), programs, o))) {
			t.Error("five cores differ from one")
		}
		totals := make([]arena.Record, len(programs))
		for b := range programs {
			for a := range b {
				match := arenatest.Must(arena.Count(t.Context(), []redcode.Program{programs[a], programs[b]}, o))
				ab, _ := tournament.Against(a, b)
				ba, _ := tournament.Against(b, a)
				if ab != match.Record(0) || ba != match.Record(1) {
					t.Fatalf("%d against %d: %v and %v, but the match gives %v", a, b, ab, ba, match)
				}
				totals[a], totals[b] = totals[a].Plus(ab), totals[b].Plus(ba)
			}
		}
		for i, s := range tournament.Standings {
			if s.Record != totals[s.Warrior] || i > 0 && s.Score() > tournament.Standings[i-1].Score() {
				t.Errorf("place %d: %+v", i, s)
			}
		}
	}
}

func TestProgressSpansAllOfALargeTournament(t *testing.T) {
	o := arenatest.Options(t, "nano", 2, 1)
	const entrants, rounds = 300, 300 * 299
	done := 0
	o.Progress = func(p arena.Progress) {
		if p.Done <= done || p.Total != rounds {
			t.Errorf("after %d: %+v", done, p)
		}
		done = p.Done
	}
	programs := slices.Repeat(arenatest.Programs(t, o, arenatest.Suicide), entrants)
	tournament := arenatest.Must(contest.RoundRobin(t.Context(), programs, o))
	if last := tournament.Standings[entrants-1]; done != rounds || last.Rounds() != 2*(entrants-1) {
		t.Errorf("%d rounds done; the last has %+v", done, last)
	}
}

// Under these rules, the number of placements depends on the lengths of the pair.
func TestAStoppedTournamentKeepsJustItsWholeMatches(t *testing.T) {
	o := arenatest.Options(t, "nano", arena.All, 0)
	o.Config.FreeDistance, o.Runner = true, arena.Local{Cores: 1}
	programs := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear, arenatest.Imp)
	first := arenatest.Must(arena.Count(t.Context(), programs[:2], o)).Record(0)
	ctx := arenatest.StopAfter(t, &o, first.Rounds())
	stopped, err := contest.RoundRobin(ctx, programs, o)
	kept, _ := stopped.Against(0, 1)
	_, cutShort := stopped.Against(0, 2)
	if !errors.Is(err, context.Canceled) || !stopped.Unfinished || kept != first || cutShort {
		t.Errorf("got %+v, %v", stopped, err)
	}
}

func warriorsOf(standings []contest.Standing) (warriors []int) {
	for _, s := range standings {
		warriors = append(warriors, s.Warrior)
	}
	return warriors
}

func TestGroups(t *testing.T) {
	o := arenatest.Options(t, "nano", 20, 3)
	got := arenatest.Must(contest.Groups(t.Context(), arenatest.Programs(t, o, field()...), o))
	a, b := got.Stages[0].Standings, got.Stages[1].Standings
	semifinal, final := got.Stages[2].Standings, got.Stages[3].Standings
	same := func(x, y []contest.Standing) bool {
		return slices.Equal(slices.Sorted(slices.Values(warriorsOf(x))), slices.Sorted(slices.Values(warriorsOf(y))))
	}
	if len(a) != 6 || len(b) != 5 || !same(semifinal, slices.Concat(a[:4], b[:4])) || !same(final, semifinal[:3]) {
		t.Errorf("stages: %+v", got.Stages)
	}
	if a[0].Rounds() != 5*20 || semifinal[0].Rounds() != 7*20 || final[0].Rounds() != 2*20 {
		t.Errorf("rounds: %+v", got.Stages)
	}
	if !same(got.Standings, slices.Concat(a, b)) || !slices.Equal(got.Standings[:3], final) {
		t.Errorf("standings: %+v", got.Standings)
	}
	if _, met := got.Against(a[5].Warrior, b[4].Warrior); met {
		t.Error("the last of each group met")
	}
}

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

func TestTooFew(t *testing.T) {
	o := arenatest.Options(t, "nano", 1, 1)
	programs := arenatest.Programs(t, o, arenatest.Imp, arenatest.Imp, arenatest.Imp)
	_, alone := contest.RoundRobin(t.Context(), programs[:1], o)
	_, three := contest.Groups(t.Context(), programs, o)
	_, unopposed := contest.RunBenchmark(t.Context(), programs[0], nil, o)
	_, noRoom := contest.NewHill(t.Context(), nil, 0, o)
	if all := []error{alone, three, unopposed, noRoom}; slices.Contains(all, nil) {
		t.Errorf("got %v", all)
	}
}

func ExampleRoundRobin() {
	config, _ := mars.Preset("nano")
	o := arena.Options{Config: config, Rounds: arena.All}
	var programs []redcode.Program
	for _, text := range []string{"dat 0", "jmp 0", "jmp 0"} {
		warrior, _ := config.Assemble(redcode.Source{Text: text}, 2, o.NominalRounds())
		programs = append(programs, warrior.Program)
	}
	tournament, _ := contest.RoundRobin(context.Background(), programs, o)
	for _, s := range tournament.Standings {
		fmt.Println(s.Warrior, s.Score())
	}
	// Output:
	// 1 200
	// 2 200
	// 0 0
}
