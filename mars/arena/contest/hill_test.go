package contest_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// bombers returns warriors of many strengths, all of one name.
func bombers(t testing.TB, o arena.Options, n int) []*redcode.Warrior {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = fmt.Sprintf("ADD #%d, 3\nMOV 2, @2\nJMP -2\nDAT 0, %d", i*7%80, i%13)
	}
	return arenatest.Warriors(t, o, texts...)
}

func membersOf(hill *contest.Hill) (warriors []*redcode.Warrior) {
	for _, member := range hill.Members {
		warriors = append(warriors, member.Warrior)
	}
	return warriors
}

func TestHill(t *testing.T) {
	o := arenatest.Options(t, "nano", 40, 2)
	warriors := arenatest.Warriors(t, o,
		arenatest.Duck, arenatest.Suicide, arenatest.Dwarf, arenatest.Imp, arenatest.Clear)
	hill := arenatest.Must(contest.NewHill(t.Context(), warriors[:4], 3, o))
	before := hill.Standings()
	if slices.Contains(membersOf(hill), warriors[1]) || len(before) != 3 {
		t.Fatalf("the hill starts with %+v", before)
	}

	stopped, stop := context.WithCancel(t.Context())
	if _, err := hill.Challenge(stopped, warriors[4], func(arena.Progress) { stop() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped challenge gives %v", err)
	}
	if c := arenatest.Must(hill.Challenge(t.Context(), warriors[1], nil)); c.Entered || c.Rank != 4 || c.PushedOff != nil {
		t.Errorf("a suicide: %+v", c)
	}
	if !slices.Equal(hill.Standings(), before) || hill.Members[0].Age != 0 {
		t.Errorf("failed challenges changed the hill: %+v", hill.Standings())
	}

	played := 0
	c := arenatest.Must(hill.Challenge(t.Context(), warriors[4], func(p arena.Progress) { played = p.Done }))
	if !c.Entered || c.PushedOff == nil || slices.Contains(membersOf(hill), c.PushedOff.Warrior) || played != 3*40 {
		t.Errorf("a clear: %+v after %d rounds", c, played)
	}
	if hill.Members[0].Age != 1 || hill.Members[2].Age != 0 || hill.Standings()[c.Rank-1].Warrior != 2 {
		t.Errorf("members: %+v", hill.Members)
	}
	want := arenatest.Must(contest.RoundRobin(t.Context(), arena.Programs(membersOf(hill)), o)).Standings
	if !slices.Equal(hill.Standings(), want) {
		t.Errorf("the hill has %+v, a tournament %+v", hill.Standings(), want)
	}
}

func TestAHillStaysTheRoundRobinOfItsMembers(t *testing.T) {
	o := arenatest.Options(t, "nano", 4, 1)
	warriors := bombers(t, o, 90)
	for _, founders := range []int{2, 30} {
		hill := arenatest.Must(contest.NewHill(t.Context(), warriors[:founders], 20, o))
		for _, warrior := range warriors[founders:] {
			earlier := hill.Standings()
			kept := slices.Clone(earlier)
			arenatest.Must(hill.Challenge(t.Context(), warrior, nil))
			want := arenatest.Must(contest.RoundRobin(t.Context(), arena.Programs(membersOf(hill)), o))
			if !slices.Equal(hill.Standings(), want.Standings) || !slices.Equal(earlier, kept) {
				t.Fatalf("the hill has %v, a tournament %v", hill.Standings(), want.Standings)
			}
			for a, b := range want.Met {
				record, _ := want.Against(a, b)
				if got, _ := hill.Against(a, b); got != record {
					t.Fatalf("member %d against %d: got %v, want %v", a, b, got, record)
				}
			}
		}
	}
}

func TestAChallengeAllocatesInStepWithTheHill(t *testing.T) {
	o := arenatest.Options(t, "nano", 1, 1)
	allocated := func(size int) uint64 {
		warriors := bombers(t, o, size+100)
		hill := arenatest.Must(contest.NewHill(t.Context(), warriors[:size], size, o))
		return fixture.Allocated(func() {
			for _, warrior := range warriors[size:] {
				arenatest.Must(hill.Challenge(t.Context(), warrior, nil))
			}
		})
	}
	if small, large := allocated(50), allocated(400); large > 12*small {
		t.Errorf("a hill 8 times as large allocates %d times as much", large/small)
	}
}

func BenchmarkChallenge(b *testing.B) {
	o := arenatest.Options(b, "nano", 1, 1)
	for _, size := range []int{100, 1000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			warriors := bombers(b, o, size)
			hill := arenatest.Must(contest.NewHill(b.Context(), warriors, size, o))
			for i := 0; b.Loop(); i++ {
				arenatest.Must(hill.Challenge(b.Context(), warriors[i%size], nil))
			}
		})
	}
}
