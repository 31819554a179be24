package replay

import (
	"context"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// Nobody stands for a warrior where there is none.
const Nobody = -1

// A Mark says who last wrote a cell, if only to count it up or down.
type Mark struct {
	Owner int32 // the warrior, or Nobody
	Cycle int32 // 0 if the cell is as it was loaded
	From  int32 // the address of the instruction that wrote it
}

// A Snapshot is a round at one moment.
type Snapshot struct {
	*Setup
	machine   *mars.Machine
	marks     []Mark
	origins   []origin
	territory []int

	last        *mars.Step // the latest instruction, in memory that the machine reuses
	lastOrigins stepOrigins
}

func start(setup *Setup) (*Snapshot, error) {
	machine, err := setup.newMachine()
	if err != nil {
		return nil, err
	}
	s := &Snapshot{
		Setup:     setup,
		machine:   machine,
		marks:     slices.Repeat([]Mark{{Owner: Nobody}}, setup.Rules.CoreSize),
		origins:   slices.Repeat([]origin{nowhere}, setup.Rules.CoreSize),
		territory: make([]int, len(setup.Warriors)),
	}
	for i, warrior := range setup.Warriors {
		for offset := range warrior.Code {
			address := s.Wrap(setup.Placement.At[i] + offset)
			s.mark(address, Mark{Owner: int32(i)})
			s.origins[address] = origin{int16(i), int16(offset)}
		}
	}
	return s, nil
}

func (s *Snapshot) clone() *Snapshot {
	clone := &Snapshot{Setup: s.Setup, machine: s.machine.Clone()}
	clone.marks, clone.territory = slices.Clone(s.marks), slices.Clone(s.territory)
	clone.origins = slices.Clone(s.origins)
	return clone
}

func (s *Snapshot) mark(address int, mark Mark) {
	if former := s.marks[address].Owner; former != Nobody {
		s.territory[former]--
	}
	s.territory[mark.Owner]++
	s.marks[address] = mark
}

// marker is a Snapshot as an observer, kept out of its public methods.
type marker Snapshot

func (m *marker) Observe(step *mars.Step) {
	m.last, m.lastOrigins.ran = step, m.origins[step.PC]
	for i := range step.Writes {
		write, origins := &step.Writes[i], &m.lastOrigins.written[i]
		(*Snapshot)(m).mark(write.Address, Mark{int32(step.Warrior), int32(step.Cycle), int32(step.PC)})
		origins.before = m.origins[write.Address]
		if write.Parts == mars.WholeCell {
			m.origins[write.Address] = originOfCopy(step, m.origins[step.A])
		}
		origins.after = m.origins[write.Address]
	}
}

// step runs one instruction. What it returns is valid until the next.
func (s *Snapshot) step() *mars.Step {
	s.machine.Step((*marker)(s))
	return s.last
}

// cloneStep returns a copy of a step that outlives the next.
func cloneStep(step *mars.Step) mars.Step {
	copied := *step
	copied.Reads = slices.Clone(step.Reads)
	copied.Writes = slices.Clone(step.Writes)
	copied.Queued = slices.Clone(step.Queued)
	if step.Store != nil {
		copied.Store = new(*step.Store)
	}
	return copied
}

// A Watcher sees an instruction, and the round as that left it. Both are valid
// only during the call. It returns false to stop the play.
type Watcher func(step *mars.Step, now *Snapshot) (more bool)

// Play returns the round as it is after the given cycle, or when the watcher,
// which may be nil, stopped it. The receiver stays as it is.
func (s *Snapshot) Play(ctx context.Context, cycle int, watch Watcher) (*Snapshot, error) {
	now := s.clone()
	for n := 0; !now.Done() && now.Cycle() < cycle; n++ {
		if err := now.poll(ctx, now.machine, n, cycle); err != nil {
			return nil, err
		}
		step := now.step()
		if watch != nil && !watch(step, now) {
			break
		}
	}
	return now, nil
}

// Cycle counts the cycles completed.
func (s *Snapshot) Cycle() int { return s.machine.Cycle() }

// Steps counts the instructions run.
func (s *Snapshot) Steps() int { return s.machine.Steps() }

// Done reports whether the round is over.
func (s *Snapshot) Done() bool { return s.machine.Done() }

// Result says how the round ended, once it is Done.
func (s *Snapshot) Result() mars.Result { return s.machine.Result() }

// Turn returns the warrior that moves next, or Nobody at the end.
func (s *Snapshot) Turn() int { return s.machine.Turn() }

// Cell returns what is at an address, which may be any number.
func (s *Snapshot) Cell(address int) redcode.Instruction { return s.machine.Cell(address) }

// Mark says who last wrote an address, which may be any number.
func (s *Snapshot) Mark(address int) Mark { return s.marks[s.Wrap(address)] }

// Marks returns the Mark of every cell, to be read only.
func (s *Snapshot) Marks() []Mark { return s.marks }

// Territory counts the cells that a warrior was the last to write.
func (s *Snapshot) Territory(warrior int) int { return s.territory[warrior] }

// Processes returns the addresses of a warrior's processes, the next first.
func (s *Snapshot) Processes(warrior int) []int { return s.machine.Processes(warrior) }

// ProcessCount counts a warrior's processes.
func (s *Snapshot) ProcessCount(warrior int) int { return s.machine.ProcessCount(warrior) }

// Next returns the address that a warrior runs next; ok is false if it is dead.
func (s *Snapshot) Next(warrior int) (address int, ok bool) {
	if s.ProcessCount(warrior) == 0 {
		return 0, false
	}
	return s.machine.Next(warrior), true
}

// Private returns a warrior's P-space as it is now, signed as in a disassembly.
func (s *Snapshot) Private(warrior int) []int {
	cells := s.machine.PSpace().Cells(warrior)
	for i, value := range cells {
		cells[i] = redcode.Signed(int32(value), s.Rules.CoreSize)
	}
	return cells
}

// Moment says in a few words how far the round is.
func (s *Snapshot) Moment() string { return s.moment(s.machine) }
