package native

import "github.com/dop251/goja"

// A Reflection does what goja offers only to scripts, through the global Reflect.
type Reflection struct{ getOwnPropertyDescriptor, preventExtensions Func }

// Reflect returns that of a runtime in which no script has had the chance to change it.
func Reflect(runtime *goja.Runtime) Reflection {
	object := runtime.Get("Reflect").(*goja.Object)
	return Reflection{Method(object, "getOwnPropertyDescriptor"), Method(object, "preventExtensions")}
}

// Descriptor describes an own property, and runs no getter. It is Empty if there is none.
func (r Reflection) Descriptor(object, key goja.Value) goja.PropertyDescriptor {
	found, ok := r.getOwnPropertyDescriptor(goja.FunctionCall{Arguments: []goja.Value{object, key}}).(*goja.Object)
	if !ok {
		return goja.PropertyDescriptor{}
	}
	flag := func(name string) goja.Flag { return goja.ToFlag(found.Get(name).ToBoolean()) }
	d := goja.PropertyDescriptor{Value: found.Get("value")}
	d.Enumerable, d.Configurable = flag("enumerable"), flag("configurable")
	if d.Value == nil {
		d.Getter, d.Setter = found.Get("get"), found.Get("set")
	} else {
		d.Writable = flag("writable")
	}
	return d
}

// PreventExtensions does as Object.preventExtensions.
func (r Reflection) PreventExtensions(object *goja.Object) {
	r.preventExtensions(goja.FunctionCall{Arguments: []goja.Value{object}})
}
