package replay_test

import (
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/replaytest"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

func explain(t testing.TB, battle *replay.Battle) *replay.Explanation {
	t.Helper()
	explanation, err := battle.Explain(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return explanation
}

func fateOf(explanation *replay.Explanation, warrior int) replay.Fate {
	for _, fate := range explanation.Fates {
		if fate.Warrior == warrior {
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
			[]string{"R's bomb", "In cycle 3 ", "at 0, in place of its own line 2, `JMP 0`",
				"R had put that DAT there in cycle 2", "at 4001 (R's line 3, `MOV 2, 3999`)"}},
		{"own bomb", "MOV 5, 1\nJMP 0", idle, replay.OwnBomb, 0, false,
			[]string{"its own bomb", "in cycle 1", "its own line 2, `MOV 5, 1`"}},
		{"a bomb that was only counted down since", "NOP 0\nNOP <1\nJMP 0", "MOV 2, 4002\nJMP 0", replay.EnemyBomb, 1, false,
			[]string{"R had put that DAT there in cycle 1", "S had last written the fatal cell itself in cycle 2"}},
		{"a bomb that it copied", "NOP 0\nMOV 9, 1\nJMP 0", "MOV 2, 4010\nJMP 0\nDAT 1, 1", replay.EnemyBomb, 1, false,
			[]string{"had first come from R"}},
		{"off the end", "NOP 0\nADD #1, 5", idle, replay.RanOffEnd, nobody, false,
			[]string{"ran off the end of its code", "at 2", "line 3, `ADD #1, 5`"}},
		{"off the end, onto a bomb that changed nothing", "NOP 0\nNOP 0", "MOV 2, 4002\nJMP 0\nDAT 1, 1",
			replay.RanOffEnd, nobody, false, []string{"R had last written the fatal cell"}},
		{"off the end by a skip", "SEQ 5, 6\nJMP 0", idle, replay.RanOffEnd, nobody, false, nil},
		{"off the end into trailing data", "NOP 0\nDAT 1", idle, replay.RanOffEnd, nobody, false,
			[]string{"line 3, `DAT 1`"}},
		{"data within the code", "NOP 0\nDAT 1\nJMP 0", idle, replay.RanIntoData, nobody, false,
			[]string{"ran into its own data"}},
		{"a start on data", "DAT 1\nJMP 0", idle, replay.RanIntoData, nobody, false, []string{"started on a DAT"}},
		{"a jump into nothing", "JMP 50", idle, replay.JumpedAstray, nobody, false, []string{"at 50", "`JMP 50`"}},
		{"an enemy's jump into nothing", idle, "MOV 2, 4000\nJMP 0\nJMP 50", replay.JumpedAstray, 1, false,
			[]string{"left its own code in cycle 2", "R had put that JMP there"}},
		{"an imp at a gate", "imp", "JMP 0, <-5", replay.Sabotaged, 1, false,
			[]string{"R had changed that instruction", "`JMP 0, <-5`"}},
		{"division", "DIV #0, 5\nJMP 0", idle, replay.DivisionByZero, nobody, false,
			[]string{"divided by zero", "`DIV #0, 5`"}},
		{"division by an enemy's zero", "MOD.AB 2, 3\nJMP -1\nDAT 7, 7", "MOV.A #0, 4002\nJMP 0",
			replay.DivisionByZero, 1, false, []string{"cell at 2", "R had last changed"}},
		{"stunned, then bombed", "NOP 0\nJMP -1", "MOV 4, 4000\nDJN 0, #50\nMOV 3, 3998\nJMP 0\nSPL 0",
			replay.EnemyBomb, 1, true, []string{"slowed by SPL bombs", "from 1 process to"}},
		{"caught in a pit", idle, "MOV 4, 4000\nDJN 0, #50\nMOV 5, 3\nJMP 0\nJMP 4005\nSPL 0", replay.EnemyBomb, 1, true,
			[]string{"left its own code in cycle 2", "In cycle 3 it first ran `SPL"}},
		{"its own SPLs are no stun", "SPL 0\nJMP -1", "DJN 0, #50\nMOV 3, 3999\nJMP 0", replay.EnemyBomb, 1, false, nil},
		{"stunned for good", "NOP 0\nJMP -1", "MOV 2, 4000\nJMP 0\nSPL 0", replay.Stunned, nobody, true,
			[]string{"8,000 processes"}},
		{"an imp", "imp", "imp", replay.Imp, nobody, false, []string{"was an imp"}},
		{"made an imp", idle, "imp", replay.Imp, nobody, false, []string{"had become an imp", "In cycle 4,001"}},
		{"a bomber", "ADD #4, 3\nMOV 2, @2\nJMP -2\nDAT 0, 0", "JMP 1\nJMP 0", replay.Looping, nobody, false,
			[]string{"cells 0 to 2 (its own lines 2 to 4)", "DATs"}},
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
			fate := fateOf(explain(t, replaytest.Battle(t, setup)), 0)
			if fate.Reason != test.reason || fate.Killer != test.killer || fate.Slowed != test.slowed {
				t.Errorf("got %+v", fate)
			}
			for _, words := range test.says {
				if !strings.Contains(fate.Text, words) {
					t.Errorf("%q is not in: %s", words, fate.Text)
				}
			}
		})
	}
}

func TestAReplicatorIsNoImp(t *testing.T) {
	for _, name := range []string{"paper", "mice"} {
		setup := replaytest.Setup(t, "94", name)
		setup.Rules.Cycles = 300 // before the copies overrun each other
		if text := explain(t, replaytest.Battle(t, setup)).String(); strings.Contains(text, "Imps") {
			t.Error(text)
		}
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
			d := debug(t, *battle.Setup)
			if _, err := d.RunUntil(t.Context(), replay.Dies(fate.Warrior)); err != nil {
				t.Fatal(err)
			}
			cycle := max(d.Now().Cycle(), fate.Cycle-1)
			step(t, d, -1)
			address, _ := d.Now().Next(fate.Warrior)
			isDAT, mark := d.Now().Cell(address).Opcode == redcode.DAT, d.Now().Mark(address)
			bombed := fate.Reason == replay.EnemyBomb || fate.Reason == replay.OwnBomb
			divided := fate.Reason == replay.DivisionByZero
			if address != fate.Address || cycle > fate.Cycle || isDAT == divided || bombed && mark.Cycle == 0 {
				t.Fatalf("seed %d: it died at %d, marked %+v, but: %+v", seed, address, mark, fate)
			}
		}
	}
	if len(seen) < 8 {
		t.Errorf("the rounds were too much alike: %v", seen)
	}
}

func BenchmarkExplain(b *testing.B) {
	battle := replaytest.Battle(b, replaytest.Setup(b, "94", "paper", "mice"))
	for b.Loop() {
		explain(b, battle)
	}
}
