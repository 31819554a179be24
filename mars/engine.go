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
	loads    bool // whether a round can read P-space
	stores   bool // whether a round can change P-space
	batch    int  // the cycles between two looks at the context, and for a state that repeats

	memo            *memo // nil unless a duel's result follows from its placement
	leapCredit      int   // the time, in cycles, that leaping may still waste; see leapShare
	simulator       func(*Engine, context.Context, Placement, *PSpace) (Result, error)
	counterPrepared bool
	*workspace
}

// A workspace is the memory that one Engine hands on to the next.
type workspace struct {
	leaper     leaper
	duel       threaded.Duel
	melee      threaded.Melee
	turns      turns // of a melee
	machine    Machine
	savedState savedState // of the machine, at an earlier cycle
	ownPSpace  *PSpace    // used when the caller gives none

	counter threaded.Counter // for Count, as are counts
	counts  []threaded.Counts
}

var idleWorkspaces = sync.Pool{New: func() any { return new(workspace) }}

// NewEngine returns an Engine for the programs, which must not change while it is in use.
func NewEngine(config Config, programs []redcode.Program) (*Engine, error) {
	if err := config.Check(programs); err != nil {
		return nil, err
	}
	e := &Engine{config: config, programs: programs, loads: UsesPSpace(programs), stores: uses(programs, redcode.STP)}
	e.batch = batchCycles(config.CoreSize)
	e.workspace = idleWorkspaces.Get().(*workspace)
	if len(programs) == 2 && !e.stores && !e.loads {
		e.memo = newMemo(config.CoreSize, programs)
		e.leaper.prepare(config, programs)
		// If even a tie is too short to earn one try of the leaper, the credit starts below zero.
		e.leapCredit = min(0, config.Cycles/leapShare-stepAllowance*cyclesPerStep)
	}
	switch {
	case !config.threadable():
		e.simulator = (*Engine).playMachine
	case len(programs) == 2:
		e.duel.Prepare(config.CoreSize, config.Processes, programs)
		e.simulator = (*Engine).playDuel
	default:
		e.melee.Prepare(config.CoreSize, config.Processes, programs)
		e.duel.Prepare(config.CoreSize, config.Processes, programs) // for the last two
		e.simulator = (*Engine).playMelee
	}
	return e, nil
}

// threadable reports whether the threaded code can play under these rules.
func (c *Config) threadable() bool {
	return threaded.Supported && c.CoreSize <= threaded.MaxCoreSize && !c.limited()
}

// ShareResults lets the Engine and another, of the same rules and programs, each look up the
// rounds that either has played. The other may be playing on another goroutine, or closed.
func (e *Engine) ShareResults(other *Engine) { e.memo = other.memo }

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
	result, known = e.tryLeaping(placement, true)
	if !known {
		var err error
		result, err = e.simulate(ctx, placement, pspace)
		if err != nil {
			return Result{}, err
		}
		e.leapCredit += result.Cycles / leapShare
	}
	e.memo.remember(placement, result)
	return result, nil
}

// The leaper is tried only while it has credit, which bounds what it can waste in a match. Its
// steps cost credit. A simulated round earns one part in leapShare of its cycles, and a leapt one half.
const leapShare = 25

func (e *Engine) tryLeaping(placement Placement, withOpenings bool) (result Result, known bool) {
	if e.leapCredit < 0 || e.config.limited() {
		return Result{}, false
	}
	result, known = e.leaper.play(placement, withOpenings)
	e.leapCredit -= e.leaper.steps * cyclesPerStep
	if known {
		e.leapCredit += result.Cycles / 2
	}
	return result, known
}

func (e *Engine) simulate(ctx context.Context, placement Placement, pspace *PSpace) (Result, error) {
	return e.simulator(e, ctx, placement, e.orOwn(pspace))
}

// orOwn returns the caller's P-space or, for nil, one that is as good as fresh.
func (e *Engine) orOwn(pspace *PSpace) *PSpace {
	if pspace != nil {
		return pspace
	}
	// A used P-space can serve again, unless the programs read it.
	if e.ownPSpace == nil || e.loads || !e.ownPSpace.suits(&e.config, len(e.programs)) {
		e.ownPSpace = NewPSpace(e.config, e.programs)
	}
	return e.ownPSpace
}
