package mars

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/random"
	"github.com/corebook/corebook/redcode"
)

func randomConfig(rng *rand.Rand) Config {
	sizes := []int{2, 3, 12, 12, 30, 30, 80, 80, 80, 200, 800, 8000}
	if rng.IntN(40) == 0 {
		sizes = []int{55440, 65535, 65536, 65537}
	}
	size := sizes[rng.IntN(len(sizes))]
	config := Config{
		CoreSize: size, Cycles: 1 + rng.IntN(3000), Processes: 1 << rng.IntN(11),
		Length: min(size, 10), Distance: 10, PSpace: 1 + rng.IntN(5), FinishCycle: rng.IntN(2) == 0,
	}
	if size%10 == 0 && rng.IntN(8) == 0 {
		config.ReadLimit, config.WriteLimit = size/2*rng.IntN(3), size/5*rng.IntN(2)
	}
	return config
}

func randomPlacement(rng *rand.Rand, config Config, warriors int) Placement {
	placement := Placement{First: rng.IntN(warriors)}
	for range warriors {
		placement.At = append(placement.At, rng.IntN(config.CoreSize))
	}
	return placement
}

// stepped plays a round one watched instruction at a time.
func stepped(t testing.TB, config Config, programs []redcode.Program, placement Placement, pspace *PSpace) *Machine {
	t.Helper()
	m, err := NewMachine(config, programs, placement, pspace)
	fixture.NoError(t, err)
	for m.Step() {
	}
	return m
}

func TestEngineEqualsMachine(t *testing.T) {
	for seed := range uint64(2500) {
		rng := rand.New(rand.NewPCG(seed, 1))
		config := randomConfig(rng)
		programs := make([]redcode.Program, []int{1, 2, 2, 2, 2, 2, 2, 3, 3, 4, 5}[rng.IntN(11)])
		for i := range programs {
			programs[i] = random.Program(rng, config.CoreSize, config.Length)
			if config.Length >= 7 && rng.IntN(3) == 0 {
				programs[i] = random.Bomber(rng, config.CoreSize) // these often tie in a state that repeats
			}
		}
		if rng.IntN(5) == 0 {
			programs[len(programs)-1] = programs[0]
		}
		engine, err := NewEngine(config, programs)
		fixture.NoError(t, err)
		fast, slow := NewPSpace(config, programs), NewPSpace(config, programs)
		for round := range 2 + min(200/config.CoreSize, 12) { // on a small core, enough to repeat a placement
			placement := randomPlacement(rng, config, len(programs))
			got, err := engine.Play(context.Background(), placement, fast)
			want := stepped(t, config, programs, placement, slow).Result()
			if err != nil || got != want {
				t.Fatalf("seed %d, round %d: got %+v, %v; want %+v", seed, round, got, err, want)
			}
			fast.Record(got)
			slow.Record(want)
		}
		engine.Close()
	}
}

// Neither round could be cut short by a shortcut, and each would take many seconds.
func TestPlayStopsWhenCancelled(t *testing.T) {
	config, _ := Preset("94")
	config.Cycles = MaxCycles
	storer := redcode.Program{Code: []redcode.Instruction{{Opcode: redcode.STP}, {Opcode: redcode.JMP, A: 7999}}}
	for _, at := range [][]int{{0, 100}, {0, 100, 200}} {
		engine, err := NewEngine(config, slices.Repeat([]redcode.Program{storer}, len(at)))
		fixture.NoError(t, err)
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
		if _, err := engine.Play(ctx, Placement{At: at}, nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%d warriors: got %v", len(at), err)
		}
		cancel()
	}
}
