package game

import (
	"fmt"
	"io"
	"math"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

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
