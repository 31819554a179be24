package replay

import (
	"context"
	"fmt"
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// A Profile is what a warrior does when it runs alone.
type Profile struct {
	*Battle
	Fate  Fate
	Stats mars.Stats
	Lines []LineCount // each line of the source that has an instruction, in order
	// Elsewhere counts the turns spent on cells that are a copy of no line, such as empty core.
	Elsewhere int
	SelfHit   *SelfHit   // nil if there is none
	Coverage  []Coverage // at the start, after each cycle at first and less often later, and at the end
}

// Covered returns the Coverage at the end.
func (p *Profile) Covered() Coverage { return p.Coverage[len(p.Coverage)-1] }

// A LineCount says how often a line of source ran, copies included.
type LineCount struct {
	redcode.Line
	Executed int
}

// A SelfHit is the first time that a warrior puts a different instruction over one of its own that
// has run, or over one that is no DAT and whose turn comes later.
type SelfHit struct {
	Cycle, Address int
	Line, By       int // the numbers of the source line that was hit and of the one that wrote, or 0
	Instruction    redcode.Instruction
}

// Coverage says how much of the core a warrior has attacked after so many cycles.
type Coverage struct {
	Cycle   int
	Bombed  int // distinct cells that it wrote, apart from changing numbers in its own code
	Scanned int // distinct cells that it tested with a comparison, JMZ or JMN, apart from its own code
	Gap     int // the longest row of cells that are neither
}

// NewProfile runs the only warrior of a setup until it dies or the cycles end.
func NewProfile(ctx context.Context, setup Setup) (*Profile, error) {
	if len(setup.Warriors) != 1 {
		return nil, fmt.Errorf("a profile is of one warrior, not of %d", len(setup.Warriors))
	}
	battle, err := New(ctx, setup)
	if err != nil {
		return nil, err
	}
	stats, err := battle.Stats(ctx)
	if err != nil {
		return nil, err
	}
	explanation, err := battle.Explain(ctx)
	if err != nil {
		return nil, err
	}
	now, err := start(battle.Setup)
	if err != nil {
		return nil, err
	}
	p := newProfiler(&Profile{Battle: battle, Fate: explanation.Fates[0], Stats: stats[0]})
	if _, err := now.Play(ctx, battle.Result.Cycles, p.watch); err != nil {
		return nil, err
	}
	return p.finish(), nil
}

// A profiler watches a round, and fills in a Profile.
type profiler struct {
	*Profile
	executed   []int // by offset
	cells      []profiledCell
	waiting    map[int]waitingHit // by address
	soFar      Coverage
	nextSample int
}

// A waitingHit fell on an instruction that had not run yet. It counts if a process gets there.
type waitingHit struct {
	SelfHit
	replaced redcode.Instruction
}

type profiledCell struct {
	ran             bool // one of the warrior's own instructions has run here
	bombed, scanned bool
}

func newProfiler(profile *Profile) *profiler {
	size := profile.Rules.CoreSize
	profile.Coverage = []Coverage{{Gap: size}}
	return &profiler{
		Profile: profile, executed: make([]int, len(profile.Warriors[0].Code)), cells: make([]profiledCell, size),
		waiting: map[int]waitingHit{},
	}
}

func (p *profiler) watch(step *mars.Step, now *Snapshot) bool {
	from := now.lastOrigins.ran
	if from.isSource() {
		p.executed[from.offset]++
	} else {
		p.Elsewhere++
	}
	if !p.cells[step.PC].ran {
		p.noteFirstRun(step, from)
	}
	for i := range step.Writes {
		p.noteWrite(step, &step.Writes[i], now.lastOrigins.written[i].before, from)
	}
	switch opcode := step.Instruction.Opcode; {
	case opcode == redcode.JMZ, opcode == redcode.JMN:
		p.noteScan(step, bRead(step))
	case slices.Contains(skipOpcodes, opcode):
		p.noteScan(step, step.A)
		p.noteScan(step, bRead(step))
	}
	if step.Cycle >= p.nextSample || now.Done() {
		p.sample(step.Cycle)
	}
	return true
}

// bRead returns the cell that a test's B-operand read. A write limit may have folded step.B
// elsewhere, but a test reads that cell last.
func bRead(step *mars.Step) int {
	if step.B == step.PC || len(step.Reads) == 0 || slices.Contains(step.Reads, step.B) {
		return step.B
	}
	return step.Reads[len(step.Reads)-1]
}

// noteFirstRun is for a step at a cell where none of the warrior's own instructions has run so far.
func (p *profiler) noteFirstRun(step *mars.Step, from origin) {
	p.cells[step.PC].ran = from.warrior != Nobody
	hit, isWaiting := p.waiting[step.PC]
	if isWaiting && step.Instruction != hit.replaced && (p.SelfHit == nil || hit.Cycle < p.SelfHit.Cycle) {
		p.SelfHit = &hit.SelfHit
	}
}

// noteWrite is given the origins of what the cell held, and of the instruction that wrote.
func (p *profiler) noteWrite(step *mars.Step, write *mars.Write, held, by origin) {
	cell, whole := &p.cells[write.Address], write.Parts == mars.WholeCell
	if whole && write.Before != write.After && p.SelfHit == nil {
		hit := SelfHit{step.Cycle, write.Address, p.lineNumber(held), p.lineNumber(by), write.After}
		_, isWaiting := p.waiting[write.Address]
		if cell.ran {
			p.SelfHit = new(hit)
		} else if write.Before.Opcode != redcode.DAT && !isWaiting {
			p.waiting[write.Address] = waitingHit{hit, write.Before}
		}
	}
	if !cell.bombed && (whole || !held.isSource()) {
		cell.bombed = true
		p.soFar.Bombed++
	}
}

func (p *profiler) noteScan(step *mars.Step, address int) {
	// A bomb is a copy of one of its lines too, so its own code is what has run or was loaded.
	cell := &p.cells[address]
	loaded := p.Wrap(address-p.Placement.At[0]) < len(p.executed)
	if !cell.scanned && !cell.ran && !loaded && address != step.PC {
		cell.scanned = true
		p.soFar.Scanned++
	}
}

// sample notes the coverage. Samples grow further apart, so that a long run has only some hundreds.
func (p *profiler) sample(cycle int) {
	const growth = 50
	p.nextSample = cycle + 1 + cycle/growth
	last := p.Covered()
	p.soFar.Cycle, p.soFar.Gap = cycle, last.Gap
	if p.soFar.Bombed != last.Bombed || p.soFar.Scanned != last.Scanned {
		p.soFar.Gap = p.largestGap()
	}
	p.Coverage = append(p.Coverage, p.soFar)
}

// largestGap measures the longest row of cells that have not been covered, round the end of the core too.
func (p *profiler) largestGap() int {
	isCovered := func(cell profiledCell) bool { return cell.bombed || cell.scanned }
	largest, gap := 0, 0
	for _, cell := range p.cells {
		gap++
		if isCovered(cell) {
			gap = 0
		}
		largest = max(largest, gap)
	}
	return max(largest, gap+slices.IndexFunc(p.cells, isCovered))
}

func (p *profiler) finish() *Profile {
	executed := map[int]int{}
	for offset, line := range p.Warriors[0].Lines {
		executed[line.Number] += p.executed[offset]
	}
	for _, line := range SourceLines(p.Warriors[0]) {
		p.Lines = append(p.Lines, LineCount{line, executed[line.Number]})
	}
	return p.Profile
}
