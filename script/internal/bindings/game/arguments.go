package game

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/dop251/goja"
)

// WarriorType accepts a Warrior or its text. It yields the source, since what
// that assembles to depends on the match.
func WarriorType() api.Type[redcode.Source] {
	const name = "Warrior | string"
	return api.Type[redcode.Source]{Name: name, Read: func(_ *api.Call, v goja.Value) (redcode.Source, error) {
		if w, ok := api.As[*redcode.Warrior](v); ok {
			return w.Source, nil
		}
		if goja.IsUndefined(v) {
			return redcode.Source{}, fmt.Errorf("undefined is no warrior; is a name misspelt? The classics are %s",
				strings.Join(classics.Names(), ", "))
		}
		if !goja.IsString(v) {
			return redcode.Source{}, api.Expected("a warrior or its source text", v)
		}
		text := v.String()
		return redcode.Source{Text: text, Unseen: true}, checkIsSource(text)
	}}
}

// checkIsSource refuses the name of a classic, a file or a folder.
func checkIsSource(text string) error {
	switch {
	case strings.ContainsAny(text, "\n;"):
	case slices.Contains(classics.Names(), text):
		return fmt.Errorf("%q is a name, not source text; use classics.%[1]s", text)
	case files.HasRedcodeExtension(text) || strings.Contains(text, "/") && !strings.ContainsAny(text, " \t"):
		return fmt.Errorf("%q is the name of a file, not source text; use load(%[1]q)", text)
	case isLoneName(text):
		if nearest, ok := suggest.Nearest(text, classics.Names()); ok {
			return fmt.Errorf("%q is a name, not source text; did you mean classics.%s, or load(%[1]q)?", text, nearest)
		}
		return fmt.Errorf("%q is a name, not source text; for a folder or a file, use load(%[1]q)", text)
	}
	return nil
}

// isLoneName reports whether text is one word that starts with no opcode, and so is no warrior.
func isLoneName(text string) bool {
	if text == "" || strings.ContainsAny(text, " \t\r,#$@<>{}") {
		return false
	}
	end := strings.IndexFunc(text+".", func(r rune) bool { return !unicode.IsLetter(r) })
	topic, _ := redcode.Help(text[:end])
	return topic.Kind != "opcode"
}

// WarriorsType accepts an array of what WarriorType does, one alone, or all the classics.
func WarriorsType() api.Type[[]redcode.Source] {
	warriors := api.OneOrMore(WarriorType())
	read := warriors.Read
	warriors.Read = func(c *api.Call, v goja.Value) (sources []redcode.Source, err error) {
		if _, all := api.As[allClassics](v); !all {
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

// ifGiven returns the value of an option, or nil.
func ifGiven[T any](option *api.Param[T], c *api.Call) *T {
	if value, given := option.Given(c); given {
		return &value
	}
	return nil
}
