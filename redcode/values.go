package redcode

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/internal/text"
)

// A Constant is a name that EQU defines.
type Constant struct {
	Name  string
	Text  string // as written, or as replaced
	Value int

	// Numeric says that Text, after any mode, acts as the number Value wherever
	// it is used. Source.Values can replace only such a plain constant.
	Numeric bool
}

// Constants lists the warrior's one-line EQUs, in the order of the source.
func (w *Warrior) Constants() []Constant {
	a := probe(w.Source, w.Environment)
	original := originals{source: w.Source, env: w.Environment}
	var constants []Constant
	for _, name := range a.equs {
		body := a.symbols[name.text].body
		if len(body) > 1 {
			continue
		}
		c := Constant{Name: name.text, Text: spell(body[0].tokens)}
		value, flaw := a.constantValue(name.text)
		if flaw == "" && (isLiteral(body[0].tokens) || original.flaw(name.text) == "") {
			c.Value, c.Numeric = value, true
		}
		constants = append(constants, c)
	}
	return constants
}

// Values returns the value of each plain constant.
func (w *Warrior) Values() map[string]int {
	values := map[string]int{}
	for _, c := range w.Constants() {
		if c.Numeric {
			values[c.Name] = c.Value
		}
	}
	return values
}

// With returns the source with these Values, besides any others that it has.
func (s Source) With(values map[string]int) Source {
	merged := map[string]int{}
	maps.Copy(merged, s.Values)
	maps.Copy(merged, values)
	s.Values = merged
	return s
}

// With returns the warrior with other values for some of its plain constants, as Inspect does.
func (w *Warrior) With(values map[string]int) (*Warrior, error) {
	a := &assembler{source: w.Source.With(values), env: w.Environment, inspecting: true}
	changed, err := a.run()
	// Given all of its own values, a warrior stays itself under any rules: `CORESIZE/2` does not become 4000.
	if err == nil && slices.ContainsFunc(a.replaced, replacement.wasComputed) && maps.Equal(values, w.Values()) {
		return w, nil
	}
	return changed, err
}

// Text is the warrior's source with Source.Values written into its EQU lines,
// so that a saved copy assembles to the same warrior.
func (w *Warrior) Text() string {
	if len(w.Source.Values) == 0 {
		return w.Source.Text
	}
	a := probe(w.Source, w.Environment)
	slices.SortStableFunc(a.replaced, func(x, y replacement) int { return int(x.old[0].at - y.old[0].at) })
	var out strings.Builder
	done := 0
	for _, r := range a.replaced {
		if from, last := int(r.old[0].at), r.old[len(r.old)-1]; from >= done {
			out.WriteString(a.text[done:from] + strconv.Itoa(r.value))
			done = int(last.at) + len(last.text)
		}
	}
	return out.String() + a.text[done:]
}

// probe assembles a source for the details that a Warrior does not keep.
func probe(s Source, env Environment) *assembler {
	a := &assembler{source: s, env: env, inspecting: true, probing: true}
	a.assemble()
	return a
}

// A replacement is the text of an EQU, after any mode, that gave way to a value.
type replacement struct {
	name  token
	old   []token
	value int
}

func (r replacement) wasComputed() bool { return !isLiteral(r.old) }

// withoutMode drops the mode that starts the text of an EQU, if one does.
func withoutMode(tokens []token) []token {
	if len(tokens) > 1 && tokens[0].isMode() {
		return tokens[1:]
	}
	return tokens
}

// isLiteral reports whether the text of an EQU is one number, such as `4` or `#-4`.
func isLiteral(tokens []token) bool {
	tokens = withoutMode(tokens)
	if kindAt(tokens, 0) == '-' {
		tokens = tokens[1:]
	}
	return len(tokens) == 1 && tokens[0].kind == numberKind
}

// replaceBody puts the value that one of an EQU's names has in Source.Values in the place of its number.
func (a *assembler) replaceBody(names []token, s *symbol) {
	written := s.body[0].tokens
	old := withoutMode(written)
	earlier := len(a.replaced)
	for _, name := range names {
		switch value, ok := a.source.Values[name.text]; {
		case !ok:
		case len(s.body) > 1 || len(old) == 0:
			a.fail(name.at, "%s is not an EQU of one line, so a value cannot replace it", name.quoted())
		case len(a.replaced) > earlier && a.replaced[earlier].value != value:
			a.fail(name.at, "%s and %s name the same EQU, so they cannot differ",
				a.replaced[earlier].name.quoted(), name.quoted())
		default:
			a.replaced = append(a.replaced, replacement{name, old, value})
			mode := slices.Clone(written[:len(written)-len(old)])
			s.body[0].tokens = appendNumber(mode, value, token{at: old[0].at})
		}
	}
}

// constantValue computes an EQU by itself, or says why it is no number.
func (a *assembler) constantValue(name string) (value int, flaw string) {
	s := a.symbols[name]
	if s == nil || s.kind != equSymbol {
		return 0, "it is defined only where another constant has a new value"
	}
	a.errors, a.sawLabel, a.garbled = nil, false, false
	written := s.body[0].tokens
	a.flat = a.resolve(a.flat[:0], withoutMode(written), false)
	shown := "`" + text.Shorten(spell(written), 60) + "`"
	isCurrentLine := a.dialect.amiga() && hasKind(written, '*')
	if a.sawLabel || isCurrentLine {
		return 0, shown + " is an address, which a number would lose; give the number in it an EQU of its own"
	}
	if len(a.errors) > 0 || len(a.flat) == 0 || slices.ContainsFunc(a.flat, token.isName) {
		return 0, shown + " is not a number"
	}
	number, bad := a.evaluate(a.flat, written[0])
	if bad != nil || number < math.MinInt32 || number > math.MaxInt32 {
		return 0, shown + " is not a number of 32 bits"
	}
	return int(number), ""
}

// originals judges the EQUs of a source as they were written, whatever its Values.
type originals struct {
	source  Source
	env     Environment
	written *assembler // the source with no values; made on first use
	work    int
}

// flaw says why an EQU is no plain constant, or nothing if it is one. An EQU is text, so
// `2+3` does not act as 5 in `10*s`. The test is whether its own value gives the same code.
func (o *originals) flaw(name string) string {
	if o.written == nil {
		o.source.Values = nil
		o.written = probe(o.source, o.env)
	}
	value, flaw := o.written.constantValue(name)
	if flaw != "" {
		return flaw
	}
	if o.work > 5*MaxWork {
		return "the source has too many computed EQUs to check them all"
	}
	o.source.Values = map[string]int{name: value}
	replaced := probe(o.source, o.env)
	o.work += replaced.work + len(replaced.text)/16
	if !reflect.DeepEqual(replaced.program, o.written.program) {
		written := text.Shorten(spell(withoutMode(o.written.symbols[name].body[0].tokens)), 60)
		return fmt.Sprintf("its text `%s` mixes with what stands around its uses, and does not act as %d; "+
			"if it should, write `(%[1]s)`", written, value)
	}
	return ""
}

// checkValues refuses a value that replaced nothing, or more than a number.
func (a *assembler) checkValues() {
	if len(a.source.Values) == 0 {
		return
	}
	var refusals problems
	original := originals{source: a.source, env: a.env}
	for _, r := range a.replaced {
		if !r.wasComputed() || len(refusals) == maxProblems {
			continue
		}
		if flaw := original.flaw(r.name.text); flaw != "" {
			refusals = append(refusals, problem{at: r.name.at, message: r.name.quoted() + " is not a plain constant: " + flaw})
		}
	}
	if len(refusals) > 0 {
		a.errors = refusals // any others follow from these
	}
	if len(a.errors) > 0 {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(a.source.Values)) {
		if s := a.symbols[name]; s == nil || s.kind != equSymbol {
			a.noSuchEQU(name)
		}
	}
}

func (a *assembler) noSuchEQU(name string) {
	var names []string
	for _, t := range a.equs {
		names = append(names, t.text)
	}
	hint := didYouMean(name, names)
	switch {
	case len(names) == 0:
		hint = "; it has no EQU at all"
	case hint == "":
		hint = "; it has " + text.Shorten(strings.Join(names, ", "), 200)
	}
	a.fail(nowhere, "this warrior has no EQU named `%s`%s", text.Shorten(name, 40), hint)
}
