package replay

import (
	"context"
	"slices"
	"sort"
)

// Who is to blame for a death is found by experiment. The control is the warrior's run alone,
// from the same address and P-space and with the same edits. If it dies no later in the control,
// no enemy is to blame.
//
// Otherwise there is a moment at which its fate turned. Stop its enemies before they are loaded,
// and it outlives the cycle of its death; stop them just before that death, and it does not. So
// somewhere between there is one instruction of an enemy, or the loading of one, such that the
// warrior lives if its enemies stop before it, and dies if they stop after it. Bisection finds one.
// It starts from the death and looks back, since the latest such moment has most to do with it.
//
// The debugger is tested in the same way, with the run without edits as its control.

// A blame says who is to blame for a warrior's death.
type blame struct {
	warrior   int
	steps     int // that the round had run when it was out
	cycle     int
	aloneDies int           // the cycle in which it dies in the control, or 0 if it outlives this one there
	turning   *turningPoint // nil if it has only itself to blame
}

// A turningPoint is an enemy's instruction, an enemy's loading or an edit that a warrior did not survive.
type turningPoint struct {
	killer    int   // Nobody for the debugger
	cycle     int   // of the instruction; 0 for anything else
	edit      *edit // if it was one
	deviation *deviation
}

// An experiment finds the blame for one death, by playing the round again in other ways.
type experiment struct {
	ctx   context.Context
	setup *Setup
	edits []edit
	start *playback
	blame
}

// findBlames returns a blame for each warrior that dies within so many steps, in order of death.
func findBlames(ctx context.Context, setup *Setup, edits []edit, steps int) ([]blame, error) {
	start, err := newPlayback(setup, edits)
	if err != nil {
		return nil, err
	}
	var blames []blame
	for round := start.clone(); !round.Done() && round.Steps() < steps; {
		before := round.Result()
		round.advance(steps)
		for warrior := range setup.Warriors {
			if before.Survived(warrior) && round.ProcessCount(warrior) == 0 {
				e := experiment{ctx, setup, edits, start, blame{warrior: warrior, steps: round.Steps()}}
				e.run()
				blames = append(blames, e.blame)
			}
		}
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
	}
	return blames, nil
}

// run fills in the blame. If the context ends it soon returns, with one that means nothing.
func (e *experiment) run() {
	moments := e.lookBack()
	e.cycle = moments[0].Turns(e.warrior) + 1
	e.aloneDies = e.deathIn(e.control(e.edits))
	switch {
	case e.aloneDies == 0:
		e.turning = e.blameEnemy(moments)
	case len(e.edits) > 0 && e.deathIn(e.control(nil)) == 0:
		e.turning = e.blameEdit()
	}
}

// control returns the warrior's run alone, with the code of some enemies lying in the core.
func (e *experiment) control(edits []edit, enemies ...int) *playback {
	round, _ := newPlayback(e.setup.loading(append([]int{e.warrior}, enemies...)), edits) // The whole setup was sound.
	return round.alone(e.warrior)
}

// deathIn plays a run alone up to the cycle of the real death. It returns the cycle in which
// the warrior died, or 0 if it is still alive.
func (e *experiment) deathIn(alone *playback) int {
	alone.runTo(e.ctx, e.cycle)
	if alone.ProcessCount(e.warrior) > 0 {
		return 0
	}
	return alone.Cycle()
}

// lookBack returns the round just before the death, and at ever earlier moments back to the start.
func (e *experiment) lookBack() []*playback {
	const growth = 4
	distance := 1
	for distance*growth < e.steps {
		distance *= growth
	}
	round, moments := e.start.clone(), []*playback{e.start}
	for ; distance > 0; distance /= growth {
		round.runTo(e.ctx, e.steps-distance)
		moments = append(moments, round.clone())
	}
	slices.Reverse(moments)
	return moments
}

func (e *experiment) blameEnemy(moments []*playback) *turningPoint {
	lives := func(round *playback) bool { return e.deathIn(round.alone(e.warrior)) == 0 }
	latest := slices.IndexFunc(moments[1:], lives)
	if latest < 0 {
		return e.blameLoading()
	}
	safe, fatalSteps := moments[latest+1], moments[latest].Steps()
	for fatalSteps-safe.Steps() > 1 && e.ctx.Err() == nil {
		middle := safe.clone()
		middle.runTo(e.ctx, (safe.Steps()+fatalSteps)/2)
		if lives(middle) {
			safe = middle
		} else {
			fatalSteps = middle.Steps()
		}
	}
	after := safe.clone()
	after.applyEdits()
	without := after.alone(e.warrior)
	step := after.step()
	return &turningPoint{
		killer: step.Warrior, cycle: step.Cycle, deviation: e.compare(after.alone(e.warrior), without),
	}
}

// blameLoading finds the enemy whose code is fatal even if it never moves.
func (e *experiment) blameLoading() *turningPoint {
	var enemies []int
	for warrior := range e.setup.Warriors {
		if warrior != e.warrior {
			enemies = append(enemies, warrior)
		}
	}
	with := func(n int) *playback { return e.control(e.edits, enemies[:n]...) }
	n := e.fewestFatal(len(enemies), with)
	return &turningPoint{killer: enemies[n-1], deviation: e.compare(with(n), with(n-1))}
}

func (e *experiment) blameEdit() *turningPoint {
	n := e.fewestFatal(len(e.edits), func(n int) *playback { return e.control(e.edits[:n]) })
	fatal := &e.edits[n-1]
	with, without := e.control(e.edits[:n]), e.control(e.edits[:n-1])
	for _, run := range []*playback{with, without} {
		run.runTo(e.ctx, fatal.turns[e.warrior])
		run.applyEdits()
	}
	return &turningPoint{killer: Nobody, edit: fatal, deviation: e.compare(with, without)}
}

// fewestFatal bisects a list of things that are fatal together, while none at all is safe. It
// returns an n such that the warrior dies with the first n, but lives with one fewer.
func (e *experiment) fewestFatal(all int, with func(n int) *playback) int {
	return 1 + sort.Search(all-1, func(i int) bool { return e.deathIn(with(i+1)) != 0 })
}
