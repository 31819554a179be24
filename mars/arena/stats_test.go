package arena_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

func TestStatsAreTheMeansOfTheRounds(t *testing.T) {
	o := arenatest.Options(t, "nano", 400, 3) // Placements repeat in so small a core.
	for _, texts := range [][]string{
		{arenatest.Dwarf, arenatest.Clear},
		{arenatest.Learner, arenatest.Dwarf},
		{arenatest.Imp, arenatest.Stone, arenatest.Sweeper},
	} {
		programs := arenatest.Programs(t, o, texts...)
		match := arenatest.Must(arena.Play(t.Context(), programs, o))
		got := arenatest.Must(match.Stats(t.Context(), nil))

		engine, pspace := arenatest.Must(mars.NewEngine(o.Config, programs)), mars.NewPSpace(o.Config, programs)
		sums := make([][5]int, len(programs))
		for round := range o.Rounds {
			result, stats, err := engine.Count(t.Context(), match.Placement(round), pspace)
			fixture.NoError(t, err)
			pspace.Record(result)
			for i, s := range stats {
				for field, count := range []int{s.Executed, s.Spawned, s.PeakProcesses, s.Written, s.Touched} {
					sums[i][field] += count
				}
			}
		}
		for i, s := range got {
			for field, mean := range []float64{s.Executed, s.Spawned, s.PeakProcesses, s.Written, s.Touched} {
				if math.Abs(mean*float64(o.Rounds)-float64(sums[i][field])) > 1e-6 {
					t.Errorf("%q: warrior %d has %+v, from the sums %v", texts, i, s, sums[i])
				}
			}
		}
	}
}

// BenchmarkStats gives the time of a match with its stats as a multiple of the match alone.
func BenchmarkStats(b *testing.B) {
	o := arenatest.Options(b, "94", 200, 1)
	measure := func(b *testing.B, matches ...[]redcode.Program) {
		var plain time.Duration
		for b.Loop() {
			for _, programs := range matches {
				began := time.Now()
				match := arenatest.Must(arena.Play(b.Context(), programs, o))
				plain += time.Since(began)
				arenatest.Must(match.Stats(b.Context(), nil))
			}
		}
		b.ReportMetric(float64(b.Elapsed())/float64(plain), "times-plain")
	}
	for _, names := range []string{
		"paper-stone", "stone-scanner", "impRing-clear", "dwarf-gnom", "dwarf-imp", "pswitcher-stone", "stone-paper-scanner",
	} {
		b.Run(names, func(b *testing.B) { measure(b, arenatest.Programs(b, o, strings.Split(names, "-")...)) })
	}
	b.Run("archive", func(b *testing.B) {
		all := arenatest.Archive(b, o, "94")
		measure(b, all[0:2], all[2:4], all[4:6], all[6:8], all[8:10])
	})
}
