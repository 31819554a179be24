package mars

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/corebook/corebook/internal/fixture/random"
	"github.com/corebook/corebook/redcode"
)

var leapSeeds = flag.Uint64("leap-seeds", 1500, "how many pairs of bombers TestLeapsEqualMachine plays")

func TestLeapsEqualMachine(t *testing.T) {
	var l leaper
	rounds, leapt, ties := 0, 0, 0
	for seed := range *leapSeeds {
		rng := rand.New(rand.NewPCG(seed, 2))
		config := Config{
			CoreSize: []int{60, 256, 401, 800, 1200}[rng.IntN(5)], Cycles: 1 + rng.IntN(8000), Processes: 1 + rng.IntN(2),
			Length: 10, Distance: 10, PSpace: 1, FinishCycle: rng.IntN(2) == 0,
		}
		programs := []redcode.Program{random.Bomber(rng, config.CoreSize), random.Bomber(rng, config.CoreSize)}
		if uses(programs, redcode.LDP) || uses(programs, redcode.STP) {
			continue
		}
		l.prepare(config, programs)
		for range 20 {
			placement := randomPlacement(rng, config, 2)
			got, known := l.play(placement, true)
			rounds++
			if !known {
				continue
			}
			m, _ := NewMachine(config, programs, placement, nil)
			m.RunTo(config.Cycles)
			if got != m.Result() {
				t.Fatalf("seed %d, %+v: got %+v, want %+v", seed, placement, got, m.Result())
			}
			if got.Cycles > l.steps {
				leapt++
				ties += got.Alive() / 2
			}
		}
	}
	if leapt < rounds/5 || ties < leapt/50 {
		t.Errorf("of %d rounds only %d leapt, with %d ties: the test proves little", rounds, leapt, ties)
	}
}

func TestDivisorIsExactToItsLimit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 6))
	for range 10_000 {
		n := 1 + rng.IntN(MaxCoreSize>>rng.IntN(20))
		x := max(0, (MaxCoreSize*MaxCoreSize>>rng.IntN(40))/n*n-rng.IntN(2))
		if quotient, remainder := newDivisor(int32(n)).divide(x); quotient != x/n || remainder != x%n {
			t.Fatalf("%d/%d gave %d and %d", x, n, quotient, remainder)
		}
	}
}

func TestSolverFindsTheFirstHit(t *testing.T) {
	for size := int32(2); size < 40; size++ {
		for stride := range size {
			p, s := progression{1, stride}, newSolver(stride, size)
			for target := range size {
				want := never
				for k := int(size); k >= 0; k-- {
					if p.at(k, size) == target {
						want = k
					}
				}
				if got := s.reach(p.first, target, size); got != want {
					t.Fatalf("%v reaches %d of %d at %d, not %d", p, target, size, want, got)
				}
			}
		}
	}
}
