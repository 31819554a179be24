package redcode

// defineEQU gives the pending labels the rest of the line as their text, and
// the lines after it that start with EQU.
func (a *assembler) defineEQU(equ token, text []token, c *cursor) {
	if len(a.pending) == 0 {
		a.failOrWarn(a.warnLikePMARS, equ.at, "this EQU has no name before it", "it is ignored",
			"write one, as in `step EQU 4`")
		return
	}
	body := []line{{tokens: text}}
	for ; c.next < len(c.lines); c.next++ {
		a.charge(equ)
		l := c.lines[c.next]
		if l.assertion || l.tokens[0].keyword != keyEQU {
			break
		}
		body = append(body, line{tokens: l.tokens[1:]})
	}
	s := &symbol{kind: equSymbol, at: a.pending[0].at, body: body}
	for _, name := range a.pending {
		a.symbols[name.text] = s
	}
	a.replaceBody(a.pending, s)
	a.checkEQUNames(equ)
	a.equs = append(a.equs, a.pending...)
	a.pending = a.pending[:0]
}

// expandEQU reads the text of an EQU in the place of its name.
func (a *assembler) expandEQU(name token, s *symbol, p phase) phase {
	if len(s.body) > 1 && p > inLabels {
		a.fail(name.at, "%s is an EQU of several lines, so it cannot be part of an operand", name.quoted())
		return dropped
	}
	if s.expanding {
		a.circularEQU(name)
		return dropped
	}
	a.enterEQU(name, s)
	s.used = true
	c := cursor{lines: s.body, next: 1}
	p = a.expand(s.body[0].tokens, &c, p)
	for c.next < len(c.lines) && !a.ended && !a.aborted {
		a.charge(name)
		if p == completed {
			a.emit()
		}
		a.operands, a.written = a.withRoom(a.operands[:0]), c.lines[c.next].tokens
		c.next++
		p = a.expand(a.written, &c, inLabels)
	}
	a.leaveEQU(s)
	a.checkGrowth(a.operands, name)
	if n := len(a.operands); n > 0 && name.spaced {
		a.operands[n-1].spaced = true
	}
	return p
}

func (a *assembler) circularEQU(name token) {
	a.fail(name.at, "the EQU %s is defined in terms of itself", name.quoted())
}

func (a *assembler) enterEQU(name token, s *symbol) {
	s.expanding = true
	a.descend(name)
}

func (a *assembler) leaveEQU(s *symbol) {
	s.expanding = false
	a.depth--
}

// expandFOR expands the lines up to the matching ROF as often as the count
// says. The last pending label is the counter.
func (a *assembler) expandFOR(start token, count []token, c *cursor) {
	if a.dialect.Historic() {
		a.notInDialect(start, "FOR")
	}
	var name string
	counter := &symbol{kind: counterSymbol}
	if n := len(a.pending); n > 0 {
		name, counter.at = a.pending[n-1].text, a.pending[n-1].at
		a.pending = a.pending[:n-1]
		if a.counters == nil {
			a.counters = map[string]int32{}
		}
		a.counters[name] = start.at
	}
	a.placeLabels()
	times, bad := a.evaluateNow(count, start)
	if bad != nil {
		if bad.message != "" {
			a.report(*bad)
		}
		times = 1 // to find the errors in the body too
	}
	if times <= 0 {
		a.skipping++
		a.skipper = &idleFOR{at: start.at, isSwitch: times == 0 && hasKind(count, wordKind)}
		return
	}
	a.descend(start)
	hidden := a.symbols[name]
	a.symbols[name] = counter
	for body := c.next; int64(counter.value) < times && !a.ended && !a.aborted; {
		a.charge(start)
		c.next = body
		counter.value++
		closed := a.expandBlock(c)
		if !closed && !a.ended {
			a.failOrWarn(a.warn, start.at, "this FOR has no ROF", "its lines are assembled only once",
				"put one below the lines to repeat")
			a.ended = true
		}
	}
	if a.ended && int64(counter.value) < times {
		a.failOrWarn(a.warn, start.at, "END comes before a ROF closes this FOR", "its lines are not repeated",
			"put ROF below the lines to repeat")
	}
	if a.end != nil && !a.asPMARS {
		closed := c.passROF()
		if !closed {
			a.warn(start.at, "this FOR has no ROF, so it reaches to END; put one below the lines that it is for")
		}
	}
	a.symbols[name] = hidden
	if hidden == nil {
		delete(a.symbols, name)
	}
	a.depth--
}
