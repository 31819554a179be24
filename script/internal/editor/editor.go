// Package editor helps whoever is typing: with completion, help, and advice on a
// misspelt call. It looks at the session's variables, but runs none of its code.
package editor

import (
	"fmt"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

// An Editor knows one session. Use it only inside a job of the Engine.
type Editor struct {
	Engine *engine.Engine
	Table  *api.Table
	Binder *api.Binder
	Folder files.Folder
}

// NotCallable advises on a call of something that is no function: a misspelt
// method, or a built-in whose name a variable has taken.
func (e *Editor) NotCallable(callee syntax.Position) (advice string, ok bool) {
	owner := e.resolve(callee.Owner)
	value := e.member(owner, callee.Word).value
	if _, isFunction := goja.AssertFunction(value); isFunction || len(callee.Owner) == 0 && value == nil {
		return "", false // the error came from inside it, or it is a local variable
	}
	if len(callee.Owner) == 0 && e.Binder.Builtins.Get(callee.Word) != nil && e.Binder.Builtins.Get(callee.Word) != value {
		return fmt.Sprintf(": a variable has taken its name. The built-in is still corebook.%s", callee.Word), true
	}
	var members []string
	for _, member := range e.members(owner, "") {
		members = append(members, member.Text)
	}
	if nearest, ok := suggest.Nearest(callee.Word, members); ok && nearest != callee.Word {
		return ". Did you mean " + nearest + "?", true
	}
	return "", value != nil
}
