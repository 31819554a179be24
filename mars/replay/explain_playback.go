package replay

import (
	"context"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A playback is a round on a bare machine, with the debugger's edits that are still to come.
// It is what an explanation tries things out on, being many times faster than a Snapshot.
type playback struct {
	*mars.Machine
	edits []edit
}

func newPlayback(setup *Setup, edits []edit) (*playback, error) {
	machine, err := setup.newMachine()
	return &playback{machine, edits}, err
}

// loading returns the same round, in which the code of only some warriors is in the core.
// Each keeps its index and its P-space.
func (s *Setup) loading(warriors []int) *Setup {
	setup := *s
	setup.Progress, setup.Warriors = nil, slices.Clone(s.Warriors)
	for i, warrior := range s.Warriors {
		if !slices.Contains(warriors, i) {
			setup.Warriors[i] = &redcode.Warrior{Name: warrior.Name, Program: redcode.Program{PIN: warrior.PIN}}
		}
	}
	return &setup
}

func (p *playback) clone() *playback { return &playback{p.Clone(), p.edits} }

// alone returns a copy in which the other warriors never move again. Each edit
// still comes between the same two turns of the one that does.
func (p *playback) alone(warrior int) *playback {
	edits := slices.Clone(p.edits)
	for i := range edits {
		edits[i].steps = edits[i].turns[warrior]
	}
	return &playback{p.Alone(warrior), edits}
}

// applyEdits makes the edits that are due, and returns them.
func (p *playback) applyEdits() []edit {
	due := 0
	for ; due < len(p.edits) && p.edits[due].steps <= p.Steps(); due++ {
		_ = p.edits[due].apply(p.Machine) // It fails only for a warrior that is no longer playing.
	}
	made := p.edits[:due]
	p.edits = p.edits[due:]
	return made
}

// advance runs a short way towards so many steps. It stops where a warrior goes out.
func (p *playback) advance(steps int) {
	p.applyEdits()
	if len(p.edits) > 0 {
		steps = min(steps, p.edits[0].steps)
	}
	p.RunSteps(min(steps-p.Steps(), pollEvery))
}

// runTo runs until so many instructions have run, the round is over or the context ends.
func (p *playback) runTo(ctx context.Context, steps int) {
	for !p.Done() && p.Steps() < steps && ctx.Err() == nil {
		p.advance(steps)
	}
}

// step runs one instruction, and returns what it did, which is valid until the next.
func (p *playback) step() (step *mars.Step) {
	p.applyEdits()
	p.Step(mars.ObserverFunc(func(s *mars.Step) { step = s }))
	return step
}
