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
	return b.Runtime.NewTypeError("%s objects are read-only. %s.", k.Name, cmp.Or(k.ToChange, copyAdvice))
}

// protect returns an object that is part of a result of that class as scripts get it.
// Without a class, it is their own.
func (b *Binder) protect(object *goja.Object, k *class) *goja.Object {
	if k == nil || k.Editable {
		return object
	}
	return b.proxy(object, k.partTraps)
}

func (b *Binder) proxy(target *goja.Object, traps *goja.ProxyTrapConfig) *goja.Object {
	return b.Runtime.ToValue(b.Runtime.NewProxy(target, traps)).(*goja.Object)
}

// isReadOnly reports whether v is a result or a part of one. Reading those runs no script.
func isReadOnly(v goja.Value) bool {
	if proxy, ok := native.Exported[goja.Proxy](v); ok && proxy.Target() != nil {
		_, isOurs := native.Exported[*goja.ProxyTrapConfig](proxy.Handler())
		return isOurs
	}
	_, isList := native.Exported[*lazyArray](v)
	_, isRecord := native.Exported[*record](v)
	return isList || isRecord
}

// partTraps refuse every edit, but let Object.freeze and Object.seal pass, unless the class is live.
func (b *Binder) partTraps(k *class) *goja.ProxyTrapConfig {
	return &goja.ProxyTrapConfig{
		Set:               func(*goja.Object, string, goja.Value, goja.Value) bool { panic(b.refusal(k)) },
		SetSym:            func(*goja.Object, *goja.Symbol, goja.Value, goja.Value) bool { panic(b.refusal(k)) },
		DeleteProperty:    func(*goja.Object, string) bool { panic(b.refusal(k)) },
		DefinePropertySym: func(*goja.Object, *goja.Symbol, goja.PropertyDescriptor) bool { panic(b.refusal(k)) },
		SetPrototypeOf:    func(_, _ *goja.Object) bool { panic(b.refusal(k)) },
		DefineProperty: func(target *goja.Object, key string, change goja.PropertyDescriptor) bool {
			freezes := change.Value == nil && !change.IsAccessor() && change.Enumerable == goja.FLAG_NOT_SET
			own := b.reflection.Descriptor(target, b.Runtime.ToValue(key))
			if k.Live || !freezes || own.Empty() {
				panic(b.refusal(k))
			}
			return target.DefineDataProperty(key, nil, change.Writable, change.Configurable, goja.FLAG_NOT_SET) == nil
		},
		PreventExtensions: func(target *goja.Object) bool {
			if k.Live {
				panic(b.refusal(k))
			}
			b.reflection.PreventExtensions(target)
			return true
		},
	}
}

// resultTraps are partTraps that also report the listed fields of an instance as its Proxy's own.
func (b *Binder) resultTraps(k *class) *goja.ProxyTrapConfig {
	traps := b.partTraps(k)
	if k.IsArray {
		return traps // Its own are its elements, which the target has.
	}
	traps.OwnKeys = func(*goja.Object) *goja.Object { return b.Value(k.listed).(*goja.Object) }
	traps.GetOwnPropertyDescriptor = func(target *goja.Object, key string) goja.PropertyDescriptor {
		result := instanceOf(target)
		if result.laidOut || !slices.Contains(k.listed, key) {
			return b.reflection.Descriptor(target, b.Runtime.ToValue(key))
		}
		const yes = goja.FLAG_TRUE
		return goja.PropertyDescriptor{Value: result.Get(key), Writable: yes, Configurable: yes, Enumerable: yes}
	}

	// A Proxy that is frozen, even in part, may report only what its target has.
	define, preventExtensions := traps.DefineProperty, traps.PreventExtensions
	traps.DefineProperty = func(target *goja.Object, key string, change goja.PropertyDescriptor) bool {
		instanceOf(target).layOut(target)
		return define(target, key, change)
	}
	traps.PreventExtensions = func(target *goja.Object) bool {
		instanceOf(target).layOut(target)
		return preventExtensions(target)
	}
	return traps
}
