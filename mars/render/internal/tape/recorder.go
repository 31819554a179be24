package tape

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/replay"
	"github.com/corebook/corebook/redcode"
)

type numbers []byte

func (n *numbers) add(values ...int) {
	for _, value := range values {
		*n = binary.AppendVarint(*n, int64(value))
	}
}

// A cell is an instruction as the reader holds it.
type cell struct{ form, a, b int }

// A recorder turns steps into codes. It keeps the core as the reader will have it.
type recorder struct {
	setup *replay.Setup
	core  []cell
	codes numbers

	forms   [][]string
	formIDs [redcode.NumOpcodes][redcode.NumModifiers][redcode.NumModes][redcode.NumModes]int // 1 + index

	recipes   [][]int
	recipeIDs map[string]int
	latest    [][]int // for each form and warrior, the recipe last used
	draft     recipe
	key       numbers
}

func newRecorder(setup *replay.Setup) *recorder {
	size := setup.Rules.CoreSize
	return &recorder{setup: setup, core: make([]cell, size), recipeIDs: map[string]int{}, draft: recipe{size: size}}
}

func (r *recorder) cell(instruction redcode.Instruction) cell {
	id := &r.formIDs[instruction.Opcode][instruction.Modifier][instruction.AMode][instruction.BMode]
	if *id == 0 {
		r.forms = append(r.forms, templates(instruction))
		r.latest = append(r.latest, make([][]int, len(r.setup.Warriors))...)
		*id = len(r.forms)
	}
	return cell{*id - 1, int(instruction.A), int(instruction.B)}
}

// templates disassembles a form. Some leave out a B-operand of 0.
func templates(form redcode.Instruction) []string {
	format := func(b int32) string {
		form.A, form.B = 111111, b
		return strings.Replace(form.Format(mars.MaxCoreSize), "111111", "%a", 1)
	}
	full, bare := strings.Replace(format(222222), "222222", "%b", 1), format(0)
	if bare == strings.Replace(full, "%b", "0", 1) {
		return []string{full}
	}
	return []string{full, bare}
}

// begin writes the state from which a stretch starts.
func (r *recorder) begin(now *replay.Snapshot, out *numbers) {
	r.codes = r.codes[:0]
	clear(r.latest)
	out.add(now.Cycle(), now.Turn())
	for warrior := range now.Warriors {
		out.add(now.ProcessCount(warrior))
		previous := 0
		for _, address := range now.Processes(warrior) {
			out.add(address - previous)
			previous = address
		}
	}
	var columns [6]numbers
	for address, mark := range now.Marks() {
		cell := r.cell(now.Cell(address))
		r.core[address] = cell
		for i, value := range [...]int{cell.form, cell.a, cell.b, int(mark.Owner), int(mark.Cycle), int(mark.From)} {
			columns[i].add(value)
		}
	}
	*out = append(*out, slices.Concat(columns[:]...)...)
}

func (r *recorder) watch(step *mars.Step, now *replay.Snapshot) bool {
	context := r.core[step.PC].form*len(r.setup.Warriors) + step.Warrior
	r.describe(step, now, r.latest[context])
	if slices.Equal(r.draft.numbers, r.latest[context]) {
		r.codes = append(r.codes, 0)
		return true
	}
	r.key = r.key[:0]
	r.key.add(r.draft.numbers...)
	id, known := r.recipeIDs[string(r.key)]
	if !known {
		id = len(r.recipes)
		r.recipeIDs[string(r.key)] = id
		r.recipes = append(r.recipes, slices.Clone(r.draft.numbers))
	}
	r.latest[context] = r.recipes[id]
	r.codes.add(1 + id)
	return true
}
