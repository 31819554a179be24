package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/dop251/goja"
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
		if strings.ContainsAny(text, "\n;") {
			return redcode.Source{Text: text}, nil
		}
		if slices.Contains(classics.Names(), text) {
			return redcode.Source{}, fmt.Errorf("%q is a name, not source text; use classics.%[1]s", text)
		}
		if hasRedcodeExtension(text) || strings.Contains(text, "/") && !strings.ContainsAny(text, " \t") {
			return redcode.Source{}, fmt.Errorf("%q is the name of a file, not source text; use load(%[1]q)", text)
		}
		return redcode.Source{Text: text}, nil
	}}
}

// warriorsType accepts an array of what warriorType does, one alone, or all the classics.
func (h *Host) warriorsType() api.Type[[]redcode.Source] {
	warriors := api.OneOrMore(h.warriorType())
	read := warriors.Read
	warriors.Read = func(c *api.Call, v goja.Value) (sources []redcode.Source, err error) {
		if _, all := api.As[classicShelf](v); !all {
			return read(c, v)
		}
		for _, name := range classics.Names() {
			source, _ := classics.Source(name)
			sources = append(sources, source)
		}
		return sources, nil
	}
	return warriors
}
