package replay_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
)

// outlivesAlone is the control, as a round of one warrior that shares nothing with the explanation.
func outlivesAlone(t *testing.T, setup replay.Setup, warrior, cycle int) bool {
	t.Helper()
	programs := []redcode.Program{setup.Warriors[warrior].Program}
	machine := arenatest.Must(mars.NewMachine(setup.Rules, programs, mars.Placement{At: []int{0}}, nil))
	machine.RunTo(cycle)
	return machine.ProcessCount(0) > 0
}

var (
	quotedCode  = regexp.MustCompile("`[^`]*`")
	sentenceEnd = regexp.MustCompile(`\.( |$)`)
	namedWrite  = regexp.MustCompile(`^[^:]*: in cycle ([\d,]+) .*?(?:put  on|changed) cell (\d+)`)
)

// checkBlame holds a death to its control, and its story to the round.
func checkBlame(t *testing.T, battle *replay.Battle, fate replay.Fate) {
	t.Helper()
	prose := quotedCode.ReplaceAllString(fate.Text, "")
	fail := func(why string) { t.Helper(); t.Fatalf("%s, at %+v: %+v", why, battle.Placement, fate.Text) }
	if sentences := len(sentenceEnd.FindAllString(prose, -1)); sentences > 3 {
		fail("the story is too long")
	}
	if !outlivesAlone(t, *battle.Setup, fate.Warrior, fate.Cycle) {
		for enemy, name := range battle.Names() {
			if fate.Killer == enemy || enemy != fate.Warrior && strings.Contains(prose, name) {
				fail("an enemy is blamed")
			}
		}
		if slices.Contains([]replay.Reason{replay.EnemyBomb, replay.Sabotaged, replay.Misled}, fate.Reason) {
			fail("the reason is an enemy")
		}
		return
	}
	if fate.Killer == replay.Nobody || fate.Killer == fate.Warrior || !strings.Contains(prose, battle.Name(fate.Killer)) {
		fail("no enemy is blamed")
	}
	if fate.Reason == replay.OwnBomb {
		fail("the reason is the warrior itself")
	}
	write := namedWrite.FindStringSubmatch(prose)
	if write == nil {
		if !strings.Contains(prose, "code was loaded at") {
			fail("no write or sighting is named")
		}
		return
	}
	cycle := arenatest.Must(strconv.Atoi(strings.ReplaceAll(write[1], ",", "")))
	address := arenatest.Must(strconv.Atoi(write[2]))
	machine, wrote := newMachine(battle.Setup), false
	machine.RunTo(cycle - 1)
	for !machine.Done() && machine.Cycle() < cycle {
		machine.Step(mars.ObserverFunc(func(step *mars.Step) {
			changes := func(w mars.Write) bool { return w.Address == address && w.Before != w.After }
			wrote = wrote || step.Warrior == fate.Killer && slices.ContainsFunc(step.Writes, changes)
		}))
	}
	if !wrote {
		fail("the killer made no such write")
	}
}

// checkRandomLosses plays duels, and now and then a melee, until it has checked so many deaths.
func checkRandomLosses(t *testing.T, rules mars.Config, losses int, draw func(*rand.Rand) redcode.Program) {
	random := rand.New(rand.NewPCG(14, 1))
	blamed, unblamed := 0, 0
	for blamed+unblamed < losses {
		count := []int{2, 2, 2, 2, 2, 3}[random.IntN(6)]
		setup, room := replay.Setup{Rules: rules}, rules.CoreSize/count
		for i := range count {
			warrior := &redcode.Warrior{Name: []string{"Red", "Green", "Blue"}[i], Program: draw(random)}
			warrior.PIN = nil
			for offset := range warrior.Code {
				warrior.Lines = append(warrior.Lines, redcode.Line{Number: offset + 1, Text: "code"})
			}
			setup.Warriors = append(setup.Warriors, warrior)
			setup.Placement.At = append(setup.Placement.At, i*room+random.IntN(room-rules.Length))
		}
		setup.Placement.First = random.IntN(count)
		battle := replaytest.Battle(t, setup)
		if battle.Result.Alive() == count {
			continue
		}
		for _, fate := range explain(t, battle).Fates[:count-battle.Result.Alive()] {
			checkBlame(t, battle, fate)
			if fate.Killer == replay.Nobody {
				unblamed++
			} else {
				blamed++
			}
		}
	}
	if min(blamed, unblamed) < losses/50 {
		t.Errorf("%d deaths had a killer and %d had none: the test proves little", blamed, unblamed)
	}
}

func TestEveryLossOfTheClassicsAndTheirMutantsIsBlamedTruly(t *testing.T) {
	o := arenatest.Options(t, "94", 1, 1)
	all := arenatest.Programs(t, o, classics.Names()...)
	checkRandomLosses(t, o.Config, 400, func(random *rand.Rand) redcode.Program {
		program := all[random.IntN(len(all))]
		program.Code = slices.Clone(program.Code)
		if random.IntN(3) == 0 {
			in, other := &program.Code[random.IntN(len(program.Code))], replaytest.Instruction(random, o.Config.CoreSize)
			switch random.IntN(3) {
			case 0:
				in.A = other.A
			case 1:
				in.B = other.B
			default:
				*in = other
			}
		}
		return program
	})
}

func TestEveryLossOfTheArchiveIsBlamedTruly(t *testing.T) {
	for _, hill := range []string{"94", "88", "nano"} {
		o := arenatest.Options(t, hill, 1, 1)
		all := arenatest.Archive(t, o, hill)
		checkRandomLosses(t, o.Config, 400, func(random *rand.Rand) redcode.Program { return all[random.IntN(len(all))] })
	}
}

// These rounds have every instruction, melees, limits and both ways to end a cycle.
func TestEveryLossOfRandomCodeIsBlamedTruly(t *testing.T) {
	for seed := range uint64(3000) {
		setup := replaytest.Random(seed)
		for i, warrior := range setup.Warriors {
			warrior.Name = []string{"Red", "Green", "Blue", "Black"}[i]
		}
		battle := replaytest.Battle(t, setup)
		for _, fate := range explain(t, battle).Fates {
			if !fate.Alive {
				checkBlame(t, battle, fate)
			}
		}
	}
}

func TestAMeleeBlamesTheEnemyThatTurnedTheFate(t *testing.T) {
	// The second warrior lays a DAT that is harmless until the third sends the first to it.
	setup := replaytest.Setup(t, "94", "JMP 0\nJMP 0", "MOV 2, -2665\nJMP 0", "NOP 0\nMOV.A #1, -5334\nJMP 0")
	fate := firstFate(explain(t, replaytest.Battle(t, setup)))
	if fate.Killer != 2 || fate.Reason != replay.Sabotaged || fate.Line != 1 {
		t.Errorf("got %+v", fate)
	}
}

func TestTheControlHasThePSpaceOfTheRound(t *testing.T) {
	setup := replaytest.Setup(t, "94", "LDP.AB #1, 1\nJMZ 0, #0", "JMP 0, <4001")
	setup.PSpace = mars.NewPSpace(setup.Rules, []redcode.Program{{}, {}})
	setup.PSpace.Set(0, 1, 5) // With a fresh P-space, it would live alone.
	if fate := firstFate(explain(t, replaytest.Battle(t, setup))); fate.Alive || fate.Killer != replay.Nobody {
		t.Errorf("got %+v", fate)
	}
}

func TestEditsAreBlamedToo(t *testing.T) {
	fill := func(address int, text string) func(*replay.Debugger) error {
		return func(d *replay.Debugger) error {
			return d.Fill(d.Cells(address, address), arenatest.Must(d.Parse(text, address)))
		}
	}
	const bomber = "DJN 0, #20\nMOV 9, 3999\nJMP 0"
	for _, test := range []struct {
		name, subject, rival string
		edit                 func(*replay.Debugger) error
		reason               replay.Reason
		killer               int
		says                 string
	}{
		{"a pointer that was set", "MOV 3, @2\nJMP -1\nDAT 0, 50", "JMP 0", fill(2, "DAT 0, -1"),
			replay.Edited, replay.Nobody, "read cell 2 and wrote to cell 1 instead of cell 52"},
		{"a queue that was set", "JMP 0", "JMP 0", func(d *replay.Debugger) error { return d.SetProcesses(0, []int{9}) },
			replay.Edited, replay.Nobody, "before cycle 2 the debugger replaced its processes"},
		{"P-space that was set", "LDP.AB #1, 1\nJMZ -1, #0", "JMP 0",
			func(d *replay.Debugger) error { return d.SetPrivate(0, 1, 3) }, replay.Edited, replay.Nobody, "P-space to 3"},
		{"an edit that did no harm", "JMP 0", bomber, fill(50, "DAT 1"), replay.EnemyBomb, 1, "on cell 0"},
		{"an edit that had saved it", "NOP 0", "DJN 0, #20\nMOV 9, 4000\nJMP 0", fill(1, "JMP 0"),
			replay.EnemyBomb, 1, "on cell 1"},
		{"an edit that armed its enemy", "JMP 0", "JMP 0", fill(4000, "MOV 9, 4000"), replay.EnemyBomb, 1, "on cell 0"},
	} {
		d := replaytest.Debug(replaytest.Setup(t, "94", test.subject, test.rival))
		replaytest.Step(t, d, 2)
		fixture.NoError(t, test.edit(d))
		replaytest.Step(t, d, 100)
		fate := firstFate(arenatest.Must(d.Explain(t.Context())))
		if fate.Reason != test.reason || fate.Killer != test.killer || !strings.Contains(fate.Text, test.says) {
			t.Errorf("%s: got %s by %d: %s", test.name, fate.Reason, fate.Killer, fate.Text)
		}
	}
}

func TestAnEditAfterADeathHasNoPartInIt(t *testing.T) {
	d := replaytest.Debug(replaytest.Setup(t, "94", "JMP 0", "MOV 9, -2666\nJMP 0", "JMP 0"))
	arenatest.Must(d.RunUntil(t.Context(), replay.Dies(0)))
	want := firstFate(arenatest.Must(d.Explain(t.Context())))
	set(t, d, 0, redcode.Instruction{Opcode: redcode.JMP})
	if got := firstFate(arenatest.Must(d.Explain(t.Context()))); got.Killer != 1 || got.Text != want.Text {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMendingTheFatalCellAfterwardsChangesNoStory(t *testing.T) {
	for seed := range uint64(3000) {
		d := replaytest.Debug(replaytest.Random(seed))
		if !arenatest.Must(d.RunUntil(t.Context(), replay.Dies(replay.Anyone))) {
			continue
		}
		want := arenatest.Must(d.Explain(t.Context())).Fates[0]
		set(t, d, want.Address, redcode.Instruction{Opcode: redcode.JMP})
		if got := arenatest.Must(d.Explain(t.Context())).Fates[0]; got.Text != want.Text {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
		}
	}
}

// Whatever is edited, each warrior has a story, and no enemy is blamed for a death that is put down to an edit.
func TestRandomEditsLeaveEveryDeathExplained(t *testing.T) {
	for seed := range uint64(1500) {
		random, setup := rand.New(rand.NewPCG(seed, 4)), replaytest.Random(seed)
		d, size := replaytest.Debug(setup), setup.Rules.CoreSize
		for range 4 {
			replaytest.Step(t, d, random.IntN(20))
			set(t, d, random.IntN(size), replaytest.Instruction(random, size))
			_ = d.SetProcesses(random.IntN(len(setup.Warriors)), []int{random.IntN(10)}) // It may be out already.
		}
		replaytest.Step(t, d, random.IntN(2000))
		for _, fate := range arenatest.Must(d.Explain(t.Context())).Fates {
			blamesBoth := fate.Reason == replay.Edited && fate.Killer != replay.Nobody
			if fate.Text == "" || fate.Alive != (d.Now().ProcessCount(fate.Warrior) > 0) || blamesBoth {
				t.Fatalf("seed %d: %+v", seed, fate)
			}
		}
	}
}
