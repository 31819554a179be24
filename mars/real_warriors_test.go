package mars_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
)

// checkRandomPairs plays random pairs on an Engine and on a Machine, which takes no shortcut.
func checkRandomPairs(t *testing.T, config mars.Config, all []redcode.Program, pairs int) {
	rng := rand.New(rand.NewPCG(1, 5))
	for range pairs {
		i, j := rng.IntN(len(all)), rng.IntN(len(all))
		programs := []redcode.Program{all[i], all[j]}
		engine, err := mars.NewEngine(config, programs)
		fixture.NoError(t, err)
		fast, slow := mars.NewPSpace(config, programs), mars.NewPSpace(config, programs)
		for round := range 4 {
			gap := config.Distance + rng.IntN(config.CoreSize-2*config.Distance)
			placement := mars.Placement{At: []int{0, gap}, First: round % 2}
			got, err := engine.Play(context.Background(), placement, fast)
			m, _ := mars.NewMachine(config, programs, placement, slow)
			m.RunTo(config.Cycles)
			if err != nil || got != m.Result() {
				t.Fatalf("warriors %d and %d at %+v: got %+v, %v; want %+v", i, j, placement, got, err, m.Result())
			}
			fast.Record(got)
			slow.Record(got)
		}
		engine.Close()
	}
}

func TestEngineEqualsMachineOnClassics(t *testing.T) {
	for _, preset := range []string{"94", "86"} {
		o := arenatest.Options(t, preset, 4, 1)
		o.Config.Dialect = redcode.Dialect94
		checkRandomPairs(t, o.Config, arenatest.Programs(t, o, classics.Names()...), 60)
	}
}

func TestEngineEqualsMachineOnTheArchive(t *testing.T) {
	for _, hill := range []string{"86", "88", "94", "lp", "tiny", "nano"} {
		o := arenatest.Options(t, hill, 4, 1)
		checkRandomPairs(t, o.Config, arenatest.Archive(t, o, hill), 60)
	}
}

// BenchmarkEngine gives the time for each instruction that a round stands for, played or not.
func BenchmarkEngine(b *testing.B) {
	o := arenatest.Options(b, "94", 100, 1)
	for _, names := range []string{"paper-paper", "stone-scanner", "impRing-clear", "dwarf-gnom", "stone-paper-scanner"} {
		b.Run(names, func(b *testing.B) {
			programs := arenatest.Programs(b, o, strings.Split(names, "-")...)
			instructions := 0
			for b.Loop() {
				engine, _ := mars.NewEngine(o.Config, programs)
				for round := range o.Rounds {
					at := []int{0, 1000 + 37*round, 6000}[:len(programs)]
					result, _ := engine.Play(context.Background(), mars.Placement{At: at, First: round % 2}, nil)
					instructions += len(programs) * result.Cycles
				}
				engine.Close()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(instructions), "ns/instruction")
		})
	}
}
