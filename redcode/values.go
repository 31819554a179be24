package redcode

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/corebook/corebook/internal/text"
)

// A Constant is a name that EQU defines, and that Source.Values can replace.
type Constant struct {
	Name    string
	Text    string // as written, or as replaced
	Value   int
	Numeric bool // Text is a number wherever it is used, and Value is that number
}

// Constants lists the warrior's one-line EQUs, in the order of the source.
func (w *Warrior) Constants() []Constant {
	a := w.reassemble()
	var constants []Constant
	for _, name := range a.equs {
		if body := a.symbols[name.text].body; len(body) == 1 {
			c := Constant{Name: name.text, Text: spell(body[0].tokens)}
			c.Value, c.Numeric = a.constantValue(name)
			constants = append(constants, c)
		}
	}
	return constants
}

// reassemble repeats the assembly, for the details that a Warrior does not keep.
func (w *Warrior) reassemble() *assembler {
	a := &assembler{source: w.Source, env: w.Environment, inspecting: true}
	_, _ = a.run() // it succeeded once, and would again
	return a
}

func (a *assembler) constantValue(name token) (int, bool) {
	a.errors, a.sawLabel, a.garbled = nil, false, false
	a.flat = a.resolve(a.flat[:0], []token{name}, false)
	if a.sawLabel || len(a.errors) > 0 || slices.ContainsFunc(a.flat, token.isName) {
		return 0, false
	}
	value, bad := a.evaluate(a.flat, name)
	return int(value), bad == nil
}

// Text is the warrior's source with Source.Values written into its EQU lines,
// so that a saved copy assembles to the same warrior.
func (w *Warrior) Text() string {
	text := w.Source.Text
	if len(w.Source.Values) == 0 {
		return text
	}
	a := w.reassemble()
	slices.SortStableFunc(a.replaced, func(x, y replacement) int { return x.from - y.from })
	var out strings.Builder
	done := 0
	for _, r := range a.replaced {
		if r.from >= done {
			out.WriteString(text[done:r.from] + strconv.Itoa(r.value))
			done = r.to
		}
	}
	return out.String() + text[done:]
}

// A replacement is the text of an EQU that gave way to a value.
type replacement struct {
	span
	value int
}

func (a *assembler) replaceBody(name token, s *symbol, value int) {
	old := s.body[0].tokens
	if len(s.body) > 1 || len(old) == 0 {
		a.fail(name.at, "%s is not an EQU of one line, so a value cannot replace it", name.quoted())
		return
	}
	last := old[len(old)-1]
	a.replaced = append(a.replaced, replacement{span{int(old[0].at), int(last.at) + len(last.text)}, value})
	s.body[0].tokens = appendNumber(nil, value, token{at: old[0].at})
}

// checkValues refuses a value that replaced nothing.
func (a *assembler) checkValues() {
	if len(a.errors) > 0 {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(a.source.Values)) {
		if s := a.symbols[name]; s != nil && s.kind == equSymbol {
			continue
		}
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
}
