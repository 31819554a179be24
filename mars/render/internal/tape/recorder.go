package tape

import (
	"encoding/binary"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
)

type numbers []byte

func (n *numbers) add(values ...int) {
	for _, value := range values {
		*n = binary.AppendVarint(*n, int64(value))
	}
}

// chunkSteps is how often a recorder learns its size.
const chunkSteps = 4096

// A cell is an instruction as the reader holds it.
type cell struct{ form, a, b, origin int32 }

// A precedent is the last step of one warrior with one form, which the next is likely to repeat.
type precedent struct {
	recipe    []int
	wording   replay.Wording
	wordingID int
}

// A recorder turns the steps of one stretch into codes. It keeps the core as the reader will have it.
type recorder struct {
	*glossary
	core []cell
	data *deflater

	recipes    [][]int
	recipeIDs  map[string]int
	precedents []precedent // for each form and warrior
	draft      recipe
	key        numbers

	// The chunk that is not written yet.
	codes       numbers
	steps       int
	firstRecipe int
}

// newRecorder writes the state from which a stretch starts.
func newRecorder(g *glossary, start *replay.Snapshot) *recorder {
	r := &recorder{glossary: g, data: newDeflater(), recipeIDs: map[string]int{}, draft: recipe{size: g.CoreSize}}
	r.core = make([]cell, g.CoreSize)
	var head numbers
	head.add(start.Cycle(), start.Steps(), start.Turn())
	for warrior := range start.Warriors {
		head.add(start.ProcessCount(warrior))
		previous := 0
		for _, address := range start.Processes(warrior) {
			head.add(address - previous)
			previous = address
		}
	}
	var columns [7]numbers
	var previous replay.Mark
	for address, mark := range start.Marks() {
		in := start.Cell(address)
		c := cell{g.form(in), in.A, in.B, g.origin(start, address)}
		r.core[address] = c
		cycle, from := mark.Cycle-previous.Cycle, mark.From-previous.From
		for i, value := range [...]int32{c.form, c.a, c.b, c.origin, mark.Owner, cycle, from} {
			columns[i].add(int(value))
		}
		previous = mark
	}
	r.data.write(append(head, slices.Concat(columns[:]...)...))
	return r
}

func (r *recorder) watch(step *mars.Step, now *replay.Snapshot) {
	if r.steps == chunkSteps {
		r.writeChunk()
	}
	r.steps++
	last := r.precedent(step, now)
	r.describe(step, now, last)
	if slices.Equal(r.draft.numbers, last.recipe) {
		r.codes = append(r.codes, 0)
		return
	}
	r.key = r.key[:0]
	r.key.add(r.draft.numbers...)
	id, known := r.recipeIDs[string(r.key)]
	if !known {
		id = len(r.recipes)
		r.recipeIDs[string(r.key)] = id
		r.recipes = append(r.recipes, slices.Clone(r.draft.numbers))
	}
	last.recipe = r.recipes[id]
	r.codes.add(1 + id)
}

// precedent returns that of a step, with the step's own wording.
func (r *recorder) precedent(step *mars.Step, now *replay.Snapshot) *precedent {
	index := int(r.core[step.PC].form)*len(r.Programs) + step.Warrior
	for len(r.precedents) <= index {
		r.precedents = append(r.precedents, precedent{})
	}
	last := &r.precedents[index]
	if wording := now.Wording(step); last.recipe == nil || wording != last.wording {
		last.wording, last.wordingID = wording, r.wording(wording)
	}
	return last
}

func (r *recorder) writeChunk() {
	var chunk numbers
	chunk.add(len(r.recipes) - r.firstRecipe)
	for _, recipe := range r.recipes[r.firstRecipe:] {
		chunk.add(len(recipe))
		chunk.add(recipe...)
	}
	chunk.add(r.steps)
	r.data.write(append(chunk, r.codes...))
	r.codes, r.steps, r.firstRecipe = r.codes[:0], 0, len(r.recipes)
}

// size is that of the chunks so far. The start is not counted until the first, so that every stretch has one.
func (r *recorder) size() int {
	if r.firstRecipe == 0 {
		return 0
	}
	return r.data.out.Len()
}

func (r *recorder) finish() []byte {
	r.writeChunk()
	return r.data.close()
}
