package mars

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/random"
	"github.com/corebook/corebook/redcode"
)

// RunTo has an interpreter of its own, and in WebAssembly another.
func TestRunToEqualsSteps(t *testing.T) {
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 2))
		config := randomConfig(rng)
		programs := make([]redcode.Program, 1+rng.IntN(6))
		for i := range programs {
			programs[i] = random.Program(rng, config.CoreSize, config.Length)
		}
		run, err := NewMachine(config, programs, randomPlacement(rng, config, len(programs)), nil)
		fixture.NoError(t, err)
		for steps := run.Clone(); !run.Done(); {
			cycle := run.Cycle() + 1 + rng.IntN(1<<rng.IntN(12))
			run.RunTo(cycle)
			for !steps.Done() && steps.Cycle() < cycle {
				steps.Step()
			}
			same := run.Result() == steps.Result() && run.Steps() == steps.Steps() &&
				slices.Equal(run.core, steps.core) && slices.Equal(run.pspace.cells, steps.pspace.cells)
			for warrior := range programs {
				same = same && slices.Equal(run.Processes(warrior), steps.Processes(warrior))
			}
			if !same {
				t.Fatalf("seed %d: the machines differ at cycle %d", seed, cycle)
			}
		}
	}
}
