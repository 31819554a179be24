package contest_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/redcode"
)

// BenchmarkRoundRobin plays up to 100 archive warriors, 100 rounds a pair, and
// then the same rounds on bare engines. An efficiency of 1 is no overhead at all.
func BenchmarkRoundRobin(b *testing.B) {
	for _, preset := range []string{"94nop", "nano"} {
		b.Run(preset, func(b *testing.B) {
			o := arenatest.Options(b, preset, 100, 1)
			programs := arenatest.Archive(b, o, preset)
			programs = programs[:min(100, len(programs))]
			var (
				tournament, bare time.Duration
				memory           runtime.MemStats
			)
			for b.Loop() {
				began := time.Now()
				arenatest.Must(contest.RoundRobin(b.Context(), programs, o))
				tournament += time.Since(began)
				runtime.ReadMemStats(&memory)
				bare += playBare(b, programs, o)
			}
			pairs := len(programs) * (len(programs) - 1) / 2
			b.ReportMetric(float64(b.N*pairs*o.Rounds)/tournament.Seconds(), "rounds/s")
			b.ReportMetric(bare.Seconds()/tournament.Seconds(), "efficiency")
			b.ReportMetric(float64(memory.Sys)/1e6, "MB")
		})
	}
}

// playBare times nothing but the engines, on all cores.
func playBare(b *testing.B, programs []redcode.Program, o arena.Options) time.Duration {
	var pairs [][]redcode.Program
	for i, second := range programs {
		for _, first := range programs[:i] {
			pairs = append(pairs, []redcode.Program{first, second})
		}
	}
	placer := arenatest.Must(arena.NewPlacer(o.Config, pairs[0], o.Series))
	placements := make([]mars.Placement, o.Rounds)
	for round := range placements {
		p := placer.Place(round)
		placements[round] = mars.Placement{At: []int{0, p.At[1]}, First: p.First}
	}
	ctx, began := b.Context(), time.Now()
	err := arena.Each(ctx, len(pairs), func(i int) {
		engine := arenatest.Must(mars.NewEngine(o.Config, pairs[i]))
		defer engine.Close()
		for _, placement := range placements {
			arenatest.Must(engine.Play(ctx, placement, nil))
		}
	})
	return arenatest.Must(time.Since(began), err)
}
