package editor

import (
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

// constantsAt offers a warrior's EQUs where one is due as a key: after w.with({ and optimize(w, {.
// The function is the one whose brackets the position is in.
func (e *Editor) constantsAt(code string, at syntax.Position, function string) (words []display.Completion, due bool) {
	depth := len(at.Open)
	if depth < 2 {
		return nil, false
	}
	call, object := at.Open[depth-2], at.Open[depth-1]
	if call.Sign != '(' || object.Sign != '{' || object.Key != "" {
		return nil, false
	}
	var warrior []syntax.Step
	switch {
	case function == "Warrior.with" && call.Argument == 0:
		warrior = call.Before[:len(call.Before)-1]
	case function == "optimize" && call.Argument == 1:
		warrior = firstArgument(code, depth-1)
	default:
		return nil, false
	}
	for _, constant := range e.constantsOf(warrior) {
		if constant.Numeric {
			words = append(words, display.Completion{Text: constant.Name, Kind: "property", Signature: constant.Text})
		}
	}
	return words, true
}

// firstArgument returns that of the call whose second argument code ends in. Depth counts the call's own bracket.
func firstArgument(code string, depth int) []syntax.Step {
	for end := strings.LastIndex(code, ","); end >= 0; end = strings.LastIndex(code[:end], ",") {
		at := syntax.Scan(code[:end] + ".")
		if len(at.Open) == depth && !at.InString && !at.InComment {
			return at.Owner
		}
	}
	return nil
}

// constantsOf returns those of the warrior, or source text, that a chain stands for.
func (e *Editor) constantsOf(chain []syntax.Step) []redcode.Constant {
	with := syntax.Step{Kind: syntax.Member, Name: "with"}
	for n := len(chain); n > 2 && chain[n-1].Kind == syntax.Call && chain[n-2] == with; n -= 2 {
		chain = chain[:n-2] // It has the same constants.
	}
	value := e.resolve(chain).value
	if warrior, ok := api.As[*redcode.Warrior](value); ok {
		return warrior.Constants()
	}
	if value == nil || !goja.IsString(value) {
		return nil
	}
	warrior, err := mars.Inspect(redcode.Source{Text: value.String()}, nil)
	if err != nil {
		return nil
	}
	return warrior.Constants()
}
