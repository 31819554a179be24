package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/redcode"
)

// codeMark stands on both sides of code while a sentence is built. It is a control character,
// which no printable name or source line can hold, as they can a backquote.
const codeMark = "\x1f"

func code(s string) string { return codeMark + s + codeMark }

// say sets a fate's text from its sentences, and leaves out any that are empty.
func (f *Fate) say(sentences ...string) {
	sentences = slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
	f.Spans = strings.Split(strings.Join(sentences, " "), codeMark)
	f.Text = strings.Join(f.Spans, "`")
}

// longestQuote keeps a line of source from crowding out what is said of it.
const longestQuote = 60

// Quote returns a line of source without its comment and its layout, fit to print.
func Quote(line redcode.Line) string {
	written, _, _ := strings.Cut(line.Text, ";")
	return text.Shorten(strings.Join(strings.Fields(written), " "), longestQuote)
}

// A narrator words the parts of sentences about one warrior, which they call "it".
type narrator struct {
	*recorder
	subject int
	quoted  map[origin]bool // the lines that need no quoting again
}

func (r *recorder) narrator(subject int) *narrator { return &narrator{r, subject, map[origin]bool{}} }

// whose returns a warrior's name as a possessive, or "its" for the subject.
func (n *narrator) whose(warrior int) string {
	if warrior == n.subject {
		return "its"
	}
	return n.names[warrior] + "'s"
}

// whoseOwn is whose, but "its own" for the subject.
func (n *narrator) whoseOwn(warrior int) string {
	if warrior == n.subject {
		return "its own"
	}
	return n.whose(warrior)
}

// who names a warrior or the debugger, or is "it" for the subject.
func (n *narrator) who(warrior int) string {
	switch warrior {
	case Nobody:
		return "the debugger"
	case n.subject:
		return "it"
	}
	return n.names[warrior]
}

// instruction quotes what a cell holds, in the dialect of a warrior.
func (n *narrator) instruction(author int, in redcode.Instruction) string {
	return code(n.FormatBy(author, in))
}

// ran quotes the instruction that an event ran.
func (n *narrator) ran(e event) string {
	return n.instruction(e.origin.authorOr(n.subject), e.instruction)
}

// line cites a line of source as somebody's, and quotes it the first time.
func (n *narrator) line(whose string, from origin) string {
	line := n.Warriors[from.warrior].Lines[from.offset]
	cited := fmt.Sprintf("%s line %d", whose, line.Number)
	if !n.quoted[from] {
		n.quoted[from] = true
		cited += " (" + code(Quote(line)) + ")"
	}
	return cited
}

// source cites a line of source as its author's.
func (n *narrator) source(from origin) string { return n.line(n.whose(int(from.warrior)), from) }

// cite names the instruction that an event ran: by its line of source, or else as it stood in the core.
func (n *narrator) cite(e event) string {
	if e.origin.isSource() {
		return n.source(e.origin)
	}
	return fmt.Sprintf("%s in cell %d", n.ran(e), e.pc)
}

// doer is the grammatical subject for what an event did.
func (n *narrator) doer(e event) string {
	if e.origin.isSource() && !e.isForeign() {
		return n.cite(e)
	}
	return fmt.Sprintf("%s, running %s,", n.who(int(e.warrior)), n.cite(e))
}

// when says in which cycle an event happened. An edit comes between cycles.
func when(e event) string {
	if e.warrior == Nobody {
		return "before cycle " + text.Count(int(e.cycle))
	}
	return inCycle(int(e.cycle))
}

func inCycle(cycle int) string { return "in cycle " + text.Count(cycle) }

// share writes a percentage that is 0 or 100 only if it is exactly so.
func share(part, whole int) string {
	if part == 0 || part == whole {
		return fmt.Sprintf("%d%%", 100*part/whole)
	}
	return fmt.Sprintf("%d%%", min(max((100*part+whole/2)/whole, 1), 99))
}

// over says which line of source a write hit at an address, if any.
func (n *narrator) over(line origin, address int, write event) string {
	if !line.isSource() {
		return ""
	}
	over, author := ", over ", int(line.warrior)
	if address != n.Wrap(n.Placement.At[author]+int(line.offset)) {
		over += "a copy of "
	}
	if int(write.warrior) == n.subject {
		return over + n.source(line)
	}
	return over + n.line(n.names[author]+"'s", line) // After an enemy's name, "its" would mislead.
}
