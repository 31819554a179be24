package standard

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// Equal reports whether two values hold the same, without coercion. The order of
// keys and members does not matter, nor do prototypes.
func Equal(runtime *goja.Runtime, a, b goja.Value) bool {
	return (&comparison{runtime: runtime, open: map[[2]*goja.Object]bool{}}).equal(a, b)
}

type comparison struct {
	runtime *goja.Runtime
	open    map[[2]*goja.Object]bool // pairs being compared, which a cycle meets again
}

func (c *comparison) equal(a, b goja.Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.StrictEquals(b) || a.SameAs(b) {
		return true
	}
	x, ok := a.(*goja.Object)
	y, also := b.(*goja.Object)
	if !ok || !also || native.Kind(x) != native.Kind(y) {
		return false
	}
	pair := [2]*goja.Object{x, y}
	if c.open[pair] {
		return true
	}
	c.open[pair] = true
	defer delete(c.open, pair)
	guard.CheckDepth(c.runtime, len(c.open))

	switch native.Kind(x) {
	case "Set":
		return c.sameMembers(x, y, func(member goja.Value) goja.Value { return member })
	case "Map":
		return c.sameMembers(x, y, entryKey)
	case "Date":
		return x.ToNumber().SameAs(y.ToNumber())
	case "Array", "TypedArray":
		return native.Length(x) == native.Length(y) && c.sameProperties(x, y)
	case "Object":
		return c.sameProperties(x, y)
	case "Function":
		return false
	}
	return x.String() == y.String()
}

func (c *comparison) sameProperties(x, y *goja.Object) bool {
	keys := x.Keys()
	differs := func(key string) bool { return !c.equal(x.Get(key), y.Get(key)) }
	return len(keys) == len(y.Keys()) && !slices.ContainsFunc(keys, differs)
}

// sameMembers pairs off the members of two collections. Each is sought only among those
// whose key reads the same, so the time is linear unless keys differ only deep inside.
func (c *comparison) sameMembers(x, y *goja.Object, key func(member goja.Value) goja.Value) bool {
	xs, ys := native.Members(c.runtime, x), native.Members(c.runtime, y)
	if len(xs) != len(ys) {
		return false
	}
	unpaired := map[string][]goja.Value{}
	for _, member := range ys {
		text := outline(key(member))
		unpaired[text] = append(unpaired[text], member)
	}
	for _, member := range xs {
		text := outline(key(member))
		candidates := unpaired[text]
		i := slices.IndexFunc(candidates, func(candidate goja.Value) bool { return c.equal(member, candidate) })
		if i < 0 {
			return false
		}
		candidates[i] = candidates[0]
		unpaired[text] = candidates[1:]
	}
	return true
}

func entryKey(entry goja.Value) goja.Value {
	if pair, ok := entry.(*goja.Object); ok {
		return native.Element(pair, 0)
	}
	return entry // a subclass of Map may iterate over anything
}

// outline is the same for equal values. Of an object or an array, it tells the primitives in it.
func outline(v goja.Value) string {
	object, ok := v.(*goja.Object)
	if !ok || native.Kind(object) != "Object" && native.Kind(object) != "Array" {
		return primitiveText(v)
	}
	var text strings.Builder
	for _, key := range slices.Sorted(slices.Values(object.Keys())) {
		if value := object.Get(key); value != nil {
			text.WriteString(primitiveText(value) + ",")
		}
	}
	return text.String()
}

// primitiveText is the same for equal values. It is "" for every object.
func primitiveText(v goja.Value) string {
	if _, ok := v.(*goja.Object); ok {
		return ""
	}
	return v.String()
}
