package mars

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/corebook/corebook/mars/internal/threaded"
)

// Stats count what one warrior did in a round.
type Stats struct {
	Executed      int // instructions
	Spawned       int // processes added by SPL
	PeakProcesses int
	Written       int // distinct cells that it changed or overwrote; loading does not count
	Touched       int // distinct cells that it ran, read or wrote
}

// Count plays a round as Play does, and also returns the Stats of each warrior.
// Like Play, it tries the leaper, then the threaded code, then the Machine.
func (e *Engine) Count(ctx context.Context, placement Placement, pspace *PSpace) (Result, []Stats, error) {
	if err := cmp.Or(ctx.Err(), e.config.checkRound(len(e.programs), placement, pspace)); err != nil {
		return Result{}, nil, err
	}
	c := e.newCount()
	if e.memo != nil {
		result, leapt := e.tryLeaping(placement, false)
		if leapt {
			c.addLeaps(&e.leaper, result)
			return result, c.stats(), nil
		}
	}
	simulate := e.countOnMachine
	if e.config.threadable() {
		simulate = e.countThreaded
	}
	result, err := simulate(ctx, placement, e.orOwn(pspace), c)
	if err != nil {
		return Result{}, nil, err
	}
	e.leapCredit += result.Cycles / leapShare
	return result, c.stats(), nil
}

// A count gathers the Stats of a round. Both of its slices go by warrior.
type count struct {
	warriors []threaded.Counts
	executed []int
}

func (e *Engine) newCount() count {
	warriors, marks := len(e.programs), 2*e.config.CoreSize
	e.counts = slices.Grow(e.counts[:0], warriors)[:warriors]
	for i, old := range e.counts {
		e.counts[i] = threaded.Counts{Marks: slices.Grow(old.Marks[:0], marks)[:marks], Peak: 1}
		clear(e.counts[i].Marks)
	}
	return count{e.counts, make([]int, warriors)}
}

func (c count) stats() []Stats {
	stats := make([]Stats, len(c.warriors))
	for i, w := range c.warriors {
		stats[i] = Stats{
			Executed: c.executed[i], Spawned: w.Spawned, PeakProcesses: w.Peak,
			Written: bytes.Count(w.Marks, []byte{threaded.Written}), Touched: bytes.Count(w.Marks, []byte{threaded.Touched}),
		}
	}
	return stats
}

func markRead(marks []byte, address int) { marks[2*address] = threaded.Touched }

func markWritten(marks []byte, address int) {
	binary.LittleEndian.PutUint16(marks[2*address:], threaded.Touched|threaded.Written<<8)
}

// advance is that of turns, and counts each turn for the warrior that had it.
func (c count) advance(t *turns, steps int, out bool) {
	living := len(t.living)
	for wait := range living {
		c.executed[t.living[(t.turn+wait)%living]] += (steps - wait + living - 1) / living
	}
	t.advance(steps, out)
}

func (e *Engine) countOnMachine(ctx context.Context, placement Placement, pspace *PSpace, c count) (Result, error) {
	const stepsPerPoll = 1000
	m, effect := &e.machine, &e.machine.effect
	m.load(e.config, e.programs, placement, pspace)
	for !m.Done() {
		if m.steps%stepsPerPoll == 0 && ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		warrior := m.Turn()
		m.Step()
		w := &c.warriors[warrior]
		c.executed[warrior]++
		w.Spawned += int(effect.queuedCount / 2)
		w.Peak = max(w.Peak, m.ProcessCount(warrior))
		markRead(w.Marks, int(effect.pc))
		for _, address := range effect.reads.list() {
			markRead(w.Marks, int(address))
		}
		for i := range effect.writeCount {
			markWritten(w.Marks, int(effect.writes[i].address))
		}
	}
	return m.Result(), nil
}

// countThreaded plays in batches of cycles and looks for a state that repeats, as runDuel does.
func (e *Engine) countThreaded(ctx context.Context, placement Placement, pspace *PSpace, c count) (Result, error) {
	if !e.counterPrepared {
		e.counter.Prepare(e.config.CoreSize, e.config.Processes, e.programs)
		e.counterPrepared = true
	}
	t, code := &e.turns, &e.counter
	t.start(&e.config, len(e.programs), placement.First)
	code.Load(placement.At, t.living, pspace.of)
	var saved []threaded.Counts // at the last SaveState, unless a warrior has gone out since
	savedAt, savedSteps := 0, 0
	for !t.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if saved != nil && code.Repeats(t.living) {
			c.skipPeriods(t, t.steps-savedSteps, saved)
			saved, savedAt = nil, e.config.Cycles // No other save will be due.
			continue
		}
		if t.turn == 0 && e.saveIsDue(t.cycle, savedAt, e.config.Cycles) {
			code.SaveState(t.living)
			saved, savedAt, savedSteps = slices.Clone(c.warriors), t.cycle, t.steps
		}
		steps, out := code.Run(t.living, t.turn, t.until(t.cycle+e.batch), c.warriors)
		c.advance(t, steps, out)
		if out {
			saved = nil
		}
	}
	return t.Result(), nil
}

// skipPeriods moves on by whole periods of a round that repeats every so many steps. They use
// no new cells and reach no new peak, so only their turns and their splits need counting.
func (c count) skipPeriods(t *turns, period int, periodAgo []threaded.Counts) {
	periods, skipped := t.stepsLeft/period, t.stepsLeft
	for i := range c.warriors {
		if spawned := c.warriors[i].Spawned - periodAgo[i].Spawned; spawned > 0 {
			c.warriors[i].Spawned += periods * spawned
			skipped = periods * period // The last, partial period must be played to count its splits.
		}
	}
	if skipped > 0 {
		c.advance(t, skipped, false)
	}
}

// addLeaps counts a round that was just leapt, without openings. Beyond the cells that its
// first two laps used, a loop uses only those that it writes, and these are in the log.
func (c count) addLeaps(l *leaper, result Result) {
	core := &l.core
	end := 2 * result.Cycles
	if !result.Survived(core.first) && !l.machine.config.FinishCycle {
		end-- // The second mover did not get its last turn.
	}
	for i := range l.warriors {
		c.executed[i] = (end + 1 - (i ^ core.first)) / 2
		for _, address := range core.tracked {
			if l.warriors[i].written&core.setOf(address) != 0 {
				markWritten(c.warriors[i].Marks, int(address))
			} else if l.warriors[i].touched&core.setOf(address) != 0 {
				markRead(c.warriors[i].Marks, int(address))
			}
		}
	}
	for i := range core.log {
		s := &core.log[i]
		writes := min(s.countBefore(end), max(1, s.solver.period.n))
		markProgression(c.warriors[s.time%2^core.first].Marks, s.address, writes)
	}
}

// markProgression marks so many cells as written. It goes up the core a lap at a time,
// so that the processor need not wait for each address to be wrapped.
func markProgression(marks []byte, addresses progression, count int) {
	size := len(marks) / 2
	address, stride := int(addresses.first), int(addresses.stride)
	if 2*stride > size && count > 0 {
		address, stride = int(addresses.at(count-1, int32(size))), size-stride
	}
	for ; count > 0; address -= size {
		for ; count > 0 && address < size; address += stride {
			markWritten(marks, address)
			count--
		}
	}
}
