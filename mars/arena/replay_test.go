package arena_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
)

// roundCounter leaves a different P-space after each round.
const roundCounter = "LDP.AB #1, #0\nADD #1, -1\nSTP.B -2, #1\nJMP 0"

// A polled context counts how often it is asked, which an engine does in each round.
type polled struct {
	context.Context
	polls int
}

func (p *polled) Err() error {
	p.polls++
	return nil
}

// replays returns the P-space before each round of two matches, asked for in some order, and the work that took.
func replays(t testing.TB, o arena.Options, order []int) (pspaces []*mars.PSpace, work int) {
	programs := arenatest.Programs(t, o, roundCounter, arenatest.Dwarf)
	match, ctx := arenatest.Must(arena.PlayMatches(t.Context(), programs, 2, o)), &polled{Context: t.Context()}
	pspaces = make([]*mars.PSpace, match.Rounds)
	for _, round := range order {
		_, pspace, err := match.Replay(ctx, round)
		pspaces[round] = arenatest.Must(pspace, err)
	}
	return pspaces, ctx.polls
}

func TestReplaysInAnyOrderPlayEachRoundAFewTimes(t *testing.T) {
	o := arenatest.Options(t, "nano", 200, 1)
	shuffled := rand.New(rand.NewPCG(1, 2)).Perm(2 * o.Rounds)
	inOrder := slices.Sorted(slices.Values(shuffled))
	reversed := slices.Clone(inOrder)
	slices.Reverse(reversed)
	// The larger P-space is too much to save for every round.
	for _, size := range []int{5, 12_000} {
		o.Config.CoreSize, o.Config.PSpace = 16*size, size
		want, once := replays(t, o, inOrder)
		for _, order := range [][]int{reversed, shuffled} {
			got, work := replays(t, o, order)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("P-space of %d cells depends on the order of the replays", size)
			}
			if work > 4*once {
				t.Errorf("with %d cells, replays take %d times the work of those in order", size, work/once)
			}
		}
	}
}

func BenchmarkReplaysInAnyOrder(b *testing.B) {
	o := arenatest.Options(b, "94", 500, 1)
	order := rand.New(rand.NewPCG(1, 2)).Perm(2 * o.Rounds)
	for b.Loop() {
		replays(b, o, order)
	}
}
