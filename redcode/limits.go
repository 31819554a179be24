package redcode

import "fmt"

// Limits on a source. The largest real warriors use a small part of each.
const (
	MaxSourceSize   = 4 << 20   // bytes; bounds the memory for tokens
	MaxLineLength   = 64 << 10  // bytes before the comment, and tokens after expansion; pMARS stops at 255
	MaxInstructions = 10_000    // no rules allow a longer warrior
	MaxDepth        = 1000      // of EQUs, FORs and parentheses within each other; bounds the stack
	MaxWork         = 2_000_000 // tokens and lines visited, each pass of a FOR counted; some tens of milliseconds

	maxProblems = 100 // of each kind; nobody reads further
)

// charge counts the visit of a token as work, and aborts past the limit.
func (a *assembler) charge(t token) {
	a.work += 1 + len(t.text)/16
	if a.work > MaxWork {
		a.abort(t.at, "expanding this source passes the work limit of %d tokens; look for a huge FOR or an EQU that multiplies itself", MaxWork)
	}
}

// guessWork is what it costs to find the keyword nearest to a word.
const guessWork = len(keywords)

// checkGrowth ends an EQU that multiplies itself before its tokens take much memory.
func (a *assembler) checkGrowth(expanded []token, name token) {
	if len(expanded) > MaxLineLength {
		a.abort(name.at, "this line grows past the limit of %d tokens; look for an EQU that multiplies itself", MaxLineLength)
	}
}

// descend enters an EQU or a FOR, and aborts past the limit. The caller decrements depth when it leaves.
func (a *assembler) descend(t token) {
	a.depth++
	if a.depth > MaxDepth {
		a.abort(t.at, "EQUs and FORs are nested past the depth limit of %d", MaxDepth)
	}
}

func tooLarge() string {
	return fmt.Sprintf("the source is larger than the size limit of %d MB", MaxSourceSize>>20)
}
