package contest_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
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
