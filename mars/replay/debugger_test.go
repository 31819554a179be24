package replay_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

func cell(address int) replay.Cells { return replay.Cells{First: address, Count: 1} }

func TestAnyWalkWithEditsEqualsAFreshRun(t *testing.T) {
	type edit struct {
		steps, address int
		value          redcode.Instruction
	}
	for seed := range uint64(40) {
		random, setup, reach := rand.New(rand.NewPCG(seed, 3)), replaytest.Random(seed), 200
		if seed < 3 { // across checkpoints, and exactly onto them
			setup, reach = replaytest.Setup(t, "94", "paper", "mice"), 1<<14
		}
		d := replaytest.Debug(setup)
		var edits []edit
		for range 25 {
			moves := []int{reach, -reach, random.IntN(2 * reach), -random.IntN(reach), -1, -random.IntN(reach / 20)}
			replaytest.Step(t, d, moves[random.IntN(len(moves))])
			if _, err := d.History(t.Context(), random.IntN(3)); err != nil {
				t.Fatal(err)
			}
			if random.IntN(3) == 0 {
				for len(edits) > 0 && edits[len(edits)-1].steps > d.Now().Steps() {
					edits = edits[:len(edits)-1]
				}
				e := edit{d.Now().Steps(), random.IntN(setup.Rules.CoreSize), replaytest.Instruction(random, setup.Rules.CoreSize)}
				set(t, d, e.address, e.value)
				edits = append(edits, e)
			}
			machine := newMachine(&setup)
			for pending := edits; ; machine.Step() {
				for ; len(pending) > 0 && pending[0].steps == machine.Steps(); pending = pending[1:] {
					machine.SetCell(pending[0].address, pending[0].value)
				}
				if machine.Steps() == d.Now().Steps() || machine.Done() {
					break
				}
			}
			if !same(d.Now(), machine) {
				t.Fatalf("seed %d differs after %d steps", seed, d.Now().Steps())
			}
		}
	}
}

func TestBackThenStepRestoresOwners(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "paper", "mice"))
	replaytest.Step(t, d, 50_001)
	before := d.Snapshot()
	replaytest.Step(t, d, -30_000)
	replaytest.Step(t, d, 30_000)
	if !reflect.DeepEqual(before.Marks(), d.Now().Marks()) || before.Territory(1) != d.Now().Territory(1) {
		t.Error("the marks differ")
	}
}

func TestConditions(t *testing.T) {
	setup := replaytest.Setup(t, "94", "ADD #4, 3\nMOV 2, @2\nJMP -2\nDAT 0, 0", "SPL 2\nDAT 0\nDJN 0, #9000")
	for name, test := range map[string]struct {
		condition replay.Condition
		steps     int // 0 if it never holds
	}{
		"cycle":           {replay.AtCycle(7), 14},
		"reaches":         {replay.ReachesAny(replay.Anyone, cell(2)), 4},
		"reaches again":   {replay.ReachesAny(0, cell(0)), 6},
		"another's":       {replay.ReachesAny(1, cell(2)), 0},
		"writes":          {replay.Writes(0, 11), 9},
		"reads":           {replay.ReadsAny(0, cell(3)), 1},
		"loses a process": {replay.LosesProcess(replay.Anyone), 4},
		"dies":            {replay.Dies(1), 2006},
		"any":             {replay.AnyOf(replay.AtCycle(7), replay.Writes(0, 11)), 9},
	} {
		d := replaytest.Debug(setup)
		met, err := d.RunUntil(t.Context(), test.condition)
		if err != nil || met != (test.steps > 0) || met && d.Now().Steps() != test.steps || !met && !d.Now().Done() {
			t.Errorf("%s: %v, %v after %d steps", name, met, err, d.Now().Steps())
		}
	}
}

func TestBackUntilFindsEachEarlierStop(t *testing.T) {
	d, condition := replaytest.Debug(replaytest.Setup(t, "94", "dwarf")), replay.Writes(0, 403)
	var stops []int
	for {
		if met, _ := d.RunUntil(t.Context(), condition); !met {
			break
		}
		stops = append(stops, d.Now().Steps())
	}
	if len(stops) < 10 {
		t.Fatalf("only %v", stops)
	}
	for i := len(stops) - 1; i >= -1; i-- {
		met, err := d.BackUntil(t.Context(), condition)
		if err != nil || met != (i >= 0) || met && d.Now().Steps() != stops[i] || !met && d.Now().Steps() != 0 {
			t.Fatalf("stop %d of %v: %v, %v at %d", i, stops, met, err, d.Now().Steps())
		}
	}
}

func TestHistoryIsTheTraceThatLedHere(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "paper", "pswitcher"))
	trace, _ := d.Trace(t.Context(), 500)
	history, _ := d.History(t.Context(), 900)
	for i := range trace {
		if a, b := &trace[i], &history[i]; a.PC != b.PC || !slices.Equal(a.Sentences(), b.Sentences()) {
			t.Fatalf("%+v became %+v", a, b)
		}
	}
	if len(history) != 500 || d.Now().Steps() != 500 {
		t.Errorf("%d actions, and the debugger is at %d", len(history), d.Now().Steps())
	}
}

func set(t *testing.T, d *replay.Debugger, address int, value redcode.Instruction) {
	t.Helper()
	fixture.NoError(t, d.Fill(d.Cells(address, address), value))
}

func TestAnEditIsNotBlamedOnAWarrior(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "JMP 0", "JMP 0"))
	replaytest.Step(t, d, 10)
	set(t, d, 0, redcode.Instruction{})
	replaytest.Step(t, d, 10)
	explanation, err := d.Explain(t.Context())
	if err != nil || explanation.Fates[0].Reason != replay.Edited ||
		!strings.Contains(explanation.String(), "before cycle 6") {
		t.Errorf("%v, %v", explanation, err)
	}
}

func TestLongWorkStops(t *testing.T) {
	setup := replaytest.Setup(t, "94", "imp")
	setup.Rules.Cycles = mars.MaxCycles
	ctx, cancel := context.WithCancel(t.Context())
	d := replaytest.Debug(setup)
	_, err := d.RunUntil(ctx, func(*mars.Step, *replay.Snapshot) bool { cancel(); return false })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// smallMoves are what scripts do in a loop.
var smallMoves = map[string]func(context.Context, *replay.Debugger) error{
	"back": func(ctx context.Context, d *replay.Debugger) error { return d.Step(ctx, -1) },
	"goto": func(ctx context.Context, d *replay.Debugger) error { return d.GoTo(ctx, d.Now().Cycle()-1) },
	"history": func(ctx context.Context, d *replay.Debugger) error {
		if err := d.Step(ctx, 1); err != nil {
			return err
		}
		_, err := d.History(ctx, 1)
		return err
	},
}

func TestSmallMovesPlayLittleAgain(t *testing.T) {
	for name, move := range smallMoves {
		setup, reports := replaytest.Setup(t, "94", "paper", "mice"), 0
		setup.Progress = func(arena.Progress) { reports++ } // One comes with every 4,096 steps of a move.
		d := replaytest.Debug(setup)
		replaytest.Step(t, d, 30_000)
		reports = 0
		for range 500 {
			fixture.NoError(t, move(t.Context(), d))
		}
		if reports > 4 {
			t.Errorf("%s: 500 moves played about %d steps", name, reports*4096)
		}
	}
}

func BenchmarkSmallMoves(b *testing.B) {
	for name, move := range smallMoves {
		b.Run(name, func(b *testing.B) {
			d := replaytest.Debug(replaytest.Setup(b, "94", "paper", "mice"))
			for b.Loop() {
				if d.Now().Steps() == 0 || d.Now().Done() {
					replaytest.Step(b, d, 80_000-d.Now().Steps())
				}
				if err := move(b.Context(), d); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestBackUntilSeesBothEndsOfTheRound(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "NOP 0\nNOP 0", "NOP 0", "JMP 0"))
	replaytest.Step(t, d, 1000)
	for i, want := range []struct {
		condition replay.Condition
		met       bool
		steps     int
	}{
		{replay.Dies(replay.Anyone), true, 7}, // the last instruction of the round
		{replay.Dies(replay.Anyone), true, 5},
		{replay.ReachesAny(replay.Anyone, cell(0)), true, 0}, // the first
		{replay.ReachesAny(replay.Anyone, cell(0)), false, 0},
	} {
		met, err := d.BackUntil(t.Context(), want.condition)
		if err != nil || met != want.met || d.Now().Steps() != want.steps {
			t.Errorf("call %d: %v, %v at %d", i, met, err, d.Now().Steps())
		}
	}
}

func TestOriginsFollowCopiesAndEdits(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "JMP 0", "MOV 3, 100\nADD #1, 99\nJMP 98\nJMP 0, 5"))
	met, err := d.RunUntil(t.Context(), replay.ReachesCopy(replay.Anyone, 1, 3))
	warrior, offset, ok := d.Now().Origin(4100)
	if next, _ := d.Now().Next(1); err != nil || !met || next != 4100 || !ok || warrior != 1 || offset != 3 {
		t.Fatalf("%v, %v at %d, which goes back to %d, %d, %v", met, err, next, warrior, offset, ok)
	}
	set(t, d, 4100, redcode.Instruction{})
	if _, _, ok := d.Now().Origin(4100); ok {
		t.Error("a cell that was set still has an origin")
	}
	replaytest.Step(t, d, -1)
	if _, _, ok := d.Now().Origin(4100); !ok {
		t.Error("going back did not restore the origin")
	}
}
