// Package redcode turns Redcode source into warriors. It reads the '94 draft
// and '88 exactly as pMARS 0.9.2 does, and the older dialects 86, 84 and kdk.
// It knows no simulator.
//
// Assembly has three stages. The source is cut into lines of tokens (lines.go,
// token.go, and historic.go for operands that a space separates). EQU and FOR
// are expanded into plain statements (expand.go, macro.go). Then each statement
// becomes an instruction (resolve.go, encode.go, expression.go).
//
// pMARS passes over much in silence. Except for AssemblePMARS, each line that reads
// as an instruction is assembled or named in a Diagnostic (unread.go, bounds.go, slips.go).
package redcode

import (
	"cmp"
	"slices"
	"strings"
)

// Assemble assembles a source for play. The error is a Diagnostics.
func Assemble(s Source, env Environment) (*Warrior, error) {
	return (&assembler{source: s, env: env}).run()
}

// Inspect is Assemble for a warrior that is not about to play: a failed
// ;assert or too great a length is a warning, not an error.
func Inspect(s Source, env Environment) (*Warrior, error) {
	return (&assembler{source: s, env: env, inspecting: true}).run()
}

// AssemblePMARS is Assemble with pMARS's own verdicts. It ignores the header's
// dialect, and lets through the mistakes that pMARS lets through, such as a
// source with no instructions. The registers start as given.
func AssemblePMARS(s Source, env Environment, registers Registers) (*Warrior, error) {
	return (&assembler{source: s, env: env, asPMARS: true, eval: evaluator{registers: registers}}).run()
}

// An assembler holds the state of one assembly.
type assembler struct {
	source              Source
	env                 Environment
	dialect             Dialect
	inspecting, asPMARS bool

	text             string // of the source, with plain line breaks
	outline          outline
	index            lineIndex
	errors, warnings problems
	pmarsWarnings    int // how many of the warnings pMARS gives too
	work, depth      int
	aborted          bool // a limit was passed

	symbols  map[string]*symbol
	equs     []token // the names that EQU defined, in order
	replaced []replacement
	probing  bool // the source is assembled only to see what its EQUs do
	eval     evaluator
	expansion
	accounting
	encoding
}

func (a *assembler) run() (*Warrior, error) {
	switch {
	case len(a.source.Text) > MaxSourceSize:
		return nil, a.refuse(tooLarge())
	case a.env.CoreSize < 1:
		return nil, a.refuse("the core size must be at least 1")
	}
	a.assemble()
	a.checkValues()
	a.checkWhole()
	if len(a.errors) == 0 {
		return a.warrior(), nil
	}
	if what, ok := a.foreignText(); ok {
		a.errors = problems{what}
	}
	return nil, a.index.diagnose(a.source.File, a.errors)
}

// assemble goes through the three stages.
func (a *assembler) assemble() {
	a.text = a.source.Text
	if !a.asPMARS {
		a.text = withPlainBreaks(a.text)
	}
	a.outline = readOutline(a.text)
	if a.asPMARS {
		a.outline.Dialect = ""
	}
	a.dialect = cmp.Or(a.outline.Dialect, a.source.Dialect, a.env.Dialect, Dialect94)
	if a.dialect == Dialect94 && a.env.Dialect == Dialect94NoP {
		a.dialect = Dialect94NoP // the lack of P-space is a rule of the match
	}
	a.index = indexLines(a.text)

	lines := a.readLines(a.outline.body)
	a.predefine(len(lines))
	a.expandSource(lines)
	a.accountFor(lines)
	a.encodeStatements()
	a.checkLoneLabels()
}

// readLines cuts the body of the source into lines of tokens, and drops the
// comments other than ;assert.
func (a *assembler) readLines(body span) []line {
	lines := make([]line, 0, min(len(a.index.starts), 1024))
	var tokens []token
	for l := range logicalLines(a.text, body) {
		tokens = a.withRoom(tokens)
		if l.pieces != nil {
			a.continued = append(a.continued, l)
		}
		from := 0
		name, rest, _ := directive(l.text)
		if name == "assert" {
			from = len(l.text) - len(rest)
		}
		if code, _, _ := strings.Cut(l.text[from:], ";"); len(code) > MaxLineLength {
			a.abort(int32(l.from), "this line is longer than the limit of %d KB", MaxLineLength>>10)
			return nil
		}
		tokens = lexLine(tokens, l, from)
		own, assertion := slices.Clip(tokens), name == "assert"
		if a.dialect.Historic() && !assertion && len(own) > 0 {
			own = a.punctuate(own)
		}
		if len(own) > 0 || assertion {
			lines = append(lines, line{tokens: own, assertion: assertion})
		}
		tokens = tokens[len(tokens):]
	}
	return lines
}

// withRoom replaces a block of tokens that is nearly used up. Lines share such blocks,
// which is cheaper than a slice for each, and a short source gets short ones.
func (a *assembler) withRoom(rest []token) []token {
	const usualLine = 16
	if cap(rest) >= usualLine {
		return rest
	}
	return make([]token, 0, min(2*usualLine+4*len(a.index.starts), 512))
}

func (a *assembler) warrior() *Warrior {
	header := a.outline.Header
	w := &Warrior{
		Program: a.program,
		Name:    a.source.name(header),
		Author:  header.Author, Strategy: header.Strategy,
		Dialect: a.dialect, CoreSize: a.env.CoreSize, Source: a.source, Environment: a.env,
		Lines: a.lines, Labels: make(map[string]int, a.labels),
		Warnings: slices.CompactFunc(a.index.diagnose(a.source.File, a.warnings), readAlike),
	}
	for name, s := range a.symbols {
		if s.kind == labelSymbol {
			w.Labels[name] = s.value
		}
	}
	return w
}
