package replay_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

// gnomWithStepFour bombs its own JMP.
func gnomWithStepFour() replay.Setup {
	rules, _ := mars.Preset("86")
	gnom, _ := rules.Assemble(redcode.Source{Name: "Gnom", Text: "DAT -1\nstart ADD #4, -1\nMOV #0, @-2\nJMP -2"}, 1, 1)
	return replay.Setup{Rules: rules, Warriors: []*redcode.Warrior{gnom}, Placement: mars.Placement{At: []int{0}}}
}

func ExampleBattle_Explain() {
	battle, _ := replay.New(context.Background(), gnomWithStepFour())
	explanation, _ := battle.Explain(context.Background())
	fmt.Println(explanation.Outcome)
	fmt.Println(strings.NewReplacer(": ", ":\n", "). ", ").\n").Replace(explanation.Fates[0].Text))
	// Output:
	// Gnom dies in cycle 3
	// Gnom was killed by its own bomb:
	// in cycle 2 its line 3 (`MOV #0, @-2`) put a DAT on cell 3, over its line 4 (`JMP -2`).
	// In cycle 3 its last process ran that DAT.
}

func ExampleDebugger_BackUntil() {
	ctx := context.Background()
	d, _ := replay.Debug(gnomWithStepFour())
	_, _ = d.RunUntil(ctx, replay.Dies(0))
	_, _ = d.BackUntil(ctx, replay.Writes(replay.Anyone, 3))
	last, _ := d.History(ctx, 1)
	changes, _ := last[0].Briefly()
	fmt.Println(d.Now().Cycle(), changes)
	// Output: 2 3: JMP -2 → DAT 0
}
