package replay_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

// A state is all that a machine and a snapshot both have.
type state struct {
	cycle, steps, turn int
	cells              []redcode.Instruction
	queues, pspace     [][]int
}

type core interface {
	Cycle() int
	Steps() int
	Turn() int
	Cell(int) redcode.Instruction
	Processes(int) []int
}

func stateOf(c core, setup *replay.Setup, pspace func(int) []int) state {
	s := state{cycle: c.Cycle(), steps: c.Steps(), turn: c.Turn()}
	for address := range setup.Rules.CoreSize {
		s.cells = append(s.cells, c.Cell(address))
	}
	for warrior := range setup.Warriors {
		s.queues, s.pspace = append(s.queues, c.Processes(warrior)), append(s.pspace, pspace(warrior))
	}
	return s
}

func newMachine(setup *replay.Setup) *mars.Machine {
	return arenatest.Must(mars.NewMachine(setup.Rules, arena.Programs(setup.Warriors), setup.Placement, nil))
}

func same(now *replay.Snapshot, machine *mars.Machine) bool {
	unsigned := func(warrior int) []int {
		cells := now.Private(warrior)
		for i := range cells {
			cells[i] = now.Wrap(cells[i])
		}
		return cells
	}
	return reflect.DeepEqual(stateOf(now, now.Setup, unsigned), stateOf(machine, now.Setup, machine.PSpace().Cells))
}

func TestSnapshotsInAnyOrderEqualTheMachine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	long := replaytest.Setup(t, "tiny", "dwarf", "imp")
	long.Rules.Cycles = 700_000 // long enough for checkpoints to be thinned
	setups := []replay.Setup{replaytest.Setup(t, "94", "paper", "mice"), long}
	for seed := range uint64(100) {
		setups = append(setups, replaytest.Random(seed))
	}
	for i, setup := range setups {
		battle := replaytest.Battle(t, setup)
		if end := replaytest.Snapshot(t, battle, setup.Rules.Cycles); !end.Done() || end.Result() != battle.Result {
			t.Fatalf("round %d ends %+v, but %+v on the engine", i, end.Result(), battle.Result)
		}
		for range 6 {
			cycle, machine := random.IntN(battle.Result.Cycles+2), newMachine(&setup)
			machine.RunTo(cycle)
			if !same(replaytest.Snapshot(t, battle, cycle), machine) {
				t.Fatalf("round %d differs after cycle %d", i, cycle)
			}
		}
	}
}
