package arena_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// switcher takes the next of three steps after a loss, so a wrong guess at its state comes right in time.
const switcher = `
      ldp.ab #0, last
      ldp.a  #1, state
last  jmn    state, #0
      add.a  #1, state
      mod.a  #3, state
state stp.ab #0, #1
      mul.ab state, step
      add    #3, step
      add.ba step, loop
loop  add    #0, step
      mov    step, @step
      jmp    loop
step  dat    0, 44`

// counter bombs with the number of the round, so a wrong guess never comes right.
const counter = `
      ldp.a  #1, count
      add.a  #1, count
count stp.ab #0, #1
loop  add.ab count, bomb
      mov    bomb, @bomb
      jmp    loop
bomb  dat    0, 0`

func holdEqualOnTwoCores(t *testing.T, o arena.Options, programs []redcode.Program) {
	t.Helper()
	var outcomes [2][]byte
	for i := range outcomes {
		o.Runner = arena.Local{Cores: i + 1}
		outcomes[i] = arenatest.Must(arena.Play(t.Context(), programs, o)).Outcomes.Bytes
	}
	if !bytes.Equal(outcomes[0], outcomes[1]) {
		t.Errorf("two cores differ from one over %d rounds of %v", o.Rounds, programs)
	}
}

func TestASecondCoreChangesNoRoundOfAPSpaceMatch(t *testing.T) {
	for _, warriors := range [][]string{
		{switcher, arenatest.Dwarf}, {switcher, switcher}, {counter, switcher}, {switcher, switcher, arenatest.Dwarf},
	} {
		for _, rounds := range []int{1, 10, 301, 10_000} {
			o := arenatest.Options(t, "tiny", rounds, 3)
			o.Config.Cycles = 2000
			holdEqualOnTwoCores(t, o, arenatest.Programs(t, o, warriors...))
		}
	}
}

func TestASecondCoreChangesNoRoundOnTheArchive(t *testing.T) {
	o, rng := arenatest.Options(t, "94", 60, 1), rand.New(rand.NewPCG(1, 7))
	all := slices.DeleteFunc(arenatest.Archive(t, o, "94"), func(p redcode.Program) bool {
		return !mars.UsesPSpace([]redcode.Program{p})
	})
	for range 20 {
		holdEqualOnTwoCores(t, o, []redcode.Program{all[rng.IntN(len(all))], all[rng.IntN(len(all))]})
	}
}
