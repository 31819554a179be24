package arena_test

import (
	"math"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
)

func TestIntervalsCoverTheExactGnomRate(t *testing.T) {
	const samples, rounds, exact = 2000, 100, 3594.0 / 11986
	// A sample's rounds are looked up among all placements, not played again.
	all := play(t, arenatest.Options(t, "86", arena.All, 0), "gnom", "gnom")
	won := map[[2]int]bool{}
	for round, p := range all.Placements {
		won[[2]int{p.At[1], p.First}] = all.Outcomes.At(round).Survivors == 1
	}
	covered := 0
	for seed := range uint64(samples) {
		placer, wins := arenatest.Must(arena.NewPlacer(all.Config, all.Programs, arena.Random(seed))), 0
		for round := range rounds {
			if p := placer.Place(round); won[[2]int{p.At[1], p.First}] {
				wins++
			}
		}
		interval := arena.Wilson(wins, rounds)
		if seed < 5 && *play(t, arenatest.Options(t, "86", rounds, seed), "gnom", "gnom").Interval(0) != interval {
			t.Fatalf("seed %d: the match has another interval than %v", seed, interval)
		}
		if interval.Low <= exact && exact <= interval.High {
			covered++
		}
	}
	if rate := float64(covered) / samples; rate < 0.93 || rate > 0.97 {
		t.Errorf("intervals covered the exact rate %.1f%% of the time", 100*rate)
	}
}

func TestWilson(t *testing.T) {
	for _, c := range []struct {
		successes, trials int
		low, high         float64
	}{{30, 100, 0.2189, 0.3958}, {0, 10, 0, 0.2775}, {10, 10, 0.7225, 1}} {
		if got := arena.Wilson(c.successes, c.trials); math.Abs(got.Low-c.low) > 1e-4 || math.Abs(got.High-c.high) > 1e-4 {
			t.Errorf("%d of %d: got %v", c.successes, c.trials, got)
		}
	}
}

func TestMeanIntervalAllowsForRareTies(t *testing.T) {
	// Four ties, each worth a third, and 96 losses.
	const mean, variance = 0.04 / 3, 0.04 * 0.96 / 9 / 99
	got, ties := arena.MeanInterval(mean, variance, 100, 100), arena.Wilson(4, 100)
	if got.Low > ties.Low/3 || got.High < ties.High/3 {
		t.Errorf("%v leaves out some of %v / 3", got, ties)
	}
}
