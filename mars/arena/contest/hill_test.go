package contest_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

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

func TestAHillStaysTheRoundRobinOfItsMembers(t *testing.T) {
	o := arenatest.Options(t, "nano", 4, 1)
	warriors := bombers(t, o, 90)
	for _, founders := range []int{2, 30} {
		hill := arenatest.Must(contest.NewHill(t.Context(), warriors[:founders], 20, o))
		for _, warrior := range warriors[founders:] {
			earlier := hill.Standings()
			kept := slices.Clone(earlier)
			arenatest.Must(hill.Challenge(t.Context(), warrior, nil))
			var programs []redcode.Program
			for _, member := range hill.Members {
				programs = append(programs, member.Warrior.Program)
			}
			want := arenatest.Must(contest.RoundRobin(t.Context(), programs, o))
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
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for _, warrior := range warriors[size:] {
			arenatest.Must(hill.Challenge(t.Context(), warrior, nil))
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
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
