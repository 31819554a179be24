package mars

import (
	"cmp"
	"context"
	"sync"

	"github.com/corebook/corebook/mars/internal/threaded"
	"github.com/corebook/corebook/redcode"
)

// An Engine plays whole rounds between one set of programs, on one goroutine at
// a time. It learns from the rounds it has played, so keep it for a whole match.
//
// Each round is answered by the first of these that can: the memo of earlier
// rounds, the leaper, the threaded code, the Machine.
type Engine struct {
	config   Config
	programs []redcode.Program
	loads    bool    // whether a round can read P-space
	stores   bool    // whether a round can change P-space
	unread   *PSpace // stands in when the caller gives none

	memo       *memo // nil unless a duel's result follows from its placement
	leapCredit int   // in cycles; the leaper is tried unless it is in debt
	player     func(*Engine, context.Context, Placement, *PSpace) (Result, error)
	*workspace
}

// A workspace is the memory that one Engine hands on to the next.
type workspace struct {
	leaper  leaper
	duel    threaded.Duel
	melee   threaded.Melee
	turns   turns // of a melee
	machine Machine
}

var idleWorkspaces = sync.Pool{New: func() any { return new(workspace) }}

// NewEngine returns an Engine for the programs, which must not change while it is in use.
func NewEngine(config Config, programs []redcode.Program) (*Engine, error) {
	if err := config.Check(programs); err != nil {
		return nil, err
	}
	e := &Engine{config: config, programs: programs, loads: UsesPSpace(programs), stores: uses(programs, redcode.STP)}
	e.workspace = idleWorkspaces.Get().(*workspace)
	if len(programs) == 2 && !e.stores && !e.loads {
		e.memo = newMemo(config.CoreSize, programs)
		e.leaper.prepare(config, programs)
		// Where even a tie is short, the leaper must wait until it has been paid for.
		e.leapCredit = min(0, config.Cycles/leapShare-stepAllowance*cyclesPerStep)
	}
	switch {
	case !threaded.Supported || config.CoreSize > threaded.MaxCoreSize || config.limited():
		e.player = (*Engine).playMachine
	case len(programs) == 2:
		e.duel.Prepare(config.CoreSize, config.Processes, programs)
		e.player = (*Engine).playDuel
	default:
		e.melee.Prepare(config.CoreSize, config.Processes, programs)
		e.player = (*Engine).playMelee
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
		// Only programs that load could tell a used one from a fresh one.
		if e.unread == nil || e.loads {
			e.unread = NewPSpace(e.config, e.programs)
		}
		pspace = e.unread
	}
	return e.player(e, ctx, placement, pspace)
}
