package mars

import (
	"cmp"
	"context"
	"sync"

	"github.com/corebook/corebook/mars/internal/duel"
	"github.com/corebook/corebook/redcode"
)

// An Engine plays whole rounds between one set of programs, on one goroutine at
// a time. It learns from the rounds it has played, so keep it for a whole match.
//
// Each round is answered by the first of these that can: the memo of earlier
// rounds, the leaper, the assembly code for duels, the Machine.
type Engine struct {
	config   Config
	programs []redcode.Program
	stores   bool    // whether a round can change P-space
	unread   *PSpace // stands in when the caller gives none

	memo       *memo // nil unless a duel's result follows from its placement
	leapCredit int   // in cycles; the leaper is tried unless it is in debt
	threaded   bool  // whether the assembly code can play
	*workspace
}

// A workspace is the memory that one Engine hands on to the next.
type workspace struct {
	leaper  leaper
	duel    duel.Duel
	machine Machine
}

var idleWorkspaces = sync.Pool{New: func() any { return new(workspace) }}

// NewEngine returns an Engine for the programs, which must not change while it is in use.
func NewEngine(config Config, programs []redcode.Program) (*Engine, error) {
	if err := config.Check(programs); err != nil {
		return nil, err
	}
	e := &Engine{config: config, programs: programs, stores: uses(programs, redcode.STP)}
	e.workspace = idleWorkspaces.Get().(*workspace)
	e.machine.config = config
	if len(programs) != 2 {
		return e, nil
	}
	if !e.stores && !UsesPSpace(programs) {
		e.memo = newMemo(config.CoreSize, programs)
		e.leaper.prepare(config, programs)
		// Where even a tie is short, the leaper must wait until it has been paid for.
		e.leapCredit = min(0, config.Cycles/leapShare-stepAllowance*cyclesPerStep)
	}
	if e.threaded = duel.Supported && config.CoreSize <= duel.MaxCoreSize && !config.limited(); e.threaded {
		e.duel.Prepare(config.CoreSize, config.Processes, programs)
	}
	return e, nil
}

// Close gives the Engine's memory back for another to use. It cannot play after that.
func (e *Engine) Close() {
	if e.workspace != nil {
		idleWorkspaces.Put(e.workspace)
		e.workspace = nil
	}
}

// Play plays a round, with the result that a Machine would give. The round changes
// pspace, which may be nil unless UsesPSpace. The caller records the result in it.
func (e *Engine) Play(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	if err := cmp.Or(ctx.Err(), e.config.checkRound(len(e.programs), placement, pspace)); err != nil {
		return Result{}, err
	}
	if e.memo == nil {
		return e.simulate(ctx, placement, pspace)
	}
	result, known := e.memo.recall(placement)
	if known {
		return result, nil
	}
	if result, known = e.tryLeaping(placement); !known {
		var err error
		if result, err = e.simulate(ctx, placement, pspace); err != nil {
			return Result{}, err
		}
		e.leapCredit += result.Cycles / leapShare
	}
	e.memo.remember(placement, result)
	return result, nil
}

// Leaping in vain may take one part in leapShare of the time spent simulating,
// and half of the time that it has saved.
const leapShare = 25

func (e *Engine) tryLeaping(placement Placement) (result Result, known bool) {
	if e.leapCredit < 0 || e.config.limited() {
		return Result{}, false
	}
	result, known = e.leaper.play(placement)
	if e.leapCredit -= e.leaper.steps * cyclesPerStep; known {
		e.leapCredit += result.Cycles / 2
	}
	return result, known
}

func (e *Engine) simulate(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	if pspace == nil {
		if e.unread == nil || e.memo == nil && UsesPSpace(e.programs) {
			e.unread = NewPSpace(e.config, e.programs)
		}
		pspace = e.unread
	}
	if e.threaded {
		return e.playDuel(ctx, placement, pspace)
	}
	const stride = 10_000 // cycles between looks at ctx
	e.machine.load(e.programs, placement, pspace)
	for !e.machine.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		e.machine.RunTo(e.machine.Cycle() + stride)
	}
	return e.machine.Result(), nil
}

// playDuel plays a round in strides. A state that repeats is a tie: it is
// marked at ever longer intervals and looked for after each stride.
func (e *Engine) playDuel(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	d, cycles := &e.duel, e.config.Cycles
	stride, nextMark := strideFor(e.config.CoreSize), e.config.CoreSize/2
	d.Load(placement.At, placement.First, [2]duel.PSpace{pspace.of(0), pspace.of(1)})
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
