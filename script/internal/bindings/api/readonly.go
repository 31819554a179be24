package api

import (
	"cmp"
	"slices"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A result is a record of what was played. An edit could not reach all that is shown,
// saved and replayed from it, so it throws. Freezing would not do: outside strict
// mode, JavaScript ignores an edit of a frozen object without a word.

const copyAdvice = "Work on a copy, such as rows.toSorted(…), rows.filter(…) or rows.map(row => ({...row, mark: 1})); " +
	"table() shows that, and save() writes it"

// refusal is what to throw for an edit of a result of that class, or of a part of one.
func (b *Binder) refusal(k *class) *goja.Object {
	return b.Runtime.NewTypeError("%s objects are read-only. %s.", k.name, cmp.Or(k.toChange, copyAdvice))
}

// protect returns an object that is part of a result of that class as scripts get it.
// Without a class, it is their own.
func (b *Binder) protect(object *goja.Object, k *class) *goja.Object {
	if k == nil || k.editable {
		return object
	}
	return b.proxy(object, b.editTraps(k))
}

func (b *Binder) proxy(target, handler *goja.Object) *goja.Object {
	return native.Must(b.newProxy(nil, target, handler))
}

// editTraps refuse every edit, but let Object.freeze and Object.seal pass.
func (b *Binder) editTraps(k *class) *goja.Object {
	if traps := b.refusingTraps[k]; traps != nil {
		return traps
	}
	traps := b.Runtime.CreateObject(nil)
	b.refusingTraps[k] = traps
	refuse := func(goja.FunctionCall) goja.Value { panic(b.refusal(k)) }
	for _, name := range []string{"set", "deleteProperty", "setPrototypeOf"} {
		native.Define(b.Runtime, traps, name, refuse)
	}
	native.Define(b.Runtime, traps, "defineProperty", func(call goja.FunctionCall) goja.Value {
		attributes := call.Argument(2).(*goja.Object).Keys()
		freezes := !slices.ContainsFunc(attributes, func(a string) bool { return a != "writable" && a != "configurable" })
		if k.live || !freezes {
			panic(b.refusal(k))
		}
		return b.standard["defineProperty"](call)
	})
	return traps
}
