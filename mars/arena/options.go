package arena

import (
	"context"
	"errors"
	"fmt"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// All is the number of rounds that means every placement of a duel with each first mover.
const All = -1

// Options say how matches are played.
type Options struct {
	Config mars.Config
	Rounds int    // of each match: 1 to MaxRounds, or All
	Series Series // such as Random(seed); with All, only PMARSPermuted has an effect
	Runner Runner // nil is Local{}

	// Progress, if set, is called as rounds end: from any goroutine, one call at
	// a time, and many thousand times a second. Play waits while it runs.
	Progress func(Progress)
}

// Progress says how far a piece of work has come.
type Progress struct {
	Done, Total int    // in rounds, unless the function at work says otherwise
	Tally       *Tally // the rounds so far of a single match, else nil; valid during the call
}

// Validate reports impossible rules or numbers of rounds.
func (o Options) Validate() error {
	if o.Rounds != All && (o.Rounds < 1 || o.Rounds > MaxRounds) {
		return fmt.Errorf("rounds must be from 1 to %d, not %d", MaxRounds, o.Rounds)
	}
	return o.Config.Validate()
}

// MaxMatches limits how often the same warriors meet in one call.
const MaxMatches = 100_000

// ValidateMatches is Validate for so many independent matches.
func (o Options) ValidateMatches(matches int) error {
	if err := o.Validate(); err != nil {
		return err
	}
	switch {
	case matches < 1 || matches > MaxMatches:
		return fmt.Errorf("matches must be from 1 to %d, not %d", MaxMatches, matches)
	case matches > 1 && o.Rounds == All:
		return errors.New("matches of all placements would be all alike: for several matches, give a number of rounds")
	case o.Rounds > MaxRounds/matches:
		return fmt.Errorf("%d matches of %d rounds are past the limit of %d rounds", matches, o.Rounds, MaxRounds)
	}
	return nil
}

// NominalRounds is the value of ROUNDS in Redcode. For All it leaves out the
// warriors' lengths, which are not known before they are assembled.
func (o Options) NominalRounds() int {
	if o.Rounds == All {
		return 2 * max(1, o.Config.CoreSize-2*o.Config.Distance+1)
	}
	return o.Rounds
}

// batch lays out the whole match of some of the programs.
func (o Options) batch(programs []redcode.Program, warriors []int) (Batch, error) {
	batch := Batch{Warriors: warriors, Series: o.Series, To: o.Rounds}
	if o.Rounds != All {
		return batch, nil
	}
	if o.Series.Method != PMARSPermuted {
		batch.Series = Series{Method: Exhaustive}
	}
	placer, err := NewPlacer(o.Config, (&Work{Programs: programs}).AppendPrograms(nil, batch), batch.Series)
	if err != nil {
		return Batch{}, err
	}
	batch.To = placer.duelRounds()
	return batch, nil
}

// Run plays work on o.Runner and tells o.Progress.
func (o Options) Run(ctx context.Context, work *Work, report func(Report)) error {
	runner := o.Runner
	if runner == nil {
		runner = Local{}
	}
	if o.Progress == nil {
		return runner.Run(ctx, work, report)
	}
	progress := Progress{Total: work.Rounds()}
	return runner.Run(ctx, work, func(r Report) {
		report(r)
		progress.Done += r.Tally.Rounds
		o.Progress(progress)
	})
}

// Stage returns options for one stage of longer work, whose progress also counts
// the rounds that come before the stage and after it.
func (o Options) Stage(before, after int) Options {
	if progress := o.Progress; progress != nil {
		o.Progress = func(p Progress) { progress(Progress{Done: before + p.Done, Total: before + p.Total + after}) }
	}
	return o
}

// Programs returns the part of each warrior that is played.
func Programs(warriors []*redcode.Warrior) []redcode.Program {
	programs := make([]redcode.Program, len(warriors))
	for i, warrior := range warriors {
		programs[i] = warrior.Program
	}
	return programs
}
