// Package tape records a battle for the player in a browser.
//
// A tape says what each instruction did: which addresses it queued, which cells
// it wrote and with what, and whose turn came next. Its reader, tape.js, knows no
// opcode, mode or rule, and only applies those changes.
//
// A tape is a deflated list of varints:
//
//	tape     = count recipe... count stretch...
//	recipe   = count number...
//	stretch  = cycle turn queue... forms as bs owners cycles froms count code...
//	queue    = count difference...
//
// The six columns of a stretch hold the core at its start. Each code after them is
// one instruction: 1 + the index of its recipe, or 0 for the recipe that the
// same warrior last used for the same form. See recipe.go.
package tape

import (
	"bytes"
	"compress/flate"
	"context"
	_ "embed"

	"github.com/corebook/corebook/mars/replay"
)

// Script defines the class Tape, which reads what Record returns.
//
//go:embed tape.js
var Script string

const (
	// A tape holds every instruction of up to mostSteps, which covers a duel under
	// any preset, unless it would then be over mostBytes.
	mostSteps = 1_200_000
	mostBytes = 400_000

	// Otherwise it holds up to mostStretches of stretchSteps each.
	mostStretches = 16
	stretchSteps  = 8000
	stretchCells  = 1 << 21 // in the cores at their starts
)

// A Tape is a recording, as JSON for tape.js.
type Tape struct {
	CoreSize  int              `json:"coreSize"`
	Warriors  int              `json:"warriors"`
	Forms     [][]string       `json:"forms"` // disassembly with %a and %b for the fields; last, that for a B of 0
	Data      []byte           `json:"data"`
	Stretches []Stretch        `json:"-"`
	End       *replay.Snapshot `json:"-"`
}

// A Stretch runs from where one cycle is complete to where another is.
type Stretch struct{ From, To int }

// Record records a stretch of a battle or, if that is too long, samples of it
// that include its start and its end.
func Record(ctx context.Context, battle *replay.Battle, whole Stretch) (*Tape, error) {
	cycles, warriors := whole.To-whole.From, len(battle.Warriors)
	if cycles <= mostSteps/warriors {
		tape, err := record(ctx, battle, []Stretch{whole})
		if err != nil || len(tape.Data) <= mostBytes || cycles*warriors <= mostStretches*stretchSteps {
			return tape, err
		}
	}
	length := stretchSteps / warriors
	for count := min(mostStretches, stretchCells/battle.Rules.CoreSize); ; count /= 2 {
		stretches := make([]Stretch, max(count, 2))
		for i := range stretches {
			from := whole.From + (cycles-length)*i/(len(stretches)-1)
			stretches[i] = Stretch{from, from + length}
		}
		tape, err := record(ctx, battle, stretches)
		if err != nil || len(tape.Data) <= mostBytes || count <= 2 {
			return tape, err
		}
	}
}

func record(ctx context.Context, battle *replay.Battle, stretches []Stretch) (*Tape, error) {
	r := newRecorder(battle.Setup)
	var end *replay.Snapshot
	var body numbers
	body.add(len(stretches))
	for _, stretch := range stretches {
		start, err := battle.Snapshot(ctx, stretch.From)
		if err != nil {
			return nil, err
		}
		r.begin(start, &body)
		end, err = start.Play(ctx, stretch.To, r.watch)
		if err != nil {
			return nil, err
		}
		body.add(end.Steps() - start.Steps())
		body = append(body, r.codes...)
	}

	var head numbers
	head.add(len(r.recipes))
	for _, recipe := range r.recipes {
		head.add(len(recipe))
		head.add(recipe...)
	}
	// Neither a valid level nor a write to memory can fail.
	var data bytes.Buffer
	deflate, _ := flate.NewWriter(&data, 5)
	_, _ = deflate.Write(append(head, body...))
	_ = deflate.Close()
	return &Tape{battle.Rules.CoreSize, len(battle.Warriors), r.forms, data.Bytes(), stretches, end}, nil
}
