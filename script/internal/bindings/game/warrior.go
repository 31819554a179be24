package game

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/dop251/goja"
)

// Section is the API of warriors and rules. Files are loaded from the folder.
func (s *Session) Section(folder files.Folder) api.Section {
	return api.Section{
		Title:     "Warriors",
		Functions: []api.Function{s.assembleFunction(), s.loadFunction(folder)},
		Variables: []api.Variable{{
			Name: "classics", Doc: "The warriors of the historic manuals, and one of each modern family.",
			Example: "classics.dwarf", Value: allClassics{},
		}},
		Classes: []api.AnyClass{warriorClass(), rulesClass(), classicsClass()},
		Aliases: rulesAliases(),
	}
}

func (s *Session) assembleFunction() api.Function {
	text := api.Arg("source", s.draftType(), "Redcode, or a warrior as data.")
	name := api.Option("name", api.String(), "Replaces the `;name` line.")
	return api.Function{
		Name: "assemble",
		Doc: "Assembles Redcode, or `{instructions, start, name}`, into a warrior. It keeps its source, and is assembled again for the rules of each match; " +
			"`rules` fixes its dialect, and what it plays under when a call names none. A mistake throws an error with `diagnostics: [{line, column, message}]`.",
		Example: `assemble("MOV 0, 1", {name: "Imp"})`,
		Params:  api.Params{text, name, s.Rules},
		Run: api.Returns(func(c *api.Call) (*redcode.Warrior, error) {
			draft := text.From(c)
			source, rules := draft.source, cmp.Or(ifGiven(s.Rules, c), draft.rules)
			if draft.instructions != nil {
				source = draft.write(rules)
			}
			if name, given := name.Given(c); given {
				source.Name, source.Label = name, ""
			}
			w, err := inspect(c, source, rules)
			if err != nil {
				return nil, err
			}
			return w, draft.checkModifiers(w)
		}),
	}
}

// inspect assembles a warrior that is not yet to play.
func inspect(c *api.Call, source redcode.Source, rules *mars.Config) (*redcode.Warrior, error) {
	source.Unseen = false
	w, err := mars.Inspect(source, rules)
	if err == nil {
		showWarnings(w, c.Host.Warn)
	}
	return w, err
}

func showWarnings(w *redcode.Warrior, warn func(string)) {
	for _, warning := range warningsUnderAnyRules(w) {
		warn("Warning: " + warning.Summary())
	}
}

// warningsUnderAnyRules returns the warnings that no choice of rules would remove.
func warningsUnderAnyRules(w *redcode.Warrior) redcode.Diagnostics {
	return slices.DeleteFunc(slices.Clone(w.Warnings), func(d redcode.Diagnostic) bool { return d.Misfit })
}

func warriorClass() api.Class[*redcode.Warrior] {
	type warrior = *redcode.Warrior
	values := api.Arg("values", api.ObjectOf(api.Int(math.MinInt32, math.MaxInt32)), "New values, by the names of EQUs.")
	save := api.Writing(func(w warrior) []byte { return []byte(w.Saved()) })
	return api.Class[warrior]{
		Name: "Warrior", Doc: "An assembled warrior. It shows its listing, and saves as .red.",
		ToChange: `Make another, as in w.with({step: 5}), assemble(w, {name: "X"}) or assemble(w.source.replace(…))`,
		Fields: []api.Member{
			api.Field("name", "From the `;name` line.", func(w warrior) string { return w.Name }),
			api.Field("label", "What results call it: its name, with its file if others in its folder have that name too.", warrior.Label).
				Unlisted(),
			api.Field("author", "From the `;author` line.", func(w warrior) string { return w.Author }),
			api.Field("strategy", "From the `;strategy` lines.", func(w warrior) string { return w.Strategy }),
			api.Field("source", "Its Redcode, with any values from `with` written in.", warrior.Text),
			api.Field("dialect", `How its source was read, such as "94" or "86".`,
				func(w warrior) redcode.Dialect { return w.Dialect }),
			api.Field("start", "The index in `code` of the first instruction to run.", func(w warrior) int { return w.Start }),
			api.Field("length", "The number of instructions.", func(w warrior) int { return len(w.Code) }),
			api.Field("code", `The instructions, such as "MOV.I $0, $1".`, codeOf),
			instructionsField(),
			api.Field("labels", "The index in `code` of each label.", func(w warrior) map[string]int { return w.Labels }),
			api.Field("constants", "The value of each EQU that acts as a plain number, which `with` can change.", warrior.Values),
			api.Field("rules", "The rules that it was loaded or assembled under, if any were named.", rulesOf).
				Typed("Rules | undefined"),
			api.Field("file", "The file that it was loaded from, if any.",
				func(w warrior) string { return w.Source.File }).Unlisted(),
			api.Field("warnings", "What assembled, but probably not as it was meant.",
				func(w warrior) []Diagnostic { return Diagnostics(w.Warnings) }).Unlisted(),
		},
		Methods: []api.Function{{
			Name: "with", Doc: "Returns the warrior with other values for some of its `constants`. A mode, as in `step EQU #4`, stays.",
			Example: "assemble(`step EQU 4\nADD #step, 3\nMOV 2, @2\nJMP -2\nDAT 0`).with({step: 3044})",
			Params:  api.Params{values},
			Run: api.Method(func(w warrior, c *api.Call) (warrior, error) {
				changes := map[string]int{}
				for _, pair := range values.From(c) {
					changes[pair.Key] = pair.Value
				}
				return w.With(changes)
			}),
		}, {
			Name: "toString", Doc: "Returns its name.",
			Run: api.Method(func(w warrior, _ *api.Call) (string, error) { return w.Name, nil }),
		}},
		Show: func(w warrior, _ *api.Call) (display.Bundle, error) { return render.Warrior(w), nil },
		Brief: func(w warrior) string {
			return fmt.Sprintf("[Warrior %q, %s]", w.Label(), text.Plural(len(w.Code), "instruction"))
		},
		Save: map[string]func(warrior, *api.Call, io.Writer) error{".red": save, ".txt": save},
	}
}

// rulesOf is undefined where there are none, so that JSON leaves the field out.
func rulesOf(w *redcode.Warrior) any {
	if w.Source.Rules == nil {
		return goja.Undefined()
	}
	return w.Source.Rules
}

func codeOf(w *redcode.Warrior) []string {
	code := make([]string, len(w.Code))
	for i, instruction := range w.Code {
		code[i] = instruction.Format(w.CoreSize)
	}
	return code
}

// A Diagnostic is a redcode.Diagnostic as scripts see it.
type Diagnostic struct {
	Line, Column int
	Message      string
}

// Diagnostics returns the problems in a source that err is about, if it is.
func Diagnostics(err error) []Diagnostic {
	var problems redcode.Diagnostics
	errors.As(err, &problems)
	list := make([]Diagnostic, len(problems))
	for i, problem := range problems {
		list[i] = Diagnostic{problem.Line, problem.Column, problem.Message}
	}
	return list
}

// allClassics is the value of `classics`. Each is assembled when it is first read.
type allClassics struct{}

func classicsClass() api.Class[allClassics] {
	class := api.Class[allClassics]{Name: "Classics", Doc: "The type of `classics`. Each warrior's `strategy` says how it works."}
	class.WarnsOfTypos = true
	class.ToChange = "Make a collection of your own, as in {...classics, mine}"
	for _, name := range classics.Names() {
		class.Fields = append(class.Fields, api.Field(name, "", func(allClassics) *redcode.Warrior {
			source, _ := classics.Source(name)
			w, _ := mars.Inspect(source, nil) // the classics' own tests assemble each
			return w
		}))
	}
	return class
}
