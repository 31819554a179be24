package inspect

import (
	"fmt"
	"math"
	"reflect"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A shape is how one kind of object is written, short of its properties.
type shape struct {
	name        string // stands for it past the depth limit
	base        string // all there is to write, if it has no properties
	open, close string
	size        int64
	entries     func(level int) []string
	indexed     bool // its properties include indexes, which need no listing
}

func (w *walk) shapeOf(object *goja.Object, class string, hasPrototype bool) shape {
	s := shape{name: class, open: "{", close: "}"}
	if native.IsFunction(object) || object.ClassName() == "Function" {
		s.base = function(object, class)
		return s
	}
	if promise, ok := native.Exported[*goja.Promise](object); ok {
		s.open, s.size = class+" {", 1
		s.entries = func(level int) []string { return []string{w.promise(promise, level)} }
		return s
	}
	switch kind := native.Kind(object); kind {
	case "Array", "TypedArray":
		s.size, s.indexed = native.Length(object), true
		s.open, s.close = "[", "]"
		if class != "Array" {
			s.open = fmt.Sprintf("%s(%d) [", class, s.size)
		}
		s.entries = func(level int) []string { return w.elements(object, s.size, level) }
	case "Map", "Set":
		s.size = object.Get("size").ToInteger()
		s.open = fmt.Sprintf("%s(%d) {", class, s.size)
		s.entries = func(level int) []string { return w.members(object, kind == "Map", s.size, level) }
	case "Error":
		name, message := w.ErrorParts(object)
		s.base = strings.TrimSuffix(name+": "+message, ": ")
		if len(w.parents) > 0 || len(object.Keys()) > 0 {
			s.base = "[" + s.base + "]"
		}
	case "RegExp":
		s.base = object.String()
	case "Date":
		s.base = "Invalid Date"
		if !math.IsNaN(object.ToFloat()) {
			s.base = native.Must(native.Call(object, "toISOString")).String()
		}
	case "Number", "String", "Boolean":
		value := native.Must(native.Call(object, "valueOf"))
		s.base, s.indexed = "["+kind+": "+w.primitive(value)+"]", true
	default:
		w.ordinary(object, &s, hasPrototype)
	}
	return s
}

func (w *walk) ordinary(object *goja.Object, s *shape, hasPrototype bool) {
	tag := stringOf(object.GetSymbol(goja.SymToStringTag))
	switch {
	case !hasPrototype:
		s.name, s.open = "Object: null prototype", "[Object: null prototype] {"
	case tag == "WeakMap" || tag == "WeakSet":
		s.base = s.name + " { <items unknown> }"
	case object.ExportType() == reflect.TypeFor[goja.ArrayBuffer]():
		s.base = s.name + " { byteLength: " + stringOf(object.Get("byteLength")) + " }"
	case tag == "Generator":
		s.open = "Object [Generator] {"
	case tag != "" && tag != s.name:
		s.open = s.name + " [" + tag + "] {"
	case s.name != "Object":
		s.open = s.name + " {"
	}
}

func function(object *goja.Object, class string) string {
	name := stringOf(object.Get("name"))
	if object.ExportType() == reflect.TypeFor[func(goja.ConstructorCall) *goja.Object]() {
		if name == "" {
			name = "(anonymous)"
		}
		if parent := object.Prototype(); parent != nil && stringOf(parent.Get("name")) != "" {
			name += " extends " + stringOf(parent.Get("name"))
		}
		return "[class " + name + "]"
	}
	if name == "" {
		return "[" + class + " (anonymous)]"
	}
	return "[" + class + ": " + name + "]"
}

func (w *walk) promise(promise *goja.Promise, level int) string {
	switch promise.State() {
	case goja.PromiseStateFulfilled:
		return w.nested(promise.Result(), level)
	case goja.PromiseStateRejected:
		return "<rejected> " + w.nested(promise.Result(), level)
	default:
		return "<pending>"
	}
}

func (w *walk) elements(array *goja.Object, length int64, level int) []string {
	var entries []string
	keys := sync.OnceValue(array.Keys)
	i := int64(0)
	for i < length && len(entries) < w.items {
		if value := array.GetIdx(i); value != nil {
			entries = append(entries, w.nested(value, level))
			i++
			continue
		}
		next := nextElement(keys(), i, length)
		entries = append(entries, "<"+plural(next-i, "empty item")+">")
		i = next
	}
	if i < length {
		entries = append(entries, "... "+plural(length-i, "more item"))
	}
	return entries
}

// nextElement finds the end of a hole, which in a sparse array can be billions long.
// An array's keys begin with its indexes, in order.
func nextElement(keys []string, hole, length int64) int64 {
	index := func(at int) int64 {
		if at < len(keys) {
			if i, err := strconv.ParseUint(keys[at], 10, 32); err == nil {
				return int64(i)
			}
		}
		return length
	}
	return index(sort.Search(len(keys), func(at int) bool { return index(at) > hole }))
}

func (w *walk) members(collection *goja.Object, isMap bool, size int64, level int) []string {
	var entries []string
	w.runtime.ForOf(collection, func(member goja.Value) bool {
		if pair, ok := member.(*goja.Object); ok && isMap {
			entries = append(entries, w.nested(pair.GetIdx(0), level)+" => "+w.nested(pair.GetIdx(1), level))
		} else {
			entries = append(entries, w.nested(member, level))
		}
		return len(entries) < w.items
	})
	if size > int64(w.items) {
		entries = append(entries, "... "+plural(size-int64(w.items), "more item"))
	}
	return entries
}

// plural has no thousands separators, as in Node.
func plural(n int64, noun string) string { return fmt.Sprint(n, " ", text.Noun(int(n), noun)) }
