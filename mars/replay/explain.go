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

// explain replays a round with its edits until over holds, which takes that many cycles.
func explain(
	ctx context.Context, setup *Setup, edits []edit, cycles int, over func(*Snapshot) bool,
) (*Explanation, error) {
	now, err := start(setup)
	if err != nil {
		return nil, err
	}
	r := newRecorder(setup, cycles+1-min(recentCycles, (cycles+1)/2))
	observers := []mars.Observer{r}
	for n := 0; ; n++ {
		for ; len(edits) > 0 && edits[0].steps == n; edits = edits[1:] {
			_ = edits[0].apply(now.machine) // It succeeded when it was made.
			edits[0].record(r, event{cycle: int32(now.Cycle() + 1), warrior: Nobody, origin: nowhere})
		}
		if over(now) {
			break
		}
		if err := now.poll(ctx, n, cycles); err != nil {
			return nil, err
		}
		now.machine.Step(observers...)
	}

	var dead, living []Fate
	for warrior := range r.logs {
		if r.logs[warrior].end != nil {
			dead = append(dead, r.death(warrior))
		} else {
			living = append(living, r.survival(warrior, now.ProcessCount(warrior)))
		}
	}
	slices.SortStableFunc(dead, func(a, b Fate) int { return a.Cycle - b.Cycle })
	return &Explanation{now.Moment(), append(dead, living...)}, nil
}

// whose returns a warrior's name as a possessive, or "its own" if it is the subject of the sentence.
func (r *recorder) whose(warrior int16, subject int) string {
	if int(warrior) == subject {
		return "its own"
	}
	return r.Name(int(warrior)) + "'s"
}

// source quotes the line that an instruction goes back to, or returns "".
func (r *recorder) source(from origin, subject int) string {
	if !from.isSource() {
		return ""
	}
	line := r.Warriors[from.warrior].Lines[from.offset]
	code, _, _ := strings.Cut(line.Text, ";")
	code = text.Printable(strings.Join(strings.Fields(code), " "))
	return fmt.Sprintf("%s line %d, `%s`", r.whose(from.warrior, subject), line.Number, code)
}

// cite quotes an instruction as it was run, with its address and its source.
func (r *recorder) cite(e event, subject int) string {
	text := fmt.Sprintf("`%s` at %d", r.Format(e.instruction), e.pc)
	if source := r.source(e.origin, subject); source != "" {
		text += " (" + strings.TrimSuffix(source, ", `"+r.Format(e.instruction)+"`") + ")"
	}
	return text
}

// did says who did something to a cell, when, and with which instruction.
func (r *recorder) did(e event, what string, subject int) string {
	cycle := text.Count(int(e.cycle))
	switch int(e.warrior) {
	case Nobody:
		return fmt.Sprintf("The debugger had %s before cycle %s.", what, cycle)
	case subject:
		what += " itself"
	}
	return fmt.Sprintf("%s had %s in cycle %s, with %s.", r.Name(int(e.warrior)), what, cycle, r.cite(e, subject))
}

// slowed reports whether SPL bombs made a warrior split, and took at least
// a tenth of its turns from the first of them on.
func (l *warriorLog) slowed() bool {
	return l.stun.splits >= 3 && l.stun.turns*10 >= l.turns-l.stun.turnsBefore
}

// slowdown says when SPL bombs first caught a warrior, and what they cost it.
func (r *recorder) slowdown(warrior int) string {
	log := &r.logs[warrior]
	first := log.stun.first
	account := fmt.Sprintf("In cycle %s it first ran %s.", text.Count(int(first.cycle)), r.cite(first.event, warrior))
	if !first.cell.placed.happened() && log.firstForeign.cycle < first.cycle {
		account = r.capture(warrior) + " " + account
	} else {
		account += " " + r.placement(first, warrior)
	}
	taken := share(log.stun.turns, log.turns-log.stun.turnsBefore)
	return fmt.Sprintf("%s From then on such SPLs took %s of its turns, and it went from %s to as many as %s.",
		account, taken, text.Plural(log.stun.processesThen, "process"), text.Count(log.peakProcesses))
}

// capture says when a warrior first ran another's instruction.
func (r *recorder) capture(warrior int) string {
	firstForeign := r.logs[warrior].firstForeign
	return fmt.Sprintf("It had left its own code in cycle %s, when it ran %s. %s",
		text.Count(int(firstForeign.cycle)), r.cite(firstForeign.event, warrior), r.placement(firstForeign, warrior))
}

// placement says how the instruction of an execution had come to its cell.
func (r *recorder) placement(run execution, subject int) string {
	if !run.cell.placed.happened() {
		return "That instruction had been loaded there."
	}
	return r.did(run.cell.placed, fmt.Sprintf("put that %s there", run.instruction.Opcode), subject)
}

// share writes a percentage that is 0 or 100 only if it is exactly so.
func share(part, whole int) string {
	if part == 0 || part == whole {
		return fmt.Sprintf("%d%%", 100*part/whole)
	}
	return fmt.Sprintf("%d%%", min(max((100*part+whole/2)/whole, 1), 99))
}
