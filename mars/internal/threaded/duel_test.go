package threaded_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/random"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/internal/states"
	"github.com/corebook/corebook/mars/internal/threaded"
	"github.com/corebook/corebook/redcode"
)

type pspaces [2]threaded.PSpace

func (p pspaces) of(warrior int) threaded.PSpace { return p[warrior] }

func newPSpace(size, coreSize int) (p pspaces) {
	for i := range p {
		p[i] = threaded.PSpace{Bank: make([]int32, size), Cell0: new(int32(coreSize - 1))}
	}
	return p
}

func needHandlers(t *testing.T) {
	if !threaded.Supported {
		t.Skip("no handlers for this processor")
	}
}

func TestRecordedStatesOnEachSide(t *testing.T) {
	needHandlers(t)
	var d threaded.Duel
	for _, c := range states.Cases(t) {
		for side := range 2 {
			d.Prepare(states.CoreSize, 8, []redcode.Program{c.Program, {}})
			d.Idle(1 - side)
			d.Load([]int{0, 0}, side, newPSpace(1, states.CoreSize).of)
			d.Run(states.Steps)
			if !slices.Equal(d.Core(), c.Core[:]) || !slices.Equal(d.Processes(0), c.Queue) {
				t.Fatalf("%s on side %d: got %v, %v; want %v, %v", c.Name, side, d.Core(), d.Processes(0), c.Core, c.Queue)
			}
		}
	}
}

// Every form is tried, those of P-space and the old dialects too, and the whole state compared.
func TestEveryFormEqualsMachine(t *testing.T) {
	needHandlers(t)
	rng := rand.New(rand.NewPCG(1, 3))
	var d threaded.Duel
	const forms = redcode.NumOpcodes * redcode.NumModifiers * redcode.NumModes * redcode.NumModes
	for trial := range 4 * forms {
		config := mars.Config{Cycles: 40, Length: 8, Distance: 8, PSpace: 3}
		config.CoreSize, config.Processes = 9+rng.IntN(12), 1+rng.IntN(6)
		if trial%2000 == 0 {
			config.CoreSize = threaded.MaxCoreSize
		}
		programs := make([]redcode.Program, 2)
		for i := range programs {
			programs[i].Code = random.Program(rng, config.CoreSize, config.Length).Code
			in := &programs[i].Code[0]
			in.Opcode, in.Modifier = redcode.Opcode(trial/448%redcode.NumOpcodes), redcode.Modifier(trial/64%7)
			in.AMode, in.BMode = redcode.Mode(trial/8%8), redcode.Mode(trial%8)
		}
		placement := mars.Placement{At: []int{rng.IntN(config.CoreSize), rng.IntN(config.CoreSize)}, First: rng.IntN(2)}
		m, err := mars.NewMachine(config, programs, placement, nil)
		fixture.NoError(t, err)
		pspace := newPSpace(config.PSpace, config.CoreSize)
		d.Prepare(config.CoreSize, config.Processes, programs)
		d.Load(placement.At, placement.First, pspace.of)
		for !m.Done() {
			cycles := min(1+rng.IntN(8), config.Cycles-m.Cycle())
			m.RunTo(m.Cycle() + cycles)
			d.Run(cycles)
			same := m.Result() == mars.Result{Survivors: d.Survivors(), Cycles: d.Cycle()}
			for address, in := range d.Core() {
				same = same && in == m.Cell(address)
			}
			for warrior, p := range pspace {
				cells := m.PSpace().Cells(warrior)
				same = same && slices.Equal(cells, []int{int(*p.Cell0), int(p.Bank[1]), int(p.Bank[2])})
				same = same && (d.Over() || slices.Equal(d.Processes(warrior), m.Processes(warrior)))
			}
			if !same {
				t.Fatalf("trial %d differs at cycle %d: %v at %v", trial, m.Cycle(), programs, placement)
			}
		}
	}
}
