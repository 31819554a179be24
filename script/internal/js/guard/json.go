package guard

import (
	"slices"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

func (g *guards) json() {
	json := g.runtime.Get("JSON").(*goja.Object)
	g.wrap(json, "stringify", g.stringify)
	g.before(json, func(call goja.FunctionCall) {
		CheckString(g.runtime, native.Length(call.Argument(0).ToString()))
		CheckDepth(g.runtime, jsonDepth(call.Argument(0).String()))
	}, "parse")
}

// stringify watches the walk through a replacer, which sees every value once.
func (g *guards) stringify(call goja.FunctionCall, original native.Func) goja.Value {
	replace, _ := goja.AssertFunction(call.Argument(1))
	if native.IsArray(call.Argument(1)) {
		replace = g.keysOnly(call.Argument(1).(*goja.Object))
	}
	var parents []goja.Value
	length := int64(0)
	watch := g.runtime.ToValue(func(visit goja.FunctionCall) goja.Value {
		value := visit.Argument(1)
		if replace != nil {
			value = native.Must(replace(visit.This, visit.Arguments...))
		}
		for len(parents) > 0 && parents[len(parents)-1] != visit.This {
			parents = parents[:len(parents)-1]
		}
		length += native.Length(visit.Argument(0)) + 1
		if text, ok := value.(goja.String); ok {
			length += int64(text.Length())
		} else if object, ok := value.(*goja.Object); ok {
			g.poll()
			parents = append(parents, object)
			CheckDepth(g.runtime, len(parents))
			if native.IsArray(object) {
				CheckArray(g.runtime, native.Length(object))
			}
		}
		CheckString(g.runtime, length)
		return value
	})
	return original(goja.FunctionCall{This: call.This, Arguments: []goja.Value{call.Argument(0), watch, call.Argument(2)}})
}

// keysOnly returns the replacer function that does what a list of keys does.
func (g *guards) keysOnly(list *goja.Object) goja.Callable {
	var keys []string
	g.runtime.ForOf(list, func(key goja.Value) bool {
		if !slices.Contains(keys, key.String()) {
			keys = append(keys, key.String())
		}
		return true
	})
	views := map[*goja.Object]*goja.Object{} // one each, so that a cycle is still seen as one
	return func(_ goja.Value, arguments ...goja.Value) (goja.Value, error) {
		object, ok := arguments[1].(*goja.Object)
		if !ok || slices.Contains([]string{"Array", "Function", "Number", "String", "Boolean"}, object.ClassName()) {
			return arguments[1], nil
		}
		if views[object] == nil {
			views[object] = g.runtime.NewDynamicObject(&view{object, keys})
		}
		return views[object], nil
	}
}

// A view is a goja.DynamicObject that shows some keys of an object, in their own order.
type view struct {
	object *goja.Object
	keys   []string
}

func (v *view) Get(key string) goja.Value   { return v.object.Get(key) }
func (v *view) Has(key string) bool         { return slices.Contains(v.keys, key) }
func (v *view) Keys() []string              { return v.keys }
func (v *view) Set(string, goja.Value) bool { return false }
func (v *view) Delete(string) bool          { return false }

// jsonDepth returns how deeply the brackets of a JSON text nest.
func jsonDepth(text string) int {
	depth, deepest, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}
