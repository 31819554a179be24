// Package tape records a battle for the player in a browser.
//
// A tape says what each instruction did: where its operands led, which addresses it queued,
// which cells it wrote and with what, whose turn came next, and in which words replay tells
// all that. Its reader, tape.js, knows no opcode, mode or rule, and only applies those changes.
//
// A tape is a glossary, which is deflated JSON, and stretches. Each is a deflated list of varints:
//
//	stretch = cycle steps turn queue... forms as bs origins owners cycles froms chunk...
//	queue   = count difference...
//	chunk   = count recipe... count code...
//	recipe  = count number...
//
// The seven columns hold the core at the start; cycles and froms are differences from the cell
// before. Each code is one instruction: 1 + the index of its recipe, or 0 for the recipe that
// the same warrior last used for the same form. See recipe.go.
package tape

import (
	"bytes"
	"compress/flate"
	"context"
	_ "embed"
	"encoding/json"
	"math"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

// Script defines the class Tape, which reads what Record returns.
//
//go:embed tape.js
var Script string

const (
	// A stretch ends with the cycle in which it passes either limit. The steps cover a duel under any preset.
	mostSteps = 1_200_000
	mostBytes = 400_000

	// The last instructions of a battle that is cut short are added, if the tape then stays within bounds.
	endingSteps         = 10_000
	mostBytesWithEnding = 540_000
)

// A Tape is a recording, as JSON for tape.js.
type Tape struct {
	Glossary []byte   `json:"glossary"`
	Data     [][]byte `json:"data"` // of each stretch

	Stretches []Stretch        `json:"-"`
	End       *replay.Snapshot `json:"-"` // of the last stretch
}

// Size is that of the tape in bytes.
func (t *Tape) Size() int {
	size := len(t.Glossary)
	for _, data := range t.Data {
		size += len(data)
	}
	return size
}

// A Stretch runs from where one cycle is complete to where another is.
type Stretch struct{ From, To int }

// Record records a battle from a moment up to a cycle that it reaches, or as much of that as fits.
// If it does not all fit, withEnding adds the last cycles as a second stretch.
func Record(ctx context.Context, start *replay.Snapshot, to int, withEnding bool) (*Tape, error) {
	glossary, tape := newGlossary(start.Setup), &Tape{}
	if err := tape.add(ctx, glossary, start, to, math.MaxInt); err != nil {
		return nil, err
	}
	if withEnding && tape.End.Cycle() < to {
		ending, err := tape.End.Play(ctx, to-endingSteps/len(start.Warriors), nil)
		if err != nil {
			return nil, err
		}
		longer := *tape
		if err := longer.add(ctx, glossary, ending, to, math.MaxInt); err != nil {
			return nil, err
		}
		if longer.Size() <= mostBytesWithEnding {
			tape = &longer
		}
	}
	return tape, tape.finish(glossary)
}

// RecordSteps records so many instructions from a moment on, or those up to the end of the round.
func RecordSteps(ctx context.Context, start *replay.Snapshot, steps int) (*Tape, error) {
	glossary, tape := newGlossary(start.Setup), &Tape{}
	lastCycle := start.Rules.Cycles
	if steps == 0 {
		lastCycle = start.Cycle()
	}
	if err := tape.add(ctx, glossary, start, lastCycle, steps); err != nil {
		return nil, err
	}
	return tape, tape.finish(glossary)
}

// add records a stretch up to a cycle, for at most so many steps and while there is room.
func (t *Tape) add(ctx context.Context, g *glossary, start *replay.Snapshot, to, steps int) error {
	r := newRecorder(g, start)
	end, err := start.Play(ctx, to, func(step *mars.Step, now *replay.Snapshot) bool {
		r.watch(step, now)
		taken := now.Steps() - start.Steps()
		hasRoom := taken < mostSteps && r.size() <= mostBytes
		return taken < steps && (hasRoom || now.Cycle() < step.Cycle)
	})
	if err != nil {
		return err
	}
	t.Data = append(t.Data, r.finish())
	t.Stretches = append(t.Stretches, Stretch{start.Cycle(), end.Cycle()})
	t.End = end
	return nil
}

func (t *Tape) finish(g *glossary) error {
	text, err := json.Marshal(g)
	d := newDeflater()
	d.write(text)
	t.Glossary = d.close()
	return err
}

// A deflater compresses into memory, which cannot fail.
type deflater struct {
	out    bytes.Buffer
	writer *flate.Writer
}

func newDeflater() *deflater {
	d := &deflater{}
	d.writer, _ = flate.NewWriter(&d.out, 5)
	return d
}

// write leaves nothing buffered, so that the length of out tells the size.
func (d *deflater) write(data []byte) {
	_, _ = d.writer.Write(data)
	_ = d.writer.Flush()
}

func (d *deflater) close() []byte {
	_ = d.writer.Close()
	return d.out.Bytes()
}
