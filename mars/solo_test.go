package mars

import (
	"math/rand/v2"
	"testing"

	"github.com/corebook/corebook/mars/internal/random"
	"github.com/corebook/corebook/redcode"
)

func TestSolosEqualMachine(t *testing.T) {
	rounds, solved, ties := 0, 0, 0
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 2))
		config := randomConfig(rng)
		config.CoreSize, config.Length = []int{20, 60, 80, 200}[rng.IntN(4)], 5
		config.ReadLimit, config.WriteLimit, config.Cycles = 0, config.CoreSize/(1+rng.IntN(2)), 1+rng.IntN(1200)
		programs := []redcode.Program{random.Bomber(rng, config.CoreSize), random.Bomber(rng, config.CoreSize)}
		if uses(programs, redcode.LDP) || uses(programs, redcode.STP) {
			continue
		}
		solos := newSoloDuel(config, programs)
		for range 30 {
			// Short of credit, paths are left half explored and taken up later.
			solos.credit = []int{startCredit, 20}[min(rounds%30, rng.IntN(2))]
			placement := Placement{At: []int{0, rng.IntN(config.CoreSize)}, First: rng.IntN(2)}
			got, known := solos.play(placement.At[1], placement.First)
			if rounds++; !known {
				continue
			}
			if want := stepped(t, config, programs, placement, nil).Result(); got != want {
				t.Fatalf("seed %d, %+v: got %+v, want %+v", seed, placement, got, want)
			}
			solved++
			ties += got.Alive() / 2
		}
	}
	if solved < rounds/3 || ties < solved/50 {
		t.Errorf("of %d rounds only %d were solved, with %d ties: the test proves little", rounds, solved, ties)
	}
}
