package mars

import (
	"context"

	"github.com/corebook/corebook/redcode"
)

// An Engine plays whole rounds between one set of programs, on one goroutine at a time.
type Engine struct {
	config   Config
	programs []redcode.Program
	machine  Machine
	scratch  *PSpace
}

// NewEngine returns an Engine for the programs.
func NewEngine(config Config, programs []redcode.Program) (*Engine, error) {
	if err := config.Check(programs); err != nil {
		return nil, err
	}
	return &Engine{config: config, programs: programs, machine: Machine{config: config}, scratch: NewPSpace(config, programs)}, nil
}

// Play plays a round.
func (e *Engine) Play(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	if err := e.config.checkRound(len(e.programs), placement, pspace); err != nil {
		return Result{}, err
	}
	if pspace == nil {
		pspace = e.scratch
	}
	e.machine.load(e.programs, placement, pspace)
	for !e.machine.Done() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		e.machine.RunTo(e.machine.Cycle() + 10000)
	}
	return e.machine.Result(), nil
}

// Close gives the Engine's memory back for another to use.
func (e *Engine) Close() {}
