// Package replaytest makes rounds for the tests of replay and of what shows it.
package replaytest

import (
	"math/rand/v2"
	"testing"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
)

// Setup spreads warriors evenly over the core of a preset. Each is the name of
// a classic or source text.
func Setup(t testing.TB, preset string, warriors ...string) replay.Setup {
	t.Helper()
	rules, err := mars.Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	setup := replay.Setup{Rules: rules}
	for i, text := range warriors {
		source, isClassic := classics.Source(text)
		if !isClassic {
			source = redcode.Source{Text: text}
		}
		warrior, err := rules.Assemble(source, len(warriors), 1)
		if err != nil {
			t.Fatal(err)
		}
		setup.Warriors = append(setup.Warriors, warrior)
		setup.Placement.At = append(setup.Placement.At, i*rules.CoreSize/len(warriors))
	}
	return setup
}

// Random returns a round of one to four random warriors in a small core. Their
// first lines split, so that most live for a while.
func Random(seed uint64) replay.Setup {
	random := rand.New(rand.NewPCG(seed, 0))
	size := []int{80, 97, 200}[random.IntN(3)]
	setup := replay.Setup{Rules: mars.Config{
		Preset: "94", Dialect: redcode.Dialect94, CoreSize: size, Cycles: 1 + random.IntN(600), Processes: 1 + random.IntN(40),
		Length: 10, Distance: 10, PSpace: 5, FinishCycle: random.IntN(2) == 0,
	}}
	if size == 200 && random.IntN(2) == 0 {
		setup.Rules.ReadLimit, setup.Rules.WriteLimit = 100, 40
	}
	count := 1 + random.IntN(4)
	setup.Placement.First = random.IntN(count)
	for i := range count {
		warrior := &redcode.Warrior{Name: "Random", CoreSize: size, Lines: make([]redcode.Line, 10)}
		for range warrior.Lines {
			warrior.Code = append(warrior.Code, Instruction(random, size))
		}
		warrior.Code[0] = redcode.Instruction{Opcode: redcode.SPL, Modifier: redcode.B}
		setup.Warriors = append(setup.Warriors, warrior)
		setup.Placement.At = append(setup.Placement.At, i*size/count)
	}
	return setup
}

// Instruction returns a random one, which is often a MOV.I and points nearby.
func Instruction(random *rand.Rand, coreSize int) redcode.Instruction {
	field := func() int32 {
		if random.IntN(3) == 0 {
			return random.Int32N(int32(coreSize))
		}
		return int32((coreSize - 4 + random.IntN(9)) % coreSize)
	}
	in := redcode.Instruction{
		Opcode: redcode.Opcode(random.IntN(redcode.NumOpcodes)), Modifier: redcode.Modifier(random.IntN(redcode.NumModifiers)),
		AMode: redcode.Mode(random.IntN(redcode.NumModes)), BMode: redcode.Mode(random.IntN(redcode.NumModes)), A: field(), B: field(),
	}
	if random.IntN(4) == 0 {
		in.Opcode, in.Modifier = redcode.MOV, redcode.I
	}
	return in
}

// Battle plays a round.
func Battle(t testing.TB, setup replay.Setup) *replay.Battle {
	t.Helper()
	battle, err := replay.New(t.Context(), setup)
	if err != nil {
		t.Fatal(err)
	}
	return battle
}

// Snapshot returns a battle after so many cycles.
func Snapshot(t testing.TB, battle *replay.Battle, cycle int) *replay.Snapshot {
	t.Helper()
	now, err := battle.Snapshot(t.Context(), cycle)
	if err != nil {
		t.Fatal(err)
	}
	return now
}
