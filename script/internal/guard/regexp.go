package guard

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/corebook/corebook/script/internal/native"
)

// maxSearch bounds one search. The library is told to give up a little later,
// since its clock is coarse.
const maxSearch = time.Second

// The library's timeout is one setting for the whole process.
var limitSearches = sync.OnceFunc(func() { regexp2.DefaultMatchTimeout = maxSearch * 3 / 2 })

// regexps makes a search that timed out throw: goja takes it for "no match".
// Once exec is replaced, every other method searches through it.
func (g *guards) regexps() {
	limitSearches()
	prototype := native.Prototype(g.runtime, "RegExp")
	search := func(call goja.FunctionCall, original native.Func) goja.Value {
		g.poll()
		CheckString(g.runtime, native.Length(call.Argument(0)))
		start := time.Now()
		found := original(call)
		if !found.ToBoolean() && time.Since(start) > maxSearch {
			native.Throw(g.runtime, "RangeError", fmt.Errorf("the regular expression %s took more than %v; "+
				"a repetition inside a repetition, as in (a+)+, can take for ever", call.This, maxSearch))
		}
		return found
	}
	g.wrap(prototype, "exec", search)
	g.wrap(prototype, "test", search)
	constructor := g.runtime.Get("RegExp")
	split := native.Function(g.runtime, "[Symbol.split]", func(call goja.FunctionCall) goja.Value { return g.split(constructor, call) })
	_ = prototype.DefineDataPropertySymbol(goja.SymSplit, split, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// split searches once for each separator. goja's own, when it must go through
// exec, searches from every position, which takes quadratic time.
func (g *guards) split(constructor goja.Value, call goja.FunctionCall) goja.Value {
	text, limit := call.Argument(0).ToString().(goja.String), uint32(math.MaxUint32)
	if !goja.IsUndefined(call.Argument(1)) {
		limit = uint32(call.Argument(1).ToInteger())
	}
	flags := strings.NewReplacer("g", "", "y", "").Replace(call.This.ToObject(g.runtime).Get("flags").String())
	separator := native.Must(g.runtime.New(constructor, call.This, g.runtime.ToValue(flags+"g")))
	find := func(from int) (*goja.Object, bool) {
		_ = separator.Set("lastIndex", from)
		found, ok := native.Must(native.Call(separator, "exec", text)).(*goja.Object)
		return found, ok
	}
	if text.Length() == 0 {
		if _, ok := find(0); ok {
			limit = 0
		}
	}
	var parts []any
	start := 0
	for from := 0; from < text.Length() && len(parts) < int(limit); {
		found, ok := find(from)
		if !ok || found.Get("index").ToInteger() >= int64(text.Length()) {
			break
		}
		end := int(separator.Get("lastIndex").ToInteger())
		if end == start { // an empty match where a part begins splits nothing
			if strings.Contains(flags, "u") && text.CharAt(from)&0xfc00 == 0xd800 {
				from++
			}
			from++
			continue
		}
		parts = append(parts, text.Substring(start, int(found.Get("index").ToInteger())))
		for group := int64(1); group < native.Length(found); group++ {
			parts = append(parts, native.Element(found, group))
		}
		start, from = end, end
	}
	parts = append(parts, text.Substring(start, text.Length()))
	return g.runtime.NewArray(parts[:min(len(parts), int(limit))]...)
}
