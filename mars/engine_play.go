package mars

import "context"

// cyclesPerPoll is how long a round runs between checks of its context.
const cyclesPerPoll = 1000

// playMachine plays what the threaded code cannot. Like runDuel, it ends a round whose state repeats.
func (e *Engine) playMachine(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	m := &e.machine
	batch, nextSave := batchCycles(e.config.CoreSize), e.config.CoreSize/2
	saved := false
	m.config = e.config
	m.load(e.programs, placement, pspace)
	for !m.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if saved && e.savedState.matches(m) {
			m.advance(m.stepsLeft, false)
			break
		}
		if !e.stores && m.Cycle() >= nextSave && m.Cycle() < e.config.Cycles/2 {
			e.savedState.save(m)
			saved, nextSave = true, 2*m.Cycle()
		}
		m.RunTo(m.Cycle() + batch)
	}
	return m.Result(), nil
}

// playMelee plays as runDuel does, and leaves the last two warriors to it.
func (e *Engine) playMelee(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	t, m := &e.turns, &e.melee
	t.start(&e.config, len(e.programs), placement.First)
	m.Load(placement.At, t.living, pspace.of)
	batch, nextSave := batchCycles(e.config.CoreSize), e.config.CoreSize/2
	savedLiving := 0 // how many lived at the last SaveState
	for !t.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		switch {
		case len(t.living) == 2 && !e.config.FinishCycle:
			if err := e.playLastTwo(ctx); err != nil {
				return Result{}, err
			}
			return t.Result(), nil
		case savedLiving == len(t.living) && m.Repeats(t.living):
			t.advance(t.stepsLeft, false)
			return t.Result(), nil
		case !e.stores && t.turn == 0 && t.cycle >= nextSave && t.cycle < e.config.Cycles/2:
			m.SaveState(t.living)
			savedLiving, nextSave = len(t.living), 2*t.cycle
		}
		t.advance(m.Run(t.living, t.turn, t.until(t.cycle+batch)))
	}
	return t.Result(), nil
}

// playLastTwo plays the rest of a melee as a duel, which is faster.
func (e *Engine) playLastTwo(ctx context.Context) error {
	t, d := &e.turns, &e.duel
	if t.stepsLeft%2 == 1 { // A duel plays whole cycles.
		t.advance(e.melee.Run(t.living, t.turn, 1))
	}
	if t.Done() {
		return nil
	}
	d.TakeOver(&e.melee, [2]int{t.living[t.turn], t.living[1-t.turn]})
	result, err := e.runDuel(ctx, t.stepsLeft/2)
	if err != nil {
		return err
	}
	steps := 2 * result.Cycles
	if !result.Survived(0) {
		steps-- // The second mover did not get its last turn.
	}
	t.advance(steps, d.Over())
	return nil
}

func (e *Engine) playDuel(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	e.duel.Load(placement.At, placement.First, pspace.of)
	return e.runDuel(ctx, e.config.Cycles)
}

// runDuel plays a round in batches of cycles, and ends it early if its state repeats. Unless
// P-space changes, the core and the queues decide all that follows, so such a round is a tie.
// As in Brent's cycle detection, the state is saved at doubling intervals and compared after
// each batch.
func (e *Engine) runDuel(ctx context.Context, cycles int) (Result, error) {
	d := &e.duel
	batch, nextSave := batchCycles(e.config.CoreSize), e.config.CoreSize/2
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
