package mars

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/random"
	"github.com/corebook/corebook/redcode"
)

// observedStats plays a Machine's round out, and counts from what it tells an observer.
func observedStats(m *Machine, warriors int) []Stats {
	stats := slices.Repeat([]Stats{{PeakProcesses: 1}}, warriors)
	written, touched := make([]bool, warriors*len(m.core)), make([]bool, warriors*len(m.core))
	observer := ObserverFunc(func(step *Step) {
		s := &stats[step.Warrior]
		mark := func(cells []bool, count *int, address int) {
			if cell := &cells[address*warriors+step.Warrior]; !*cell {
				*cell = true
				*count++
			}
		}
		s.Executed++
		s.Spawned += len(step.Queued) / 2
		s.PeakProcesses = max(s.PeakProcesses, step.Processes)
		mark(touched, &s.Touched, step.PC)
		for _, address := range step.Reads {
			mark(touched, &s.Touched, address)
		}
		for _, write := range step.Writes {
			mark(touched, &s.Touched, write.Address)
			mark(written, &s.Written, write.Address)
		}
	})
	for m.Step(observer) {
	}
	return stats
}

func TestCountEqualsTheWatchedMachine(t *testing.T) {
	leapt := 0
	for seed := range uint64(3000) {
		rng := rand.New(rand.NewPCG(seed, 7))
		config := randomConfig(rng)
		programs := make([]redcode.Program, []int{1, 2, 2, 2, 2, 2, 3, 5}[rng.IntN(8)])
		bombers := config.Length >= 7 && rng.IntN(2) == 0
		for i := range programs {
			programs[i] = random.Program(rng, config.CoreSize, config.Length)
			if bombers {
				programs[i] = random.Bomber(rng, config.CoreSize)
			}
		}
		engine, err := NewEngine(config, programs)
		fixture.NoError(t, err)
		fast, slow := NewPSpace(config, programs), NewPSpace(config, programs)
		for round := range 3 {
			placement := randomPlacement(rng, config, len(programs))
			engine.leapCredit, engine.leaper.steps, engine.turns.steps = 0, 0, 0
			result, got, err := engine.Count(t.Context(), placement, fast)
			m, _ := NewMachine(config, programs, placement, slow)
			want := observedStats(m, len(programs))
			if err != nil || result != m.Result() || !slices.Equal(got, want) {
				t.Fatalf("seed %d, round %d: got %+v, %+v, %v; want %+v, %+v", seed, round, result, got, err, m.Result(), want)
			}
			if engine.turns.steps == 0 && engine.leaper.steps > 0 && result.Cycles > engine.leaper.steps {
				leapt++
			}
		}
		engine.Close()
	}
	if leapt < 100 {
		t.Errorf("only %d rounds leapt: the test proves little", leapt)
	}
}
