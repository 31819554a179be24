// Package inspect writes JavaScript values as Node's util.inspect does.
package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// DefaultDepth is how many levels below a value are written.
const DefaultDepth = 2

// Node's limits.
const (
	maxItems  = 100    // of an array, map or set
	maxString = 10_000 // UTF-16 units
)

// maxKeys bounds an object's properties, which Node does not: a browser could not show more.
const maxKeys = 1000

// A Printer writes the values of one runtime. Like goja, it panics with what a
// proxy or the like throws.
type Printer struct {
	// Custom may give an object's whole text, or else the name of its class.
	Custom func(object *goja.Object) (text, class string)

	runtime *goja.Runtime
	poll    func()
	// Kept from before any script could replace them.
	reflection      native.Reflection
	objectPrototype *goja.Object
}

// New returns a Printer for a runtime that has run nothing yet. poll is called
// during long work, and may panic to stop it.
func New(runtime *goja.Runtime, poll func()) *Printer {
	return &Printer{
		runtime: runtime, poll: poll,
		reflection: native.Reflect(runtime), objectPrototype: native.Prototype(runtime, "Object"),
	}
}

// Value writes a value, with what is nested in it to Node's depth of 2.
func (p *Printer) Value(v goja.Value) string { return p.ValueTo(v, DefaultDepth) }

// ValueTo is Value to another depth.
func (p *Printer) ValueTo(v goja.Value, depth int) string {
	return (&walk{Printer: p, depth: depth, items: maxItems, characters: maxString, properties: maxKeys}).value(v, 0)
}

// Whole writes a value on one line and leaves nothing out, for data that may be saved.
func (p *Printer) Whole(v goja.Value) string {
	w := &walk{Printer: p, depth: guard.MaxDepth, oneLine: true}
	w.items, w.properties, w.characters = guard.MaxArray, guard.MaxArray, guard.MaxString
	return w.value(v, 0)
}

// ErrorParts returns an error's name and message.
func (p *Printer) ErrorParts(object *goja.Object) (name, message string) {
	name = stringOf(object.Get("name"))
	if class, _ := p.className(object); name == "Error" && class != "" && class != "Object" {
		name = class
	}
	return name, stringOf(object.Get("message"))
}

func stringOf(v goja.Value) string {
	if v == nil || goja.IsUndefined(v) {
		return ""
	}
	return v.String()
}

// className returns the name of an object's constructor; ok is false if it has no prototype.
func (p *Printer) className(object *goja.Object) (name string, ok bool) {
	for prototype := object.Prototype(); prototype != nil; prototype = prototype.Prototype() {
		if prototype == p.objectPrototype {
			return "Object", true
		}
		constructor := p.reflection.Descriptor(prototype, p.runtime.ToValue("constructor")).Value
		if constructor, ok := constructor.(*goja.Object); ok && stringOf(constructor.Get("name")) != "" {
			return stringOf(constructor.Get("name")), true
		}
	}
	return "", false
}

// A walk is the state of writing one value.
type walk struct {
	*Printer
	depth, items, characters, properties int // the most to write
	oneLine                              bool

	indent   int
	deepest  int            // the level of the last object whose contents were written
	parents  []*goja.Object // of the value in hand
	circular []*goja.Object // those that something refers back to
}

func (w *walk) value(v goja.Value, level int) string {
	object, ok := v.(*goja.Object)
	if !ok {
		return w.primitive(v)
	}
	var whole, ownClass string
	if w.Custom != nil {
		whole, ownClass = w.Custom(object)
	}
	if whole != "" {
		return whole
	}
	switch proxy, isProxy := native.Exported[goja.Proxy](object); {
	case isProxy && proxy.Target() == nil:
		return "<Revoked Proxy>"
	case isProxy && ownClass == "": // Only the host's own traps are run.
		return w.value(proxy.Target(), level)
	}
	if slices.Contains(w.parents, object) {
		if !slices.Contains(w.circular, object) {
			w.circular = append(w.circular, object)
		}
		return fmt.Sprintf("[Circular *%d]", slices.Index(w.circular, object)+1)
	}
	class, hasPrototype := w.className(object)
	return w.object(object, w.shapeOf(object, cmp.Or(ownClass, class), hasPrototype), level)
}

func (w *walk) object(object *goja.Object, s shape, level int) string {
	w.poll()
	keys := w.keys(object, s)
	if len(keys) == 0 && s.size == 0 {
		if s.base != "" {
			return s.base
		}
		return s.open + s.close
	}
	if level > w.depth {
		return "[" + s.name + "]"
	}
	w.parents = append(w.parents, object)
	w.deepest = level
	var entries []string
	if s.entries != nil {
		entries = s.entries(level)
	}
	for _, key := range keys[:min(len(keys), w.properties)] {
		entries = append(entries, w.key(key)+": "+w.property(object, key, level))
	}
	if len(keys) > w.properties {
		entries = append(entries, fmt.Sprintf("... %d more properties", len(keys)-w.properties))
	}
	w.parents = w.parents[:len(w.parents)-1]
	if i := slices.Index(w.circular, object); i >= 0 {
		s.base = strings.TrimSpace(fmt.Sprintf("<ref *%d> %s", i+1, s.base))
	}
	return w.join(object, s, entries, level)
}

// property writes the value of an own property, without running a getter.
func (w *walk) property(object *goja.Object, key goja.Value, level int) string {
	switch d := w.reflection.Descriptor(object, key); {
	case !d.IsAccessor():
		return w.nested(d.Value, level)
	case goja.IsUndefined(d.Setter):
		return "[Getter]"
	case goja.IsUndefined(d.Getter):
		return "[Setter]"
	}
	return "[Getter/Setter]"
}

func (w *walk) nested(v goja.Value, level int) string {
	if v == nil {
		v = goja.Undefined()
	}
	w.indent += 2
	defer func() { w.indent -= 2 }()
	return w.value(v, level+1)
}

// keys lists the enumerable properties that the shape's entries do not cover.
func (w *walk) keys(object *goja.Object, s shape) []goja.Value {
	const longest = 100_000 // to list a longer array's indexes only to drop them is too slow
	if s.indexed && native.Length(object) > longest {
		return nil
	}
	var keys []goja.Value
	for _, key := range object.Keys() {
		if _, err := strconv.ParseUint(key, 10, 32); !s.indexed || err != nil {
			keys = append(keys, w.runtime.ToValue(key))
		}
	}
	for _, symbol := range object.Symbols() {
		keys = append(keys, symbol)
	}
	return keys
}

func (w *walk) key(key goja.Value) string {
	if _, isSymbol := key.(*goja.Symbol); isSymbol {
		return "[" + w.primitive(key) + "]"
	}
	name := key.String()
	if name == "" || unicode.IsDigit(rune(name[0])) || strings.ContainsFunc(name, needsQuotes) {
		return quote(name)
	}
	return name
}

func needsQuotes(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
}
