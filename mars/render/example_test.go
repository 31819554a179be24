package render_test

import (
	"context"
	"fmt"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

func ExampleSnapshot() {
	ctx := context.Background()
	rules, _ := mars.Preset("nano")
	dwarf, _ := rules.Assemble(redcode.Source{Name: "Dwarf", Text: "ADD #4, 3\nMOV 2, @2\nJMP -2\nDAT 0"}, 2, 1)
	imp, _ := rules.Assemble(redcode.Source{Name: "Imp", Text: "MOV 0, 1"}, 2, 1)
	battle, _ := replay.New(ctx, replay.Setup{Rules: rules, Warriors: []*redcode.Warrior{dwarf, imp},
		Placement: mars.Placement{At: []int{0, 40}}})
	now, _ := battle.Snapshot(ctx, 15)
	fmt.Println(render.Snapshot(now).Text) // and its PNG is the picture
	// Output:
	// Dwarf against Imp
	// After 15 cycles
	//
	//  0 Aaaa...a...a...a...a...a................bbbbbbbbbb
	// 50 bbbbbB........................
	//
	// a  Dwarf: 1 process, 9 cells; next ADD.AB #4, $3 at 0
	// b  Imp: 1 process, 16 cells; next MOV.I $0, $1 at 55
	// A letter is 1 cell, and says who wrote there; a capital is a process.
}
