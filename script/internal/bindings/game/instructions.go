package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
)

// An instruction is a line of a warrior as data. Its dialect and PIN are part of
// what it does, so they travel with it, and no copy or splice can lose them.
type instruction struct {
	opcode, modifier string // The modifier may be left to the assembler.
	aMode, bMode     string
	a, b             int
	dialect          redcode.Dialect // set only if it is historic
	pin              *int
}

const instructionTypeScript = "{opcode: string; modifier: string; aMode: string; a: number; bMode: string; b: number; dialect?: string; pin?: number}"

func instructionsField() api.Member {
	const doc = "The instructions as data, for `assemble({instructions})`. Those of a historic warrior also have its `dialect`, and LDP and STP have its `pin`, if any."
	return api.Field("instructions", doc, instructionsOf).Typed(instructionTypeScript + "[]").Unlisted()
}

func instructionsOf(w *redcode.Warrior) []api.Object {
	usesPSpace := func(in redcode.Instruction) bool { return in.Opcode == redcode.LDP || in.Opcode == redcode.STP }
	pinIsIdle := !slices.ContainsFunc(w.Code, usesPSpace)
	objects := make([]api.Object, len(w.Code))
	for i, in := range w.Code {
		objects[i] = api.Object{
			{Key: "opcode", Value: in.Opcode.String()}, {Key: "modifier", Value: in.Modifier.String()},
			{Key: "aMode", Value: in.AMode.String()}, {Key: "a", Value: redcode.Signed(in.A, w.CoreSize)},
			{Key: "bMode", Value: in.BMode.String()}, {Key: "b", Value: redcode.Signed(in.B, w.CoreSize)},
		}
		if w.Dialect.Historic() {
			objects[i] = append(objects[i], api.Pair[any]{Key: "dialect", Value: string(w.Dialect)})
		}
		if w.PIN != nil && (usesPSpace(in) || pinIsIdle && i == 0) {
			objects[i] = append(objects[i], api.Pair[any]{Key: "pin", Value: *w.PIN})
		}
	}
	return objects
}

// wordType accepts the name of any of the first n values of a type, in either case.
func wordType[T interface {
	~uint8
	fmt.Stringer
}](n T) api.Type[string] {
	var words []string
	for value := range n {
		words = append(words, value.String())
	}
	exact := api.OneOf(words...)
	return api.Type[string]{Name: "string", Words: words, Read: func(c *api.Call, v goja.Value) (string, error) {
		if upper := strings.ToUpper(v.String()); goja.IsString(v) && slices.Contains(words, upper) {
			return upper, nil
		}
		return exact.Read(c, v)
	}}
}

func dialectOption(doc string) *api.Param[string] {
	words := api.OneOf("94", "94nop", "88", "86", "84", "kdk")
	words.Name = "string" // as a Warrior's is
	return api.Option("dialect", words, doc)
}

func instructionType() api.Type[instruction] {
	var (
		mode     = wordType[redcode.Mode](redcode.NumModes)
		opcode   = api.Option("opcode", wordType(redcode.STP+1), "Such as `\"MOV\"`.")
		modifier = api.Option("modifier", wordType[redcode.Modifier](redcode.NumModifiers), "Without it, the usual one.")
		aMode    = api.Option("aMode", mode, "The sign of the A-operand's mode.").Default("$")
		a        = api.Option("a", api.AnyInt(), "The A-field.").Default(0)
		bMode    = api.Option("bMode", mode, "The sign of the B-operand's mode.").Default("$")
		b        = api.Option("b", api.AnyInt(), "The B-field.").Default(0)
		dialect  = dialectOption("The dialect that gives it its meaning.")
		pin      = api.Option("pin", api.AnyInt(), "The PIN of its P-space.")
	)
	keys := api.Params{opcode, modifier, aMode, a, bMode, b, dialect, pin}
	return api.Record(keys, func(c *api.Call) (instruction, error) {
		in := instruction{
			opcode: opcode.From(c), modifier: modifier.From(c), aMode: aMode.From(c), a: a.From(c),
			bMode: bMode.From(c), b: b.From(c), dialect: redcode.Dialect(dialect.From(c)), pin: ifGiven(pin, c),
		}
		if in.opcode == "" {
			return in, errors.New("opcode is missing")
		}
		return in, nil
	})
}
