package script

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/api"
)

// warriorType accepts a Warrior or its text. It yields the source, since what
// that assembles to depends on the match.
func (h *Host) warriorType() api.Type[redcode.Source] {
	return api.Type[redcode.Source]{Name: "Warrior | string", Read: func(_ *api.Call, v goja.Value) (redcode.Source, error) {
		if w, ok := api.As[*redcode.Warrior](v); ok {
			return w.Source, nil
		}
		if !goja.IsString(v) {
			return redcode.Source{}, api.Expected("a warrior or its source text", v)
		}
		text := v.String()
		if hasRedcodeExtension(text) && !strings.ContainsAny(text, "\n;") {
			return redcode.Source{}, fmt.Errorf("%q is the name of a file, not source text; use load(%[1]q)", text)
		}
		return redcode.Source{Text: text}, nil
	}}
}

// warriorsType accepts an array of what warriorType does, or one alone.
func (h *Host) warriorsType() api.Type[[]redcode.Source] { return api.OneOrMore(h.warriorType()) }
