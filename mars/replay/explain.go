package replay

import (
	"context"
	"math"
	"strings"

	"github.com/corebook/corebook/mars"
)

// A Reason is the kind of a warrior's fate.
type Reason string

// Why a warrior died.
const (
	EnemyBomb      Reason = "enemy bomb"       // a DAT that another warrior put there
	OwnBomb        Reason = "own bomb"         // a DAT that it put there itself
	RanOffEnd      Reason = "ran off the end"  // of its code, into cells that were DAT all along
	RanIntoData    Reason = "ran into data"    // a DAT within a warrior as it was loaded
	JumpedAstray   Reason = "jumped astray"    // into empty core
	Sabotaged      Reason = "sabotaged"        // an enemy changed a cell that it relied on, and that led to its death
	Misled         Reason = "misled"           // it saw or used an enemy's code or bombs, and that led to its death
	DivisionByZero Reason = "division by zero" // in DIV or MOD
	Edited         Reason = "edited"           // by a change in the debugger
)

// What a survivor was doing at the end.
const (
	Imp     Reason = "imp"     // copying a single instruction ahead of itself
	Stunned Reason = "stunned" // spending its turns on another's SPLs
	Looping Reason = "looping" // going round a few cells
	Running Reason = "running" // anything else
)

// A Fate is what became of one warrior.
type Fate struct {
	Warrior int
	Alive   bool
	Reason  Reason
	Slowed  bool // by another warrior's SPLs
	Cycle   int  // in which it died
	Address int  // that it died on
	Killer  int  // the enemy that turned its fate, or Nobody if alone it would not have outlived that cycle
	Line    int  // of its source, at which it was hit or went wrong; 0 if there is none

	Text  string   // with code in backquotes
	Spans []string // the same in pieces, words and code in turn, since a name too may hold a backquote
}

// An Explanation says why a round went as it did.
type Explanation struct {
	Outcome string
	Fates   []Fate // the dead in order of their death, then the living
}

// String returns a paragraph for the outcome and one for each fate. Code in
// them stands in backquotes.
func (e *Explanation) String() string {
	paragraphs := []string{e.Outcome + "."}
	for _, fate := range e.Fates {
		paragraphs = append(paragraphs, fate.Text)
	}
	return strings.Join(paragraphs, "\n\n")
}

// recentCycles is how many cycles show what a survivor was doing at the end.
const recentCycles = 1000

// explain replays a round with its edits for so many steps, which take that many cycles.
func explain(ctx context.Context, setup *Setup, edits []edit, cycles, steps int) (*Explanation, error) {
	blames, err := findBlames(ctx, setup, edits, steps)
	if err != nil {
		return nil, err
	}
	r := newRecorder(setup, cycles+1-min(recentCycles, (cycles+1)/2))
	end, fates, err := r.tellDeaths(ctx, edits, blames, cycles, steps)
	if err != nil {
		return nil, err
	}
	for warrior := range r.logs {
		if r.logs[warrior].end == nil {
			fates = append(fates, r.survival(warrior, end.ProcessCount(warrior)))
		}
	}
	return &Explanation{setup.moment(end), fates}, nil
}

// explainDeaths returns the fates of the dead alone, and so watches no further than the last death.
func explainDeaths(ctx context.Context, setup *Setup) ([]Fate, error) {
	blames, err := findBlames(ctx, setup, nil, math.MaxInt)
	if err != nil || len(blames) == 0 {
		return nil, err
	}
	last := blames[len(blames)-1]
	_, fates, err := newRecorder(setup, last.cycle+1).tellDeaths(ctx, nil, blames, last.cycle, last.steps)
	return fates, err
}

// tellDeaths records the round for so many steps, which take that many cycles. It returns how
// the round then stands, and a fate for each blame.
func (r *recorder) tellDeaths(
	ctx context.Context, edits []edit, blames []blame, cycles, steps int,
) (end *mars.Machine, fates []Fate, err error) {
	round, err := newPlayback(r.Setup, edits)
	if err != nil {
		return nil, nil, err
	}
	for _, b := range blames {
		r.expect(b)
	}
	if err := r.record(ctx, round, cycles, steps); err != nil {
		return nil, nil, err
	}
	for _, b := range blames {
		fate := r.death(b)
		// An enemy may have had a part in a death although the warrior would have lived no longer without it.
		if seen := r.logs[b.warrior].end; b.turning == nil && seen.involvesEnemy() {
			control, err := recordControl(ctx, r.Setup, edits, b)
			if err != nil {
				return nil, nil, err
			}
			fate = control.retold(fate, b, seen)
		}
		fates = append(fates, fate)
	}
	return round.Machine, fates, nil
}

// recordControl watches the run alone of a warrior that dies in it.
func recordControl(ctx context.Context, setup *Setup, edits []edit, b blame) (*recorder, error) {
	setup = setup.loading([]int{b.warrior})
	round, err := newPlayback(setup, edits)
	if err != nil {
		return nil, err
	}
	r := newRecorder(setup, b.cycle+1)
	return r, r.record(ctx, round.alone(b.warrior), b.cycle, b.cycle)
}
