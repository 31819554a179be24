package script

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/script/internal/syntax"
)

const redcodeErrorName = "RedcodeError"

// annotate gives the JavaScript error that stands for err its name and details.
func (h *Host) annotate(thrown *goja.Object, err error) {
	set := func(name string, value any) {
		_ = thrown.DefineDataProperty(name, h.binder.Value(value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	if diagnostics := diagnosticsOf(err); len(diagnostics) > 0 {
		set("name", redcodeErrorName)
		set("diagnostics", diagnostics)
	} else if errors.As(err, new(failedAssertion)) {
		set("name", "AssertionError")
	}
}

// hint advises on a call of something that is no function: a misspelt method, or
// a built-in whose name a variable has taken. before is the code up to its bracket.
func (h *Host) hint(name, message, before string) string {
	if name != "TypeError" || !strings.Contains(message, "has no member") && !strings.Contains(strings.ToLower(message), "not a") {
		return ""
	}
	at := syntax.Scan(before)
	if len(at.Owner) == 0 {
		if builtin := h.builtins.Get(at.Word); builtin != nil && builtin != h.engine.Runtime.Get(at.Word) {
			return fmt.Sprintf(". A variable has taken the name %s; the built-in is still corebook.%[1]s", at.Word)
		}
		return ""
	}
	var members []string
	for _, member := range h.members(h.resolve(at.Owner), "") {
		members = append(members, member.Text)
	}
	if nearest, ok := suggest.Nearest(at.Word, members); ok && nearest != at.Word {
		return ". Did you mean " + nearest + "?"
	}
	return ""
}
