package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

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
			w, err := s.inspect(source, rules)
			if err != nil {
				return nil, err
			}
			return w, draft.checkModifiers(w)
		}),
	}
}

// A draft is what assemble is given: a source, or else a warrior as data.
type draft struct {
	source redcode.Source

	instructions []instruction
	start        int
	header       redcode.Header // its name, author and strategy
	origin       redcode.Header // of the warrior that it is a copy of, if any
	dialect      redcode.Dialect
	pin          *int
	rules        *mars.Config
}

func (s *Session) draftType() api.Type[draft] {
	warrior, data := WarriorType(), s.dataType()
	name := warrior.Name + " | " + data.Name
	return api.Type[draft]{Name: name, Keys: data.Keys, Read: func(c *api.Call, v goja.Value) (draft, error) {
		if api.IsList(v) {
			return draft{}, errors.New("an array is no warrior; if it holds instructions, write assemble({instructions: array})")
		}
		if !api.IsPlainObject(v) {
			source, err := warrior.Read(c, v)
			return draft{source: source}, err
		}
		object := v.(*goja.Object)
		// {...w, instructions} also has these fields of w, which the new instructions outdate.
		var kept api.Object
		for _, key := range object.Keys() {
			if !slices.Contains([]string{"source", "length", "code", "labels", "constants"}, key) {
				kept = append(kept, api.Pair[any]{Key: key, Value: object.Get(key)})
			}
		}
		d, err := data.Read(c, c.Value(kept))
		if source := object.Get("source"); source != nil && goja.IsString(source) {
			d.origin = redcode.Source{Text: source.String()}.Header()
		}
		return d, err
	}}
}

func (s *Session) dataType() api.Type[draft] {
	var (
		instructions = api.Option("instructions", api.ListOf(instructionType()), "As a warrior's `instructions` are.")
		start        = api.Option("start", api.Natural(), "The index of the first to run.").Default(0)
		name         = api.Option("name", api.String(), "For the `;name` line.")
		author       = api.Option("author", api.String(), "For the `;author` line.")
		strategy     = api.Option("strategy", api.String(), "For the `;strategy` lines.")
		dialect      = dialectOption("Without it, that of the instructions, or of the rules.")
		pin          = api.Option("pin", api.AnyInt(), "Without it, that of the instructions, if any.")
	)
	keys := api.Params{instructions, start, name, author, strategy, dialect, pin, s.Rules}
	return api.Record(keys, func(c *api.Call) (draft, error) {
		d := draft{
			instructions: instructions.From(c), start: start.From(c), dialect: redcode.Dialect(dialect.From(c)),
			header: redcode.Header{Name: name.From(c), Author: author.From(c), Strategy: strategy.From(c)},
			pin:    ifGiven(pin, c), rules: ifGiven(s.Rules, c),
		}
		switch n := len(d.instructions); {
		case n == 0:
			return d, errors.New(`a warrior as data needs instructions, as in {instructions: [{opcode: "MOV", b: 1}]}`)
		case d.start >= n:
			return d, fmt.Errorf("start must be the index of an instruction, from 0 to %d, not %d", n-1, d.start)
		}
		err := d.gather()
		return d, err
	})
}

// gather takes the dialect and the PIN from the instructions, which must agree.
func (d *draft) gather() error {
	pinGiven := d.pin != nil
	for i, in := range d.instructions {
		d.dialect, d.pin = cmp.Or(d.dialect, in.dialect), cmp.Or(d.pin, in.pin)
		switch {
		case in.dialect != "" && in.dialect != d.dialect:
			return fmt.Errorf("instruction %d has dialect %s, but the warrior has %s", i, in.dialect, d.dialect)
		case in.pin != nil && *in.pin != *d.pin && !pinGiven:
			return fmt.Errorf("instruction %d has pin %d, but an earlier one has %d; choose with {pin}", i, *in.pin, *d.pin)
		}
	}
	return nil
}

// write returns the source of a warrior as data. Its numbers stay as they were
// given, so that it suits any core. The rules may be nil.
func (d *draft) write(rules *mars.Config) redcode.Source {
	if rules != nil {
		d.dialect = cmp.Or(d.dialect, rules.Dialect)
	}
	d.dialect = cmp.Or(d.dialect, redcode.Dialect94)
	header := d.header
	header.Hill = string(d.dialect)
	keepsDialect := d.dialect == d.origin.Dialect || !d.dialect.Historic() && !d.origin.Dialect.Historic()
	switch {
	case rules != nil && d.dialect == rules.Dialect:
		header.Hill = rules.Preset
	case rules == nil && d.origin.Rules != "" && keepsDialect:
		header.Hill, header.Rules = d.origin.Hill, d.origin.Rules
	}

	var out strings.Builder
	out.WriteString(header.Comments())
	if d.pin != nil {
		fmt.Fprintf(&out, "        PIN %d\n", *d.pin)
	}
	for i, in := range d.instructions {
		label := ""
		if i == d.start {
			label = "start"
		}
		a, b := fmt.Sprint(in.aMode, in.a), fmt.Sprint(in.bMode, in.b)
		fmt.Fprintf(&out, "%-8s%s\n", label, d.dialect.Line(in.opcode, in.modifier, a, b))
	}
	out.WriteString("        END start\n")
	return redcode.Source{Text: out.String(), Dialect: d.dialect}
}

// checkModifiers reports one that the warrior did not get, as its dialect has only the usual ones.
func (d *draft) checkModifiers(w *redcode.Warrior) error {
	for i, in := range d.instructions {
		if got := w.Code[i].Modifier.String(); in.modifier != "" && in.modifier != got {
			return fmt.Errorf("instruction %d cannot be %s.%s: with these modes, dialect %s has only %[2]s.%[5]s; leave out its modifier",
				i, in.opcode, in.modifier, w.Dialect, got)
		}
	}
	return nil
}
