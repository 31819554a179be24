package mars

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A Machine is a round in progress.
type Machine struct {
	config Config
	core   []cell
	queues []queue
	pspace *PSpace

	turns

	effect effect // of the last watched instruction
	step   Step   // the same for observers; its slices are reused
	store  Store
}

// NewMachine loads the programs, ready for the first instruction. The round
// changes pspace; nil stands for a fresh one. A lone warrior runs until it dies
// or the cycles end.
func NewMachine(config Config, programs []redcode.Program, placement Placement, pspace *PSpace) (*Machine, error) {
	if err := cmp.Or(config.Check(programs), config.checkRound(len(programs), placement, pspace)); err != nil {
		return nil, err
	}
	if pspace == nil {
		pspace = NewPSpace(config, programs)
	}
	m := new(Machine)
	m.load(config, programs, placement, pspace)
	return m, nil
}

// load starts a round, in the memory of the last one if there was one.
func (m *Machine) load(config Config, programs []redcode.Program, placement Placement, pspace *PSpace) {
	size := config.CoreSize
	if len(m.core) != size || len(m.queues) != len(programs) {
		m.core, m.queues = make([]cell, size), make([]queue, len(programs))
	} else {
		clear(m.core)
	}
	m.config, m.pspace = config, pspace
	m.start(&m.config, len(programs), placement.First)
	for _, warrior := range m.living {
		program, at := programs[warrior], placement.At[warrior]
		for offset, in := range program.Code {
			m.core[wrap(int32(at+offset), int32(size))] = pack(in)
		}
		m.queues[warrior].reset(reduce(at+program.Start, size))
	}
}

// Step runs one instruction and tells the observers of it. It returns false,
// and does nothing, if the round is over.
func (m *Machine) Step(observers ...Observer) bool {
	if m.Done() {
		return false
	}
	warrior := m.living[m.turn]
	m.executeWatched(warrior, &m.effect)
	if len(observers) > 0 {
		m.describe(warrior)
	}
	m.advance(1, m.queues[warrior].len() == 0)
	for _, observer := range observers {
		observer.Observe(&m.step)
	}
	return true
}

// RunTo runs, unwatched, until that many cycles are complete or the round is over.
func (m *Machine) RunTo(cycle int) {
	cycle = min(cycle, m.config.Cycles)
	for !m.Done() && m.cycle < cycle {
		m.RunSteps(m.until(cycle))
	}
}

// RunSteps runs up to most instructions, unwatched. It stops early once a warrior is out.
func (m *Machine) RunSteps(most int) {
	most = min(most, m.stepsLeft)
	if most > 0 && !m.config.limited() {
		m.advance(m.execute(most))
		return
	}
	for living := len(m.living); most > 0 && len(m.living) == living; most-- {
		m.Step()
	}
}

// Config returns the rules.
func (m *Machine) Config() Config { return m.config }

// PSpace returns the P-space that the round is changing.
func (m *Machine) PSpace() *PSpace { return m.pspace }

// Cell returns the instruction at an address, which wraps around the core.
func (m *Machine) Cell(address int) redcode.Instruction {
	return m.core[reduce(address, len(m.core))].unpack()
}

// SetCell replaces the instruction at an address. The address and the fields wrap.
func (m *Machine) SetCell(address int, in redcode.Instruction) {
	size := len(m.core)
	in.A, in.B = reduce(int(in.A), size), reduce(int(in.B), size)
	m.core[reduce(address, size)] = pack(in)
}

// ProcessCount counts a warrior's processes.
func (m *Machine) ProcessCount(warrior int) int { return m.queues[warrior].len() }

// Next returns the address of a warrior's next process, or -1 if it is out.
func (m *Machine) Next(warrior int) int {
	if m.ProcessCount(warrior) == 0 {
		return -1
	}
	return int(m.queues[warrior].waiting()[0])
}

// Processes returns the addresses of a warrior's processes, next first.
func (m *Machine) Processes(warrior int) []int {
	addresses := make([]int, m.ProcessCount(warrior))
	for i, address := range m.queues[warrior].waiting() {
		addresses[i] = int(address)
	}
	return addresses
}

// SetProcesses replaces a living warrior's queue, next first. The addresses wrap.
func (m *Machine) SetProcesses(warrior int, addresses []int) error {
	if m.ProcessCount(warrior) == 0 {
		return errors.New("a warrior that is out cannot be given processes")
	}
	if len(addresses) < 1 || len(addresses) > m.config.Processes {
		return fmt.Errorf("a warrior has from 1 to %d processes, not %d", m.config.Processes, len(addresses))
	}
	m.queues[warrior] = queue{}
	for _, address := range addresses {
		m.queues[warrior].push(reduce(address, len(m.core)))
	}
	return nil
}

// Clone returns a Machine that goes on from here on its own, with its own P-space.
func (m *Machine) Clone() *Machine {
	clone := *m
	clone.core, clone.living = slices.Clone(m.core), slices.Clone(m.living)
	clone.pspace = m.pspace.Clone()
	clone.step = Step{}
	clone.queues = make([]queue, len(m.queues))
	for i := range m.queues {
		clone.queues[i].addresses = slices.Clone(m.queues[i].waiting())
	}
	return &clone
}

// Alone returns a Clone in which a living warrior plays on by itself, among whatever the
// others have left in the core. Its Steps and its Cycle both count that warrior's turns.
func (m *Machine) Alone(warrior int) *Machine {
	alone, had := m.Clone(), m.Turns(warrior)
	alone.turns = turns{living: []int{warrior}, cycle: had, steps: had, stepsLeft: m.config.Cycles - had}
	for other := range alone.queues {
		if other != warrior {
			alone.queues[other] = queue{}
		}
	}
	return alone
}
