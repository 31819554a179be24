package mars

import "context"

// playMachine plays what the threaded code cannot. Like runDuel, it ends a round whose state repeats.
func (e *Engine) playMachine(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	m := &e.machine
	m.load(e.config, e.programs, placement, pspace)
	savedAt := 0
	for !m.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if savedAt > 0 && e.savedState.matches(m) {
			m.advance(m.stepsLeft, false)
			break
		}
		if e.saveIsDue(m.Cycle(), savedAt, e.config.Cycles) {
			e.savedState.save(m)
			savedAt = m.Cycle()
		}
		m.RunTo(m.Cycle() + e.batch)
	}
	return m.Result(), nil
}

// playMelee plays as runDuel does, and leaves the last two warriors to it.
func (e *Engine) playMelee(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	t, m := &e.turns, &e.melee
	t.start(&e.config, len(e.programs), placement.First)
	m.Load(placement.At, t.living, pspace.of)
	savedAt, savedLiving := 0, 0 // the cycle of the last SaveState, and how many lived then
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
		case t.turn == 0 && e.saveIsDue(t.cycle, savedAt, e.config.Cycles):
			m.SaveState(t.living)
			savedAt, savedLiving = t.cycle, len(t.living)
		}
		t.advance(m.Run(t.living, t.turn, t.until(t.cycle+e.batch)))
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

// runDuel plays a round in batches of cycles, and ends it early if its state repeats.
func (e *Engine) runDuel(ctx context.Context, cycles int) (Result, error) {
	d := &e.duel
	savedAt := 0
	for !d.Over() && d.Cycle() < cycles {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if d.Repeats() {
			return Result{Survivors: d.Survivors(), Cycles: cycles}, nil
		}
		if e.saveIsDue(d.Cycle(), savedAt, cycles) {
			d.SaveState()
			savedAt = d.Cycle()
		}
		d.Run(min(e.batch, cycles-d.Cycle()))
	}
	if e.config.FinishCycle {
		d.FinishCycle()
	}
	return Result{Survivors: d.Survivors(), Cycles: d.Cycle()}, nil
}
