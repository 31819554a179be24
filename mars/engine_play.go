package mars

import "context"

// cyclesPerLook is how long a round goes between looks at its context.
const cyclesPerLook = 1000

func (e *Engine) playMachine(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	m := &e.machine
	m.config = e.config
	for m.load(e.programs, placement, pspace); !m.Done(); m.RunTo(m.Cycle() + cyclesPerLook) {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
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
		t.advance(e.melee.Run(t.living, t.turn, t.until(t.cycle+cyclesPerLook)))
	}
	return t.Result(), nil
}

// playDuel plays a round in strides. A state that repeats is a tie: it is
// marked at ever longer intervals and looked for after each stride.
func (e *Engine) playDuel(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	d, cycles := &e.duel, e.config.Cycles
	stride, nextMark := strideFor(e.config.CoreSize), e.config.CoreSize/2
	d.Load(placement.At, placement.First, pspace.of)
	for !d.Over() && d.Cycle() < cycles {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if d.AtMark() {
			return Result{Survivors: d.Survivors(), Cycles: cycles}, nil
		}
		if !e.stores && d.Cycle() >= nextMark && d.Cycle() < cycles/2 {
			d.Mark()
			nextMark = 2 * d.Cycle()
		}
		d.Run(min(stride, cycles-d.Cycle()))
	}
	if e.config.FinishCycle {
		d.FinishCycle()
	}
	return Result{Survivors: d.Survivors(), Cycles: d.Cycle()}, nil
}

// strideFor returns some hundreds of cycles that go evenly into a lap of the
// core, or the reverse. Pointers come back after whole laps, so periods do too.
func strideFor(coreSize int) int {
	const short, long = 64, 800
	if coreSize < short {
		return coreSize * (short / coreSize)
	}
	parts := max(1, coreSize/long)
	for coreSize%parts != 0 {
		parts--
	}
	return coreSize / parts
}
