package redcode

// This file checks the lines that say where a warrior starts and ends, and what it is.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/suggest"
)

const oneWarriorEach = "give each warrior a file or a cell of its own"

// isComment reports whether a line that opens or ends a warrior is a sentence, unlike ";redcode-94 verbose".
func isComment(header logicalLine) bool {
	return len(strings.Fields(header.text)) > 2 || strings.ContainsAny(header.text, ":,.!?")
}

const likeAHeader = "this comment starts like the header `;redcode`, so %s would be lost; put a space after the `;`"

func (a *assembler) checkAboveHeader() {
	header := a.outline.opener
	if header.from == 0 {
		return
	}
	g := gap{
		place: fmt.Sprintf("above the `;redcode` on line %d", a.index.number(int32(header.from))),
		cure:  "make that header the first line",
	}
	if isComment(header) {
		g.cure = "put a space after the `;` of that comment"
	}
	lines := linesIn(a.text, span{0, header.from})
	code := a.codeIn(g, lines)
	isText := func(l line) bool { return len(l.tokens) > 2 && !slices.ContainsFunc(l.tokens, token.isKeyword) }
	switch {
	case len(code) == 0:
	case isComment(header):
		a.failAlone(header.from, likeAHeader, a.describe(code))
	case slices.ContainsFunc(lines, isText): // A mail may quote code.
		a.warnOfGap(g, code)
	default:
		a.failAlone(header.from, "`;redcode` starts the warrior, so %s would be lost; make it the first line or, if another warrior starts here, %s",
			a.describe(code), oneWarriorEach)
	}
}

func (a *assembler) checkBelowSecondHeader(body []line) {
	first, second := a.outline.opener, a.outline.closer
	if second.text == "" {
		return
	}
	g := gap{
		place: fmt.Sprintf("below the second `;redcode`, on line %d", a.index.number(int32(second.from))),
		cure:  "remove that header",
	}
	code := a.codeIn(g, linesIn(a.text, span{second.to, len(a.text)}))
	switch {
	case len(code) == 0:
	case isComment(second) && a.end != nil:
		a.warnOfGap(a.belowEnd(), code)
	case isComment(second):
		a.failAlone(second.from, likeAHeader, a.describe(code))
	case isComment(first):
		a.failAlone(first.from, likeAHeader, a.describe(code))
	case a.end != nil && a.repeats(body, code):
		a.warn(int32(second.from), "%s repeats the warrior, and is not assembled; remove it", a.describe(code))
	case a.end != nil:
		a.failAlone(second.from, "a second warrior starts here, and %s would be lost; %s", a.describe(code), oneWarriorEach)
	default:
		a.failAlone(second.from, "a second `;redcode` ends the warrior, so %s would be lost; remove it or, if another warrior starts here, %s",
			a.describe(code), oneWarriorEach)
	}
}

// repeats reports whether some code is that of the body again, as when a file was pasted twice.
func (a *assembler) repeats(body, code []line) bool {
	own := slices.DeleteFunc(slices.Clone(body), func(l line) bool { return l.assertion || !a.isCode(l.tokens) })
	return slices.EqualFunc(own, code, func(x, y line) bool { return spell(x.tokens) == spell(y.tokens) })
}

// checkNames finds the ;name line of a second warrior, and one that does not count.
func (a *assembler) checkNames(lines []line) {
	names := a.outline.names
	if len(names) == 0 || len(names) == 1 && names[0].code == 0 {
		return
	}
	first, last := len(a.text), 0 // where instructions are
	for _, l := range lines {
		if !l.assertion && a.readsAsInstruction(l.tokens) {
			first, last = min(first, int(l.tokens[0].at)), int(l.tokens[0].at)
		}
	}
	chosen := chooseCredit(names)
	for i, name := range names {
		amidCode := first < name.at && name.at < last
		switch {
		case amidCode && a.end != nil && int(a.end.at) < name.at:
			a.failAlone(name.at, "a second warrior starts here, below END, and would be lost; %s", oneWarriorEach)
		case amidCode && i > 0:
			a.failAlone(name.at, "this second `;name` starts another warrior, and the two would run together; %s, or remove this line",
				oneWarriorEach)
		case name.value != chosen.value && name.at >= a.outline.body.from:
			a.warn(int32(name.at), "the `;name` on line %d names the warrior, so this one is ignored; remove one of them",
				a.index.number(int32(chosen.at)))
		}
	}
}

// checkHill warns of a header that seems meant to choose a dialect or rules, and does not.
func (a *assembler) checkHill() {
	for l := range logicalLines(a.text, span{0, len(a.text)}) {
		comment, marked := strings.CutPrefix(trimBlanks(l.text), ";")
		if !marked && comment != "" && l.from >= a.outline.body.from {
			return // the code has begun
		}
		if hill := intendedHill(trimBlanks(comment)); marked && hill != string(a.dialect) && isMisspeltHill(hill) {
			a.warn(int32(l.from), "this header chooses nothing, so the warrior is read as %s; the headers that count are `;redcode-86`, `-84`, `-kdk`, `-lp`, `-tiny` and `-nano`",
				a.dialect)
		}
	}
}

// intendedHill reads a comment as a header, even if "redcode" is misspelt.
func intendedHill(comment string) string {
	if !strings.HasPrefix(comment, "r") && !strings.HasPrefix(comment, "R") {
		return ""
	}
	word := strings.TrimRight(comment[:wordLength(comment)], "0123456789_")
	if _, near := suggest.Nearest(word, []string{"redcode"}); !near {
		return ""
	}
	rest := comment[len(word):]
	if words := strings.Fields(rest); len(words) == 1 {
		rest = words[0]
	}
	return hillName(rest)
}

// isMisspeltHill passes the many names of real hills, such as "94nop", "b" and "x2".
func isMisspeltHill(hill string) bool {
	if hill != "" && isDigit(hill[0]) {
		year := strings.TrimPrefix(hill, "19")
		return !strings.HasPrefix(year, "94") && !strings.HasPrefix(year, "88")
	}
	meant, near := suggest.Nearest(hill, []string{"kdk", "tiny", "nano"})
	return near && (meant != hill || hill == "kdk")
}
