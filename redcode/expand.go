package redcode

import (
	"slices"

	"github.com/corebook/corebook/internal/text"
)

// A line is the tokens of one line of a source or of an EQU.
type line struct {
	tokens    []token
	assertion bool // the tokens follow ;assert

	read     bool     // it was expanded at least once
	hiddenBy *idleFOR // the FOR that skipped it, if one did
}

// An idleFOR is a FOR that runs no times.
type idleFOR struct {
	at       int32
	isSwitch bool // names make its count 0, as in `FOR CORESIZE == 800`, so leaving lines out is its purpose
}

// A cursor walks through the lines of a source or of an EQU.
type cursor struct {
	lines []line
	next  int
}

// passROF moves past the ROF that closes the current FOR, and reports whether there is one.
func (c *cursor) passROF() bool {
	depth := 1
	for ; depth > 0 && c.next < len(c.lines); c.next++ {
		tokens := c.lines[c.next].tokens
		i := slices.IndexFunc(tokens, token.isKeyword)
		if i >= 0 && (tokens[i].keyword != keyFOR || !isProse(tokens[i+1:])) {
			depth += tokens[i].nesting()
		}
	}
	return depth == 0
}

// A statement is an instruction, or an ORG, END or PIN, after expansion. Names
// that were not yet defined where it stood are still in it.
type statement struct {
	operation token
	operands  []token // with the modifier
}

// expansion is the assembler's state while it turns lines into statements.
type expansion struct {
	statements []statement
	count      int              // of instructions so far
	labels     int              // how many have been placed
	pending    []token          // labels that wait for something to name
	skipping   int              // how many FORs deep we are in a block that runs no times
	skipper    *idleFOR         // the outermost of those FORs
	counters   map[string]int32 // where the FOR is that last had each name as its counter
	ended      bool
	end        *token // the END that ended the source

	written   []token // the line being read, as it was written
	operation token   // of the statement being built
	operands  []token // of the statement being built
}

// A phase says how much of a line has been read.
type phase uint8

const (
	dropped    phase = iota // the line was given up
	inLabels                // no keyword yet
	inOperands              // labels are relative
	inAddress               // of a pseudo-op: labels are absolute
	completed               // a statement is ready, though text after an EQU may still join it
	closedLoop              // the line was a ROF
)

// maxLabels is as many as pMARS lets one instruction have.
const maxLabels = 7

func (a *assembler) expandSource(lines []line) {
	a.statements = make([]statement, 0, min(len(lines), 1024))
	c := &cursor{lines: lines}
	for a.expandBlock(c) {
		a.fail(a.written[0].at, "this ROF closes no FOR")
	}
}

// expandBlock expands lines until a ROF, and reports whether it met one.
func (a *assembler) expandBlock(c *cursor) bool {
	for c.next < len(c.lines) && !a.ended && !a.aborted {
		l := &c.lines[c.next]
		c.next++
		a.work++
		if a.skipping == 0 {
			l.read = true
		} else if l.hiddenBy == nil || l.hiddenBy.isSwitch {
			l.hiddenBy = a.skipper
		}
		a.operands = a.withRoom(a.operands[:0])
		if l.assertion {
			a.assert(l.tokens)
			continue
		}
		a.written = l.tokens
		switch a.expand(l.tokens, c, inLabels) {
		case completed:
			a.emit()
		case closedLoop:
			return true
		case inLabels:
			a.checkBareLabels()
		}
	}
	return false
}

func (a *assembler) emit() {
	n := len(a.operands)
	a.statements = append(a.statements, statement{a.operation, a.operands[:n:n]})
	a.operands = a.operands[n:]
}

// expand reads tokens that continue a line from the given phase.
func (a *assembler) expand(tokens []token, c *cursor, p phase) phase {
	for len(tokens) > 0 {
		t := tokens[0]
		tokens = tokens[1:]
		a.charge(t)
		switch {
		case a.aborted:
			return dropped
		case a.skipping > 0 && t.isName() && t.text != currentLine: // Only labels may precede a FOR or a ROF.
		case a.skipping > 0:
			a.skipping += t.nesting()
			return dropped
		case t.isKeyword() && p <= inLabels && isMeantAsLabel(t, tokens):
			a.reservedLabel(t)
			if kindAt(tokens, 0) == ':' {
				tokens = tokens[1:]
			}
		case t.isKeyword() && p <= inLabels:
			return a.startStatement(t, tokens, c)
		case t.isKeyword():
			a.misplacedKeyword(t)
			return dropped
		case t.kind == wordKind:
			t, tokens = a.concatenate(t, tokens)
			s := a.symbols[t.text]
			switch {
			case s != nil && s.kind == equSymbol:
				p = a.expandEQU(t, s, p)
				if p == dropped && len(a.errors) > 0 {
					return dropped
				}
			case p > inLabels:
				a.substitute(t, s, p)
			default:
				p = a.addLabel(t, s)
				if p == dropped {
					return dropped
				}
				if !t.spaced && kindAt(tokens, 0) == ':' {
					tokens = tokens[1:]
				}
			}
		case p <= inLabels:
			a.badStart(t)
			return dropped
		default:
			t.spaced = false // pMARS forgets this blank, so "1 2" is 12
			a.add(t)
		}
	}
	return p
}

// addLabel takes a name as a label, if it can be one, and returns the phase that follows.
func (a *assembler) addLabel(name token, known *symbol) phase {
	switch {
	case name.text == currentLine || known != nil && known.kind == constantSymbol:
		a.badStart(name)
	case known != nil:
		a.redefined(name, known)
	case len(a.pending) == maxLabels && !a.dialect.Historic():
		a.tooManyLabels(name)
	default:
		a.checkFusedEQU(name)
		a.pending = append(a.pending, name)
		return inLabels
	}
	return dropped
}

// placeLabels gives the pending labels to the next instruction.
func (a *assembler) placeLabels() {
	for _, name := range a.pending {
		a.symbols[name.text] = &symbol{kind: labelSymbol, at: name.at, value: a.count}
		a.labels++
	}
	a.pending = a.pending[:0]
}

func (a *assembler) startStatement(operation token, rest []token, c *cursor) phase {
	switch operation.keyword {
	case keyROF:
		return closedLoop
	case keyFOR:
		a.expandFOR(operation, rest, c)
		return inOperands
	case keyEQU:
		a.defineEQU(operation, rest, c)
		return inOperands
	}
	// What touches the opcode is left for later, so that a counter named i does not spoil MOV.i.
	touching := 0
	for last := operation; !last.spaced && touching < len(rest); touching++ {
		a.charge(last)
		last = rest[touching]
	}
	a.operands = append(a.operands, rest[:touching]...)
	a.checkTouchingCounter(rest[:touching])
	p := inAddress
	if operation.isOpcode() {
		p = inOperands
	}
	a.operation = operation
	p = a.expand(rest[touching:], c, p)
	a.placeLabels()
	if operation.keyword == keyEND {
		a.ended, a.end = true, new(operation)
	}
	if operation.isOpcode() {
		a.checkCommas(operation, rest)
		a.count++
		if a.count > MaxInstructions {
			a.abort(operation.at, "this warrior is longer than the limit of %d instructions", MaxInstructions)
		}
	}
	if p <= inLabels {
		return dropped
	}
	return completed
}

// substitute adds a name in an operand, as a number if it already has one.
func (a *assembler) substitute(name token, s *symbol, p phase) {
	var value int
	switch {
	case name.text == currentLine:
		value = a.count
	case s == nil, s.kind == labelSymbol && a.dialect.Historic():
		a.add(name)
		return
	case s.kind == counterSymbol:
		a.add(token{text: counterText(s.value), at: name.at, kind: numberKind, spaced: name.spaced})
		return
	case s.kind == labelSymbol && p != inAddress:
		value, s.used = s.value-a.count, true
	default:
		value, s.used = s.value, true
	}
	var spelled [2]token
	for _, t := range appendNumber(spelled[:0], value, name) {
		a.add(t)
	}
}

// add appends a token to the operands. Expansion is textual, so digits that touch make one number.
func (a *assembler) add(t token) {
	if n := len(a.operands); n > 0 && t.kind == numberKind && !a.dialect.Historic() {
		if last := &a.operands[n-1]; last.kind == numberKind && !last.spaced {
			a.charge(*last)
			last.text, last.spaced = last.text+t.text, t.spaced
			a.warn(t.at, "two numbers with no operator between them are read as one; is a comma missing?")
			return
		}
	}
	a.operands = append(a.operands, t)
}

// concatenate reads name&counter&counter as one name.
func (a *assembler) concatenate(name token, rest []token) (token, []token) {
	for !name.spaced && kindAt(rest, 0) == '&' && !rest[0].spaced && kindAt(rest, 1) == wordKind && !a.aborted {
		a.charge(name)
		counter := rest[1]
		if s := a.symbols[counter.text]; s != nil && s.kind == counterSymbol {
			name.text += counterText(s.value)
		} else {
			a.fail(counter.at, "`&` joins the counter of a FOR to a name, and %s is not one here", counter.quoted())
		}
		name.spaced, rest = counter.spaced, rest[2:]
	}
	return name, rest
}

// evaluateNow computes the count of a FOR or an assertion, from the names defined so far.
func (a *assembler) evaluateNow(tokens []token, place token) (int64, *problem) {
	a.operands = a.operands[:0]
	p := a.expand(tokens, &cursor{}, inOperands)
	if p == dropped {
		return 0, &problem{at: place.at}
	}
	if a.dialect.Historic() {
		a.garbled = false
		a.operands = slices.Clone(a.resolve(a.flat[:0], a.operands, false))
	}
	return a.evaluate(a.operands, place)
}

func (a *assembler) assert(condition []token) {
	if a.skipping > 0 || len(condition) == 0 {
		return
	}
	switch value, bad := a.evaluateNow(condition, condition[0]); {
	case bad != nil:
		a.warnLikePMARS(condition[0].at, "this ;assert is ignored: %s", bad.message)
	case value == 0:
		shown := text.Shorten(spell(condition[:min(len(condition), 100)]), 100)
		a.unfitToPlay(condition[0].at, "this warrior asserts %s", shown)
	}
}
