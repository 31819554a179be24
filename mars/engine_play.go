package mars

import "context"

// cyclesPerPoll is how long a round runs between checks of its context.
const cyclesPerPoll = 1000

func (e *Engine) playMachine(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	m := &e.machine
	m.config = e.config
	m.load(e.programs, placement, pspace)
	for !m.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		m.RunTo(m.Cycle() + cyclesPerPoll)
	}
	return m.Result(), nil
}

func (e *Engine) playMelee(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	t := &e.turns
	t.start(&e.config, len(e.programs), placement.First)
	e.melee.Load(placement.At, t.living, pspace.of)
	for !t.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		t.advance(e.melee.Run(t.living, t.turn, t.until(t.cycle+cyclesPerPoll)))
	}
	return t.Result(), nil
}

// playDuel plays a round in batches of cycles, and ends it early if its state repeats. Unless
// P-space changes, the core and the queues decide all that follows, so such a round is a tie.
// As in Brent's cycle detection, the state is saved at doubling intervals and compared after
// each batch.
func (e *Engine) playDuel(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	d, cycles := &e.duel, e.config.Cycles
	batch, nextSave := batchCycles(e.config.CoreSize), e.config.CoreSize/2
	d.Load(placement.At, placement.First, pspace.of)
	for !d.Over() && d.Cycle() < cycles {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if d.Repeats() {
			return Result{Survivors: d.Survivors(), Cycles: cycles}, nil
		}
		if !e.stores && d.Cycle() >= nextSave && d.Cycle() < cycles/2 {
			d.SaveState()
			nextSave = 2 * d.Cycle()
		}
		d.Run(min(batch, cycles-d.Cycle()))
	}
	if e.config.FinishCycle {
		d.FinishCycle()
	}
	return Result{Survivors: d.Survivors(), Cycles: d.Cycle()}, nil
}

// batchCycles returns some hundreds of cycles that divide the core size, or are a multiple of it.
// A pointer comes back after whole laps of the core, so a period is likely to be whole batches.
func batchCycles(coreSize int) int {
	const short, long = 64, 800
	if coreSize < short {
		return coreSize * (short / coreSize)
	}
	return smallestPart(coreSize, max(1, coreSize/long))
}
