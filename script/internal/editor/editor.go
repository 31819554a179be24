// Package editor helps whoever is typing: with completion, help, and advice on a
// misspelt call. It looks at the session's variables, but runs none of its code.
package editor

import (
	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
	"github.com/corebook/corebook/script/internal/js/engine"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/corebook/corebook/script/internal/js/syntax"
)

// An Editor knows one session. Use it only inside a job of the Engine.
type Editor struct {
	*api.Binder
	Engine *engine.Engine
	Folder files.Folder
}

// NotCallable advises on a call of something that is no function: a misspelt
// method, or a built-in whose name a variable has taken.
func (e *Editor) NotCallable(callee syntax.Position) (advice string, ok bool) {
	owner := e.resolve(callee.Owner)
	value := e.member(owner, callee.Word).value
	isGlobal := len(callee.Owner) == 0
	if native.IsFunction(value) || isGlobal && value == nil {
		return "", false // The error came from inside it, or it is a local variable.
	}
	if builtin := e.Builtins.Get(callee.Word); isGlobal && builtin != nil && builtin != value {
		return ": a variable has taken its name. The built-in is still corebook." + callee.Word, true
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
