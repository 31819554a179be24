package redcode

// This file accounts for the lines that are never assembled: those outside the
// ;redcode lines, below END, in a FOR that runs no times, or in a continued comment.
// Prose there is passed over. Code gets a warning or, if nobody would leave it there, an error.

import (
	"cmp"
	"fmt"
	"strings"
)

// accounting is the assembler's state while it looks for code that was lost.
type accounting struct {
	continued  []logicalLine        // those with a backslash
	loneLabels []token              // labels that end their line, with no colon
	outOfReach map[string]unreached // the names that unread lines define
	firstLoss  *problem             // the first warning of unread code, which is the cause if no code is left
}

// An unreached is a definition in an unread line.
type unreached struct {
	at  int32
	gap gap
}

// A gap is a stretch of unread lines.
type gap struct {
	place string // where they are, as in "below the END on line 3"
	cure  string
}

func (a *assembler) accountFor(lines []line) {
	if a.aborted || a.probing {
		return
	}
	a.checkContinuation(a.outline.opener)
	for _, l := range a.continued {
		a.checkContinuation(l)
	}
	if a.asPMARS {
		return
	}
	a.checkAboveHeader()
	a.checkBelowSecondHeader(lines)
	a.checkNames(lines)
	a.checkHill()
	a.checkSkipped(lines)
	a.checkBelowEnd(lines)
	a.checkUnusedEQUs()
}

// failAlone reports a mistake in the outline of the source. Any other error would be its consequence.
func (a *assembler) failAlone(at int, format string, args ...any) {
	if !a.aborted {
		a.errors = nil
		a.abort(int32(at), format, args...)
	}
}

// codeIn returns the lines of a gap that are code, and notes the names that it defines.
func (a *assembler) codeIn(g gap, lines []line) []line {
	var code []line
	for _, l := range lines {
		if l.assertion {
			continue
		}
		names := leadingNames(l.tokens)
		isCode := a.isCode(l.tokens)
		if isCode {
			code = append(code, l)
		}
		if !isCode && (len(names) != 1 || len(l.tokens) > 1 && l.tokens[1].keyword != keyEQU) {
			continue
		}
		if a.outOfReach == nil {
			a.outOfReach = map[string]unreached{}
		}
		for _, name := range names {
			a.outOfReach[name.text] = unreached{name.at, g}
		}
	}
	return code
}

// isOutOfReach reports whether an unread line defines a name.
func (a *assembler) isOutOfReach(name token) bool { return a.outOfReach[name.text] != unreached{} }

func (a *assembler) failOutOfReach(name token) {
	definition := a.outOfReach[name.text]
	a.fail(name.at, "%s is defined on line %d, but that is %s; %s",
		name.quoted(), a.index.number(definition.at), definition.gap.place, definition.gap.cure)
}

func (a *assembler) warnOfGap(g gap, code []line) {
	if len(code) == 0 {
		return
	}
	subject := "this line"
	if len(code) > 1 {
		subject = a.describe(code)
	}
	loss := problem{
		at:      code[0].tokens[0].at,
		message: fmt.Sprintf("%s is not assembled, as it is %s; if it should be, %s", subject, g.place, g.cure),
	}
	a.warn(loss.at, "%s", loss.message)
	a.firstLoss = cmp.Or(a.firstLoss, &loss)
}

// describe names some lines for a message.
func (a *assembler) describe(code []line) string {
	first, last := a.index.number(code[0].tokens[0].at), a.index.number(code[len(code)-1].tokens[0].at)
	if first == last {
		return fmt.Sprintf("the code on line %d", first)
	}
	return fmt.Sprintf("the code on lines %d to %d", first, last)
}

// linesIn cuts a part of the text outside the body into lines of tokens, and drops the comments.
func linesIn(text string, part span) []line {
	var lines []line
	for from := part.from; from < part.to; {
		end, next := lineEnd(text[:part.to], from)
		if tokens := lex(nil, text[from:min(end, from+MaxLineLength)], from); len(tokens) > 0 {
			lines = append(lines, line{tokens: tokens})
		}
		from = next
	}
	return lines
}

// checkSkipped accounts for the lines of each FOR that runs no times, and for those that share a line with ROF.
func (a *assembler) checkSkipped(lines []line) {
	for len(lines) > 0 {
		n, start := 1, lines[0].hiddenBy
		if !lines[0].read && start != nil {
			for n < len(lines) && !lines[n].read && lines[n].hiddenBy == start {
				n++
			}
			a.checkSkippedBlock(start, lines[:n])
		}
		if last := lines[n-1].tokens; len(last) > 1 && last[0].keyword == keyROF && a.isCode(last[1:]) {
			a.fail(last[1].at, "what follows ROF is not assembled; give it a line of its own")
		}
		lines = lines[n:]
	}
}

func (a *assembler) checkSkippedBlock(start *idleFOR, lines []line) {
	g := gap{
		place: fmt.Sprintf("inside the FOR on line %d, which runs no times", a.index.number(start.at)),
		cure:  "change that count",
	}
	code := a.codeIn(g, lines)
	switch {
	case len(code) > 0 && a.skipping > 0 && start.at == a.skipper.at:
		a.failUnclosed(start, lines, code)
	case !start.isSwitch:
		a.warnOfGap(g, code)
	}
}

// failUnclosed reports a FOR that hides all the rest of the source.
func (a *assembler) failUnclosed(start *idleFOR, lines, code []line) {
	for _, l := range lines {
		i := len(leadingNames(l.tokens))
		if !l.assertion && i < len(l.tokens) && l.tokens[i].keyword == keyFOR && !a.isCount(l.tokens[i+1:]) {
			a.failAlone(int(l.tokens[i].at), "this word opens another FOR, which takes the ROF, so %s would be lost; start this line with `;`",
				a.describe(code))
		}
	}
	a.failAlone(int(start.at), "this FOR has no ROF, so %s would be lost; put one below the lines to hide", a.describe(code))
}

func (a *assembler) belowEnd() gap {
	return gap{fmt.Sprintf("below the END on line %d", a.index.number(a.end.at)), "move END below it"}
}

func (a *assembler) checkBelowEnd(lines []line) {
	n := len(lines)
	for n > 0 && !lines[n-1].read && lines[n-1].hiddenBy == nil {
		n--
	}
	if a.end != nil && n < len(lines) {
		g := a.belowEnd()
		a.warnOfGap(g, a.codeIn(g, lines[n:]))
	}
}

// checkContinuation warns of a comment that swallows the code below it.
func (a *assembler) checkContinuation(l logicalLine) {
	g := gap{"joined to the comment above it by a final `\\`", "remove the `\\`"}
	inComment := false
	for _, piece := range l.pieces {
		if inComment {
			a.warnOfGap(g, a.codeIn(g, linesIn(a.text, piece)))
		}
		inComment = inComment || strings.Contains(a.text[piece.from:piece.to], ";")
	}
	if a.asPMARS {
		a.outOfReach = nil // a register of the same name is no error there
	}
}

func (a *assembler) checkUnusedEQUs() {
	for _, name := range a.equs {
		if s := a.symbols[name.text]; !s.used && s.holdsInstruction() {
			a.warn(s.at, "%s is never used, so the code in its EQU is not assembled", name.quoted())
		}
	}
}
