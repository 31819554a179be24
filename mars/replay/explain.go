package replay

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/text"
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
	Sabotaged      Reason = "sabotaged"        // led to a DAT by an instruction whose field an enemy had changed
	DivisionByZero Reason = "division by zero" // in DIV or MOD
	Edited         Reason = "edited"           // a DAT, or a process on one, set in the debugger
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
	Killer  int  // the warrior whose write it died of, or Nobody
	Text    string
}

// An Explanation says why a round went as it did, and only what its events show.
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

// explain replays a round until it is over, which it is in the given cycle.
func explain(ctx context.Context, setup *Setup, edits []edit, cycles int, over func(*Snapshot) bool) (*Explanation, error) {
	now, err := start(setup)
	if err != nil {
		return nil, err
	}
	q := newInquest(setup, cycles+1-min(recentCycles, (cycles+1)/2))
	observers := []mars.Observer{q}
	for n := 0; ; n++ {
		for ; len(edits) > 0 && edits[0].steps == n; edits = edits[1:] {
			_ = edits[0].apply(now.machine) // it succeeded when it was made
			edits[0].testify(q, deed{cycle: int32(now.Cycle() + 1), warrior: Nobody, origin: origin{warrior: Nobody}})
		}
		if over(now) {
			break
		} else if err := now.poll(ctx, n, cycles); err != nil {
			return nil, err
		}
		now.machine.Step(observers...)
	}

	var dead, living []Fate
	for warrior := range q.lives {
		if q.lives[warrior].end != nil {
			dead = append(dead, q.death(warrior))
		} else {
			living = append(living, q.survival(warrior, now.ProcessCount(warrior)))
		}
	}
	slices.SortStableFunc(dead, func(a, b Fate) int { return a.Cycle - b.Cycle })
	return &Explanation{now.Moment(), append(dead, living...)}, nil
}

// whose names a warrior as an owner, as the subject of a sentence would.
func (q *inquest) whose(warrior int32, subject int) string {
	if int(warrior) == subject {
		return "its own"
	}
	return q.Name(int(warrior)) + "'s"
}

// source quotes the line that an instruction goes back to, or returns "".
func (q *inquest) source(from origin, subject int) string {
	if from.warrior == Nobody || from.offset == madeUp {
		return ""
	}
	line := q.Warriors[from.warrior].Lines[from.offset]
	code, _, _ := strings.Cut(line.Text, ";")
	return fmt.Sprintf("%s line %d, `%s`", q.whose(from.warrior, subject), line.Number, text.Printable(strings.Join(strings.Fields(code), " ")))
}

// cite quotes an instruction as it was run, with its address and its source.
func (q *inquest) cite(d deed, subject int) string {
	text := fmt.Sprintf("`%s` at %d", q.Format(d.instruction), d.pc)
	if source := q.source(d.origin, subject); source != "" {
		text += " (" + strings.TrimSuffix(source, ", `"+q.Format(d.instruction)+"`") + ")"
	}
	return text
}

// did says who did something to a cell, when, and with which instruction.
func (q *inquest) did(d deed, what string, subject int) string {
	switch int(d.warrior) {
	case Nobody:
		return fmt.Sprintf("The debugger had %s before cycle %s.", what, text.Count(int(d.cycle)))
	case subject:
		what += " itself"
	}
	return fmt.Sprintf("%s had %s in cycle %s, with %s.", q.Name(int(d.warrior)), what, text.Count(int(d.cycle)), q.cite(d, subject))
}

// slowed reports whether SPL bombs made a warrior split, and took at least
// a tenth of its turns from the first of them on.
func (l *life) slowed() bool {
	return l.stun.splits >= 3 && l.stun.turns*10 >= l.turns-l.stun.turnsBefore
}

func (q *inquest) slowdown(warrior int) string {
	life := &q.lives[warrior]
	first := life.stun.first
	story := fmt.Sprintf("In cycle %s it first ran %s.", text.Count(int(first.cycle)), q.cite(first.deed, warrior))
	if !first.past.placed.happened() && life.captured.cycle < first.cycle {
		story = q.capture(warrior) + " " + story
	} else {
		story += " " + q.placement(first, warrior)
	}
	return fmt.Sprintf("%s From then on such SPLs took %s of its turns, and it went from %s to as many as %s.",
		story, share(life.stun.turns, life.turns-life.stun.turnsBefore), text.Plural(life.stun.processesThen, "process"), text.Count(life.peak))
}

func (q *inquest) capture(warrior int) string {
	captured := q.lives[warrior].captured
	return fmt.Sprintf("It had left its own code in cycle %s, when it ran %s. %s",
		text.Count(int(captured.cycle)), q.cite(captured.deed, warrior), q.placement(captured, warrior))
}

// placement says how the instruction of a visit had come to its cell.
func (q *inquest) placement(v visit, subject int) string {
	if !v.past.placed.happened() {
		return "That instruction had been loaded there."
	}
	return q.did(v.past.placed, fmt.Sprintf("put that %s there", v.instruction.Opcode), subject)
}

// share writes a percentage that is 0 or 100 only if it is exactly so.
func share(part, whole int) string {
	if part == 0 || part == whole {
		return fmt.Sprintf("%d%%", 100*part/whole)
	}
	return fmt.Sprintf("%d%%", min(max((100*part+whole/2)/whole, 1), 99))
}
