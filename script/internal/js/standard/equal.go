package standard

import (
	"slices"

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
	case "Map", "Set":
		return c.sameMembers(native.Members(c.runtime, x), native.Members(c.runtime, y))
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

func (c *comparison) sameMembers(xs, ys []goja.Value) bool {
	for _, x := range xs {
		i := slices.IndexFunc(ys, func(y goja.Value) bool { return c.equal(x, y) })
		if i < 0 {
			return false
		}
		ys[i] = ys[0]
		ys = ys[1:]
	}
	return len(ys) == 0
}
