package mars

import (
	"context"
	"sync"

	"github.com/corebook/corebook/mars/internal/duel"
	"github.com/corebook/corebook/redcode"
)

// An Engine plays whole rounds between one set of programs, on one goroutine at
// a time. It learns from the rounds it has played, so keep it for a whole match.
type Engine struct {
	config   Config
	programs []redcode.Program
	unread   *PSpace // takes the stores when no program loads

	duel    *duel.Duel // nil where only the Machine can play
	machine Machine
}

var idleDuels = sync.Pool{New: func() any { return new(duel.Duel) }}

// NewEngine returns an Engine for the programs, which must not change while it is in use.
func NewEngine(config Config, programs []redcode.Program) (*Engine, error) {
	if err := config.Check(programs); err != nil {
		return nil, err
	}
	e := &Engine{config: config, programs: programs, machine: Machine{config: config}, unread: NewPSpace(config, programs)}
	if duel.Supported && len(programs) == 2 && config.CoreSize <= duel.MaxCoreSize && !config.limited() {
		e.duel = idleDuels.Get().(*duel.Duel)
		e.duel.Prepare(config.CoreSize, config.Processes, programs)
	}
	return e, nil
}

// Close gives the Engine's memory back for another to use.
func (e *Engine) Close() {
	if e.duel != nil {
		idleDuels.Put(e.duel)
		e.duel = nil
	}
}

// Play plays a round.
func (e *Engine) Play(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	if err := e.config.checkRound(len(e.programs), placement, pspace); err != nil {
		return Result{}, err
	}
	if pspace == nil {
		pspace = e.unread
	}
	if e.duel != nil {
		return e.playDuel(ctx, placement, pspace)
	}
	e.machine.load(e.programs, placement, pspace)
	for !e.machine.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		e.machine.RunTo(e.machine.Cycle() + stride)
	}
	return e.machine.Result(), nil
}

const stride = 1000

func (e *Engine) playDuel(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	d := e.duel
	d.Load(placement.At, placement.First, [2]duel.PSpace{pspace.of(0), pspace.of(1)})
	for d.Survivors() == 3 && d.Cycle() < e.config.Cycles {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		d.Run(min(stride, e.config.Cycles-d.Cycle()))
	}
	if e.config.FinishCycle {
		d.FinishCycle()
	}
	return Result{Survivors: d.Survivors(), Cycles: d.Cycle()}, nil
}
