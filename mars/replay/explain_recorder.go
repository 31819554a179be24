package replay

import (
	"context"
	"maps"
	"slices"

	"github.com/corebook/corebook/mars"
)

// A keptStep is a step that a story will tell of, with the cells about it as they were before.
type keptStep struct {
	execution
	step  mars.Step
	cells map[int]provenance
}

// A death is the end of a warrior's last process.
type death struct {
	kind     mars.Death
	last     execution
	previous execution // what that process had run before; none if it had not
	divisor  int       // the address that a division took its zero from
	zero     provenance
}

// A recorder is the observer that gathers the facts for an Explanation. It follows each
// instruction through its copies and each process through its queue, so that a death can be
// traced back to a write, and that to a line of source.
type recorder struct {
	*Setup
	names      []string
	cells      []provenance
	logs       []warriorLog
	copiers    map[origin]bool // the lines that have copied themselves through a pointer, as those that copy code do
	recentFrom int             // the first cycle that counts as recent
}

func newRecorder(setup *Setup, recentFrom int) *recorder {
	r := &recorder{
		Setup:      setup,
		names:      setup.Names(),
		cells:      slices.Repeat([]provenance{newProvenance(nowhere)}, setup.Rules.CoreSize),
		logs:       make([]warriorLog, len(setup.Warriors)),
		copiers:    map[origin]bool{},
		recentFrom: recentFrom,
	}
	for i, warrior := range setup.Warriors {
		r.logs[i] = warriorLog{lastRun: []execution{{}}, peakProcesses: 1, kept: map[int]*keptStep{}}
		r.logs[i].recent = activity{cells: map[int]origin{}, moves: map[origin]moves{}}
		for offset := range warrior.Code {
			r.cells[r.Wrap(setup.Placement.At[i]+offset)] = newProvenance(origin{int16(i), int16(offset)})
		}
	}
	return r
}

// expect has the recorder keep the steps of a blame's turning point.
func (r *recorder) expect(b blame) {
	t := b.turning
	if t != nil && t.cycle > 0 {
		r.logs[t.killer].expect(t.cycle)
	}
	if t != nil && t.deviation != nil {
		r.logs[b.warrior].expect(t.deviation.step.Cycle, t.deviation.otherwise.Queued...)
	}
}

// record watches a round for so many steps, which take that many cycles.
func (r *recorder) record(ctx context.Context, round *playback, cycles, steps int) error {
	observers := []mars.Observer{r}
	for {
		for _, made := range round.applyEdits() {
			made.record(r, event{cycle: int32(round.Cycle() + 1), warrior: Nobody, origin: nowhere})
		}
		if round.Done() || round.Steps() == steps {
			return nil
		}
		if err := r.poll(ctx, round.Machine, round.Steps(), cycles); err != nil {
			return err
		}
		round.Step(observers...)
	}
}

// keep fills in a keptStep.
func (r *recorder) keep(s *keptStep, step *mars.Step, now *execution) {
	s.execution, s.step = *now, cloneStep(step)
	addresses := slices.Concat([]int{step.PC}, step.Reads, step.Queued, slices.Collect(maps.Keys(s.cells)))
	for _, write := range step.Writes {
		addresses = append(addresses, write.Address)
	}
	for _, address := range addresses {
		s.cells[address] = r.cells[address]
	}
}

func (r *recorder) Observe(step *mars.Step) {
	cell := &r.cells[step.PC]
	now := execution{event{int32(step.Cycle), int32(step.Warrior), int32(step.PC), step.Instruction, cell.origin}, *cell}
	log := &r.logs[step.Warrior]
	if step.Processes == 0 {
		log.end = &death{kind: step.Death, last: now, previous: log.lastRun[log.head]}
		if step.Death == mars.DividedByZero {
			log.end.divisor, log.end.zero = step.A, r.cells[step.A]
		}
	}
	if s := log.kept[step.Cycle]; s != nil {
		r.keep(s, step, &now)
	}
	if cell.origin.isLineOf(step.Warrior) && step.Death == mars.NoDeath {
		cell.ran = cell.origin
	}
	log.requeue(&now, len(step.Queued))
	stunned := r.isStun(step, &now)
	log.note(step, &now, stunned)
	if step.Cycle >= r.recentFrom {
		log.recent.note(step, &now, stunned, r.setsData(now.event))
	}
	source := originOfCopy(step, r.cells[step.A].content)
	for i := range step.Writes {
		write := &step.Writes[i]
		r.cells[write.Address].write(write, &now.event, source)
	}
	if source == now.origin && source.isSource() && isCopyThroughPointer(step) {
		r.copiers[source] = true
	}
}

// cellsFilled records that the debugger set a range of cells.
func (r *recorder) cellsFilled(cells Cells, byHand event) {
	for i := range cells.Count {
		cell := &r.cells[r.Wrap(cells.First+i)]
		*cell = provenance{origin: nowhere, content: nowhere, replaced: cell.origin, ran: cell.ran, placed: byHand}
	}
}

// queueReplaced records that the debugger gave a warrior new processes.
func (r *recorder) queueReplaced(warrior, processes int, byHand event) {
	log := &r.logs[warrior]
	log.lastRun, log.head = slices.Repeat([]execution{{event: byHand}}, processes), 0
}
