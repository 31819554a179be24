package replay_test

import (
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

func explain(t testing.TB, battle *replay.Battle) *replay.Explanation {
	return arenatest.Must(battle.Explain(t.Context()))
}

// firstFate returns the fate of warrior 0.
func firstFate(explanation *replay.Explanation) replay.Fate {
	for _, fate := range explanation.Fates {
		if fate.Warrior == 0 {
			return fate
		}
	}
	panic("every warrior has a fate")
}

func TestEachFateIsToldApart(t *testing.T) {
	const idle, nobody = "JMP 0", replay.Nobody
	for _, test := range []struct {
		name, subject, rival string // at 0 and at 4000
		reason               replay.Reason
		killer               int
		slowed               bool
		says                 []string
	}{
		{"enemy bomb", idle, "NOP 0\nMOV 2, 3999\nJMP 0", replay.EnemyBomb, 1, false,
			[]string{"R's bomb", "In cycle 3 ", "on cell 0, over S's line 2 (`JMP 0`)",
				"in cycle 2 R's line 3 (`MOV 2, 3999`) put `DAT"}},
		{"own bomb", "MOV 5, 1\nJMP 0", idle, replay.OwnBomb, nobody, false,
			[]string{"its own bomb", "in cycle 1 its line 2 (`MOV 5, 1`)", "no enemy is to blame"}},
		{"a bomb that was only counted down since", "NOP 0\nNOP <1\nJMP 0", "MOV 2, 4002\nJMP 0", replay.EnemyBomb, 1, false,
			[]string{"in cycle 1 R's line 2", "In cycle 3 S's last process ran that DAT"}},
		{"a bomb that it copied", "NOP 0\nMOV 2, 1\nJMP 0\nJMP 0", "MOV 2, 4003\nJMP 0\nDAT 1, 1", replay.EnemyBomb, 1, false,
			[]string{"on cell 3, over S's line 5", "S's line 3 (`MOV 2, 1`) read that cell", "a copy of R's DAT"}},
		{"a bomb that it copied in place of empty core", "NOP 0\nMOV 9, 1\nJMP 0", "MOV 2, 4010\nJMP 0\nDAT 1, 1",
			replay.OwnBomb, nobody, false, []string{"Alone it dies in the same cycle"}},
		{"a bomb that only came before its own", "NOP 0\nNOP 0\nNOP 0\nJMP 9", "MOV 2, 4003\nJMP 0\nJMP 50",
			replay.JumpedAstray, nobody, false, []string{"Even alone, S jumped", "in cycle 5 on cell 53"}},
		{"a life that an enemy only prolonged", "NOP 0\nNOP 0", "MOV 2, 4002\nJMP 0\nNOP 0",
			replay.RanOffEnd, nobody, false, []string{"Even alone", "in cycle 3 ", "no sooner, in cycle 4"}},
		{"off the end", "NOP 0\nADD #1, 5", idle, replay.RanOffEnd, nobody, false,
			[]string{"ran off the end of its code", "on cell 2", "line 3 (`ADD #1, 5`)"}},
		{"off the end, onto a bomb that changed nothing", "NOP 0\nNOP 0", "MOV 2, 4002\nJMP 0\nDAT 1, 1",
			replay.RanOffEnd, nobody, false, []string{"Alone it dies in the same cycle"}},
		{"off the end, past a change that it never used", "NOP 0\nNOP 0\nNOP 0", "NOP 0, <4002\nJMP 0",
			replay.RanOffEnd, nobody, false, []string{"Alone it dies in the same cycle"}},
		{"off the end by a skip", "SEQ 5, 6\nJMP 0", idle, replay.RanOffEnd, nobody, false, nil},
		{"off the end into trailing data", "NOP 0\nDAT 1", idle, replay.RanOffEnd, nobody, false,
			[]string{"line 3 (`DAT 1`)"}},
		{"data within the code", "NOP 0\nDAT 1\nJMP 0", idle, replay.RanIntoData, nobody, false,
			[]string{"ran into its own data"}},
		{"a start on data", "DAT 1\nJMP 0", idle, replay.RanIntoData, nobody, false, []string{"started on a DAT"}},
		{"a jump into nothing", "JMP 50", idle, replay.JumpedAstray, nobody, false, []string{"on cell 50", "`JMP 50`"}},
		{"an enemy's jump into nothing", idle, "MOV 2, 4000\nJMP 0\nJMP 50", replay.JumpedAstray, 1, false,
			[]string{"in cycle 2 S ran that cell and went to cell 50", "that R had put on cell 0"}},
		{"an imp at a gate", "imp", "JMP 0, <-5", replay.Sabotaged, 1, false,
			[]string{"R's line 2 (`JMP 0, <-5`) changed cell 3995", "wrote to cell 3995 instead of cell 3996"}},
		{"a pointer that was bombed", "MOV 3, @2\nJMP -1\nDAT 0, 50", "NOP 0\nMOV 2, 4001\nJMP 0\nDAT 0, -1",
			replay.Sabotaged, 1, false,
			[]string{"over S's line 4", "in cycle 3 S's line 2 (`MOV 3, @2`) read that cell and wrote to cell 1 instead of cell 52"}},
		{"a bomb that it saw", "JMZ 0, 100\nDAT 0", "NOP 0\nMOV 2, 4099\nJMP 0\nDAT 1, 1", replay.Misled, 1, false,
			[]string{"in cycle 2 R's line 3", "in cycle 3 S's line 2 (`JMZ 0, 100`) saw that cell"}},
		{"code that it saw", "JMZ 0, 4000\nDAT 0", "JMP 0, 1", replay.Misled, 1, false,
			[]string{"saw R's line 2 (`JMP 0, 1`) in cell 4000 and went to line 3 instead of line 2"}},
		{"P-space that it shares", "PIN 1\nLDP.AB #1, 1\nJMZ -1, #0", "PIN 1\nNOP 0\nSTP #7, #1\nJMP 0",
			replay.Sabotaged, 1, false,
			[]string{"in cycle 2 R's line 4 (`STP #7, #1`) changed cell 1 of the P-space", "So in cycle 3"}},
		{"division", "DIV #0, 5\nJMP 0", idle, replay.DivisionByZero, nobody, false,
			[]string{"divided by zero", "`DIV #0, 5`"}},
		{"division by an enemy's zero", "MOD.AB 2, 3\nJMP -1\nDAT 7, 7", "MOV.A #0, 4002\nJMP 0",
			replay.DivisionByZero, 1, false, []string{"the zero in cell 2", "R's line 2 (`MOV.A #0, 4002`) changed cell 2"}},
		{"stunned, then bombed", "NOP 0\nJMP -1", "MOV 4, 4000\nDJN 0, #50\nMOV 3, 3998\nJMP 0\nSPL 0",
			replay.EnemyBomb, 1, true, []string{"slowed by SPL bombs", "from 1 process to"}},
		{"caught in a pit", idle, "MOV 4, 4000\nDJN 0, #50\nMOV 5, 3\nJMP 0\nJMP 4005\nSPL 0", replay.EnemyBomb, 1, true,
			[]string{"(`JMP 4005`) in place of its own line 2 in cycle 2", "slowed by SPL bombs"}},
		{"its own SPLs are no stun", "SPL 0\nJMP -1", "DJN 0, #50\nMOV 3, 3999\nJMP 0", replay.EnemyBomb, 1, false, nil},
		{"stunned for good", "NOP 0\nJMP -1", "MOV 2, 4000\nJMP 0\nSPL 0", replay.Stunned, nobody, true,
			[]string{"8,000 processes"}},
		{"an imp", "imp", "imp", replay.Imp, nobody, false, []string{"was an imp"}},
		{"made an imp", idle, "imp", replay.Imp, nobody, false, []string{"had become an imp", "In cycle 4,001"}},
		{"a bomber", "ADD #4, 3\nMOV 2, @2\nJMP -2\nDAT 0, 0", "JMP 1\nJMP 0", replay.Looping, nobody, false,
			[]string{"cells 0 to 2 (its lines 2 to 4)", "DATs"}},
		{"a loop that drops processes", "SPL 2\nJMP -1\nDAT 0", idle, replay.Looping, nobody, false,
			[]string{"through cells 0 and 1 (its lines 2 and 3)", "lost 333 processes"}},
		{"idle", idle, idle, replay.Looping, nobody, false, []string{"wrote nothing"}},
		{"a replicator that runs another's SPLs", "paper", "mice", replay.Running, nobody, false, nil},
		{"a replicator", "mice", "mice", replay.Running, nobody, false, []string{"different cells"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			name := func(name, text string) string {
				if !strings.Contains(text, " ") {
					return text
				}
				return ";name " + name + "\n" + text
			}
			setup := replaytest.Setup(t, "94", name("S", test.subject), name("R", test.rival))
			fate := firstFate(explain(t, replaytest.Battle(t, setup)))
			if fate.Reason != test.reason || fate.Killer != test.killer || fate.Slowed != test.slowed {
				t.Errorf("got %+v", fate)
			}
			fixture.WantAll(t, fate.Text, test.says...)
		})
	}
}

func TestAReplicatorIsNoImpAndNoBomber(t *testing.T) {
	for _, name := range []string{"paper", "mice"} {
		setup := replaytest.Setup(t, "94", name)
		setup.Rules.Cycles = 300 // before the copies overrun each other
		if text := explain(t, replaytest.Battle(t, setup)).String(); strings.Contains(text, "Imps") ||
			name == "mice" && strings.Contains(text, "DAT") {
			t.Error(text)
		}
	}
}

func TestOnlyADATThatIsThrownIsCalledABomb(t *testing.T) {
	const idle = "JMP 0"
	for _, test := range []struct{ subject, rival, by string }{
		{"MOV 2, 1\nJMP 0\nDAT 1, 1", idle, "its own bomb"},
		{"MOV }2, 1\nJMP 0\nDAT 0, 1", idle, "its own copying"},
		{"MOV @3, <4\nNOP <2\nJMP -2\nDAT 0, -3\nDAT 0, 0", idle, "its own copying"},
		{idle, "MOV }2, 4000\nJMP 0\nDAT 0, 1", "R's copying"},
		{idle, "MOV }50, 4000\nJMP 0", "R's bomb"},
		{idle, "MOV *2, 4000\nJMP 0\nDAT 0, 1", "R's bomb"},
		{idle, "MOV 0, 50\nMOV.A #9, -1\nMOV.AB #4000, -2\nJMP -3", "R's bomb"}, // It has copied itself, but directly.
		{"NOP 0\nMOV 2, 1\nJMP 0\nJMP 0", "MOV 2, 4003\nJMP 0\nDAT 1, 1", "its own copy of R's DAT"},
		{";redcode-86\nJMP 0", ";redcode-86\nJMP 2\nJMP 0\nADD #3995, 1\nMOV #7, 2\nJMP 0\nDAT 0", "R's data"},
	} {
		setup := replaytest.Setup(t, "94", test.subject, test.rival)
		setup.Warriors[0].Name, setup.Warriors[1].Name = "S", "R"
		if fate := firstFate(explain(t, replaytest.Battle(t, setup))); !strings.Contains(fate.Text, "by "+test.by+":") {
			t.Errorf("not by %s: %s", test.by, fate.Text)
		}
	}
}

func TestCopyingDataIsNotBombing(t *testing.T) {
	fate := firstFate(explain(t, replaytest.Play(t, "86", "mice", "gnom")))
	if !fate.Alive || strings.Contains(fate.Text, "DAT") || !strings.Contains(fate.Text, "copied") {
		t.Error(fate.Text)
	}
}

// The snapshots know nothing of explanations, so they are an independent check.
func TestExplanationsAgreeWithSnapshots(t *testing.T) {
	seen := map[replay.Reason]int{}
	for seed := range uint64(600) {
		battle := replaytest.Battle(t, replaytest.Random(seed))
		for _, fate := range explain(t, battle).Fates {
			seen[fate.Reason]++
			if fate.Alive != battle.Result.Survived(fate.Warrior) || strings.Contains(fate.Text, "%!") {
				t.Fatalf("seed %d: %+v", seed, fate)
			}
			if fate.Alive {
				continue
			}
			d := replaytest.Debug(*battle.Setup)
			if _, err := d.RunUntil(t.Context(), replay.Dies(fate.Warrior)); err != nil {
				t.Fatal(err)
			}
			// The debugger counts only whole cycles, and the death may come before the end of its own.
			inTime := d.Now().Cycle() == fate.Cycle || d.Now().Cycle() == fate.Cycle-1
			replaytest.Step(t, d, -1)
			address, _ := d.Now().Next(fate.Warrior)
			isDAT, mark := d.Now().Cell(address).Opcode == redcode.DAT, d.Now().Mark(address)
			bombed := fate.Reason == replay.EnemyBomb || fate.Reason == replay.OwnBomb
			divided := fate.Reason == replay.DivisionByZero
			ofThisRound := !strings.HasPrefix(fate.Text, "Even alone")
			fits := isDAT != divided && (!bombed || mark.Cycle > 0)
			if address != fate.Address || !inTime || ofThisRound && !fits {
				t.Fatalf("seed %d: it died at %d, marked %+v, but: %+v", seed, address, mark, fate)
			}
		}
	}
	if len(seen) < 8 {
		t.Errorf("the rounds were too much alike: %v", seen)
	}
}

func TestABackquoteInANameIsNotCode(t *testing.T) {
	setup := replaytest.Setup(t, "94", ";name O`Neil\nJMP 0", ";name R\nMOV 2, 4000\nJMP 0")
	spans := explain(t, replaytest.Battle(t, setup)).Fates[0].Spans
	if !strings.HasPrefix(spans[0], "O`Neil was") || spans[1] != "MOV 2, 4000" {
		t.Errorf("got %q", spans)
	}
}

func BenchmarkExplain(b *testing.B) {
	for _, rival := range []string{"mice", "scanner"} {
		b.Run(rival, func(b *testing.B) {
			battle := replaytest.Battle(b, replaytest.Setup(b, "94", "paper", rival))
			for b.Loop() {
				explain(b, battle)
			}
		})
	}
}

func TestAnExplanationQuotesABombInItsOwnDialect(t *testing.T) {
	setup := replaytest.Setup(t, "94", ";redcode-86\nMOV #3, 4000\nJMP 0", "JMP 0")
	explanation, err := replaytest.Battle(t, setup).Explain(t.Context())
	if err != nil || !strings.Contains(explanation.String(), "`DAT 3`") {
		t.Error(explanation, err)
	}
}
