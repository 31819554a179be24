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
// The debugger is tried in the same way, with the run without edits as its control.

// A verdict says who is to blame for a warrior's death.
type verdict struct {
	warrior   int
	steps     int // that the round had run when it was out
	cycle     int
	aloneDies int           // the cycle in which it dies in the control, or 0 if it outlives this one there
	turning   *turningPoint // nil if it has only itself to blame
}

// A turningPoint is an enemy's instruction, an enemy's loading or an edit that a warrior did not survive.
type turningPoint struct {
	culprit   int   // Nobody for the debugger
	cycle     int   // of the instruction; 0 for anything else
	edit      *edit // if it was one
	deviation *deviation
}

// A trial holds the experiments on one round.
type trial struct {
	ctx   context.Context
	setup *Setup
	edits []edit
	start *playback
	verdict
}

// judge returns a verdict for each warrior that dies within so many steps, in order of death.
func judge(ctx context.Context, setup *Setup, edits []edit, steps int) ([]verdict, error) {
	start, err := newPlayback(setup, edits)
	if err != nil {
		return nil, err
	}
	var verdicts []verdict
	for round := start.clone(); !round.Done() && round.Steps() < steps; {
		before := round.Result()
		round.advance(steps)
		for warrior := range setup.Warriors {
			if before.Survived(warrior) && round.ProcessCount(warrior) == 0 {
				t := trial{ctx, setup, edits, start, verdict{warrior: warrior, steps: round.Steps()}}
				t.findVerdict()
				verdicts = append(verdicts, t.verdict)
			}
		}
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

// findVerdict fills in the verdict. If the context ends it soon returns, with one that means nothing.
func (t *trial) findVerdict() {
	moments := t.lookBack()
	t.cycle = moments[0].Turns(t.warrior) + 1
	t.aloneDies = t.deathIn(t.control(t.edits))
	switch {
	case t.aloneDies == 0:
		t.turning = t.blameEnemy(moments)
	case len(t.edits) > 0 && t.deathIn(t.control(nil)) == 0:
		t.turning = t.blameEdit()
	}
}

// control returns the warrior's run alone, with the code of some enemies lying in the core.
func (t *trial) control(edits []edit, enemies ...int) *playback {
	round, _ := newPlayback(t.setup.loading(append([]int{t.warrior}, enemies...)), edits) // The whole setup was sound.
	return round.alone(t.warrior)
}

// deathIn plays a run alone up to the cycle of the real death. It returns the cycle in which
// the warrior died, or 0 if it is still alive.
func (t *trial) deathIn(alone *playback) int {
	alone.runTo(t.ctx, t.cycle)
	if alone.ProcessCount(t.warrior) > 0 {
		return 0
	}
	return alone.Cycle()
}

// lookBack returns the round just before the death, and at ever earlier moments back to the start.
func (t *trial) lookBack() []*playback {
	const growth = 4
	distance := 1
	for distance*growth < t.steps {
		distance *= growth
	}
	round, moments := t.start.clone(), []*playback{t.start}
	for ; distance > 0; distance /= growth {
		round.runTo(t.ctx, t.steps-distance)
		moments = append(moments, round.clone())
	}
	slices.Reverse(moments)
	return moments
}

func (t *trial) blameEnemy(moments []*playback) *turningPoint {
	lives := func(round *playback) bool { return t.deathIn(round.alone(t.warrior)) == 0 }
	latest := slices.IndexFunc(moments[1:], lives)
	if latest < 0 {
		return t.blameLoading()
	}
	safe, doomed := moments[latest+1], moments[latest].Steps()
	for doomed-safe.Steps() > 1 && t.ctx.Err() == nil {
		middle := safe.clone()
		middle.runTo(t.ctx, (safe.Steps()+doomed)/2)
		if lives(middle) {
			safe = middle
		} else {
			doomed = middle.Steps()
		}
	}
	after := safe.clone()
	after.applyEdits()
	without := after.alone(t.warrior)
	step := after.step()
	return &turningPoint{
		culprit: step.Warrior, cycle: step.Cycle, deviation: t.compare(after.alone(t.warrior), without),
	}
}

// blameLoading finds the enemy whose code is fatal even if it never moves.
func (t *trial) blameLoading() *turningPoint {
	var enemies []int
	for warrior := range t.setup.Warriors {
		if warrior != t.warrior {
			enemies = append(enemies, warrior)
		}
	}
	with := func(n int) *playback { return t.control(t.edits, enemies[:n]...) }
	n := t.fewestFatal(len(enemies), with)
	return &turningPoint{culprit: enemies[n-1], deviation: t.compare(with(n), with(n-1))}
}

func (t *trial) blameEdit() *turningPoint {
	n := t.fewestFatal(len(t.edits), func(n int) *playback { return t.control(t.edits[:n]) })
	fatal := &t.edits[n-1]
	with, without := t.control(t.edits[:n]), t.control(t.edits[:n-1])
	for _, run := range []*playback{with, without} {
		run.runTo(t.ctx, fatal.turns[t.warrior])
		run.applyEdits()
	}
	return &turningPoint{culprit: Nobody, edit: fatal, deviation: t.compare(with, without)}
}

// fewestFatal bisects a list of things that are fatal together, while none at all is safe. It
// returns an n such that the warrior dies with the first n, but lives with one fewer.
func (t *trial) fewestFatal(all int, with func(n int) *playback) int {
	return 1 + sort.Search(all-1, func(i int) bool { return t.deathIn(with(i+1)) != 0 })
}
