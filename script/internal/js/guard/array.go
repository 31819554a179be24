package guard

import (
	"cmp"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// arrays guards what walks an array natively. Array(1e9) itself is harmless, as
// it is sparse until something fills or copies it.
func (g *guards) arrays() {
	prototype := native.Prototype(g.runtime, "Array")
	check := func(v goja.Value) { CheckArray(g.runtime, native.Length(v)) }
	checkThis := func(call goja.FunctionCall) { check(call.This) }
	g.before(prototype, checkThis,
		"copyWithin", "entries", "every", "fill", "filter", "flatMap", "forEach", "includes", "indexOf", "keys",
		"lastIndexOf", "map", "reduce", "reduceRight", "reverse", "shift", "slice", "some", "sort", "splice",
		"toReversed", "toSorted", "toSpliced", "unshift", "values", "with")
	_ = prototype.DefineDataPropertySymbol(goja.SymIterator, prototype.Get("values"), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)

	g.before(prototype, func(call goja.FunctionCall) {
		total := native.Length(call.This)
		for _, argument := range call.Arguments {
			if native.IsArray(argument) {
				total += native.Length(argument)
			}
		}
		CheckArray(g.runtime, total)
	}, "concat")
	g.before(prototype, func(call goja.FunctionCall) {
		depth := 1.0
		if !goja.IsUndefined(call.Argument(0)) {
			depth = call.Argument(0).ToFloat()
		}
		g.flatLength(call.This.ToObject(g.runtime), depth, 0)
	}, "flat")
	g.before(prototype, func(call goja.FunctionCall) {
		if native.Length(call.This) >= maxGrown {
			refuse(g.runtime, "Invalid array length: the limit for push is %s elements. Does a loop never end?", maxGrown)
		}
	}, "push")
	g.wrap(prototype, "join", g.join)
	g.wrap(prototype, "toLocaleString", g.join)

	argument := func(i int) func(goja.FunctionCall) { return func(call goja.FunctionCall) { check(call.Argument(i)) } }
	g.before(g.runtime.Get("Array").(*goja.Object), argument(0), "from")
	g.before(native.Prototype(g.runtime, "Function"), argument(1), "apply")
	g.before(native.Prototype(g.runtime, "Function"), func(goja.FunctionCall) {}, "call") // for wrap's check on recursion
}

// flatLength counts what flat would make, and throws if that is too much.
func (g *guards) flatLength(array *goja.Object, depth float64, level int) int64 {
	g.poll()
	CheckDepth(g.runtime, level)
	length := native.Length(array)
	CheckArray(g.runtime, length)
	total := length
	for i := int64(0); i < length && float64(level) < depth; i++ {
		if element := native.Element(array, i); native.IsArray(element) {
			total += g.flatLength(element.(*goja.Object), depth, level+1) - 1
			CheckArray(g.runtime, total)
		}
	}
	return total
}

// join bounds the text, as far as it can be told from the array's own strings.
func (g *guards) join(call goja.FunctionCall, original native.Func) goja.Value {
	g.poll()
	array := call.This.ToObject(g.runtime)
	length := native.Length(array)
	CheckArray(g.runtime, length)
	total := float64(length)
	if separator := call.Argument(0); goja.IsString(separator) {
		total *= float64(native.Length(separator))
	}
	for i := range length {
		if element, ok := array.GetIdx(i).(goja.String); ok {
			total += float64(element.Length())
		}
	}
	CheckString(g.runtime, total)
	joined := original(call)
	CheckString(g.runtime, native.Length(joined))
	return joined
}

// buffers guards the constructors that allocate all their memory at once.
func (g *guards) buffers() {
	for name, size := range map[string]float64{
		"ArrayBuffer": 1, "Int8Array": 1, "Uint8Array": 1, "Uint8ClampedArray": 1, "Int16Array": 2, "Uint16Array": 2,
		"Float16Array": 2, "Int32Array": 4, "Uint32Array": 4, "Float32Array": 4, "Float64Array": 8,
		"BigInt64Array": 8, "BigUint64Array": 8,
	} {
		original, ok := g.runtime.Get(name).(*goja.Object)
		if !ok {
			continue
		}
		construct, _ := goja.AssertConstructor(original)
		guarded := g.runtime.ToValue(func(call goja.ConstructorCall) *goja.Object {
			length := float64(native.Length(call.Argument(0)))
			if _, isObject := call.Argument(0).(*goja.Object); !isObject {
				length = call.Argument(0).ToFloat()
			}
			if length*size > maxBuffer {
				refuse(g.runtime, "Invalid typed array length: the limit is %s bytes", maxBuffer)
			}
			return native.Must(construct(cmp.Or(call.NewTarget, original), call.Arguments...))
		}).(*goja.Object)
		prototype := original.Get("prototype").(*goja.Object)
		_ = guarded.SetPrototype(original) // for its static members
		_ = guarded.DefineDataProperty("name", original.Get("name"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		_ = guarded.Set("prototype", prototype)
		_ = prototype.Set("constructor", guarded)
		_ = g.runtime.Set(name, guarded)
	}
}
