package replay

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
)

// The story of a death has up to three sentences: what turned the warrior's fate, what the warrior
// then did differently, and how its last process ended. If nobody else is to blame, it says so.

// death tells the story of a death whose blame has been found.
func (r *recorder) death(b blame) Fate {
	n, log := r.narrator(b.warrior), &r.logs[b.warrior]
	fate := Fate{
		Warrior: b.warrior, Reason: r.reason(log.end), Slowed: log.slowed(), Killer: Nobody,
		Cycle: b.cycle, Address: int(log.end.last.pc),
	}
	var line origin
	var story []string
	if b.turning == nil {
		line, story = log.end.fatalLine(), n.ownStory(log.end)
	} else {
		fate.Killer, fate.Reason = b.turning.killer, n.blamedReason(b.turning)
		line, story = n.hitLine(b.turning), n.blamedStory(b.turning)
	}
	fate.Line = r.lineNumber(line)
	switch {
	case b.turning == nil && len(r.Warriors) > 1:
		story = append(story, diesAlone(b))
	case len(story) == 3:
		story[0] = strings.Replace(story[0], r.names[b.warrior], r.names[b.warrior]+n.slowedAside(), 1)
	case log.slowed():
		story = append(story, n.slowdown())
	case log.firstForeign.happened() && log.end.previous.isForeign():
		story = append(story, n.capture())
	}
	fate.say(story...)
	return fate
}

// retold replaces a fate's story with that of the warrior's death alone, which r has recorded.
// Seen is its death in the real round.
func (r *recorder) retold(fate Fate, b blame, seen *death) Fate {
	end := r.logs[b.warrior].end
	story, ending := r.narrator(b.warrior).ownStory(end), diesAlone(b)
	if !end.isLike(seen) {
		story[0] = "Even alone, " + story[0]
		ending = fmt.Sprintf("In this round it died no sooner, %s on cell %d, so no enemy is to blame.",
			inCycle(fate.Cycle), fate.Address)
	}
	fate.Reason, fate.Line = r.reason(end), r.lineNumber(end.fatalLine())
	fate.say(append(story, ending)...)
	return fate
}

// slowedAside follows the name of a slowed warrior, in a story that has no room for a sentence on that.
func (n *narrator) slowedAside() string {
	if log := &n.logs[n.subject]; log.slowed() {
		return fmt.Sprintf(", slowed by SPL bombs since cycle %s,", text.Count(int(log.stun.first.cycle)))
	}
	return ""
}

// diesAlone says that the warrior lives no longer in the control.
func diesAlone(b blame) string {
	if b.aloneDies < b.cycle {
		return fmt.Sprintf("Alone it dies even sooner, %s, so no enemy is to blame.", inCycle(b.aloneDies))
	}
	return "Alone it dies in the same cycle, so no enemy is to blame."
}

// ownStory tells, in one or two sentences, of a death that needs nobody else to explain it.
func (n *narrator) ownStory(end *death) []string {
	opening := fmt.Sprintf("%s %s: ", n.names[n.subject], n.headline(end))
	last, bomb := end.last, end.last.cell.placed
	if end.kind == mars.RanDAT && bomb.happened() && bomb.warrior != Nobody {
		put := fmt.Sprintf("%s %s put a DAT on cell %d", when(bomb), n.doer(bomb), last.pc)
		put += n.over(last.cell.overwrittenLineOf(n.subject), int(last.pc), bomb)
		return []string{opening + put + ".", ranThatDAT(end, "its")}
	}
	story := []string{opening + n.lastStep(end, "its")}
	cell, address := end.previous.cell, end.previous.pc
	if end.kind == mars.DividedByZero {
		cell, address = end.zero, int32(end.divisor)
	}
	// An instruction that counts in its own field is as it was meant to be.
	if change := cell.changed; change.happened() && change.pc != address {
		changed := fmt.Sprintf("%s %s had changed cell %d.", when(change), n.doer(change), address)
		story = append(story, text.Capitalize(changed))
	}
	return story
}

func ranThatDAT(end *death, whose string) string {
	return fmt.Sprintf("In cycle %s %s last process ran that DAT.", text.Count(int(end.last.cycle)), whose)
}
