package script

import (
	"errors"
	"fmt"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

const redcodeErrorName, assertionErrorName = "RedcodeError", "AssertionError"

// annotate gives the JavaScript error that stands for err its name and details.
func (h *Host) annotate(thrown *goja.Object, err error) {
	set := func(name string, value any) {
		_ = thrown.DefineDataProperty(name, h.binder.Value(value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	if diagnostics := diagnosticsOf(err); len(diagnostics) > 0 {
		set("name", redcodeErrorName)
		set("diagnostics", diagnostics)
	} else if errors.As(err, new(failedAssertion)) {
		set("name", assertionErrorName)
	}
}

// notCallable advises on a call of something that is no function: a misspelt
// method, or a built-in whose name a variable has taken.
func (h *Host) notCallable(callee syntax.Position) (advice string, ok bool) {
	owner := h.resolve(callee.Owner)
	value := h.member(owner, callee.Word).value
	if _, isFunction := goja.AssertFunction(value); isFunction || len(callee.Owner) == 0 && value == nil {
		return "", false // the error came from inside it, or it is a local variable
	}
	if len(callee.Owner) == 0 && h.builtins.Get(callee.Word) != nil && h.builtins.Get(callee.Word) != value {
		return fmt.Sprintf(": a variable has taken its name. The built-in is still corebook.%s", callee.Word), true
	}
	var members []string
	for _, member := range h.members(owner, "") {
		members = append(members, member.Text)
	}
	if nearest, ok := suggest.Nearest(callee.Word, members); ok && nearest != callee.Word {
		return ". Did you mean " + nearest + "?", true
	}
	return "", value != nil
}
